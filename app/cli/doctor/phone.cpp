// Why a phone could not connect.
#include "base/json.hpp"
#include "cli/doctor/diagnosis.hpp"
#include "live/show_address.hpp"
#include "live/workspace.hpp"
#include "store/endpoint.hpp"
#include "transports/web/lan_address.hpp"

#include <QTcpServer>
#include <QUrl>

namespace glow {
namespace {

constexpr const char* openToPhones = "Run `idleglow pair --lan`, which opens it until the show ends; "
                                     "for good, put `lan = true` in the config.";

Finding findingForShow(const Arguments& arguments, int& port) {
    try {
        const Json status = awaitCall(*connectToShow(arguments), "remote.status", {});
        const std::string url = status.at("url");
        port = QUrl(QString::fromStdString(url)).port(port);
        return status.at("lan") == true
                   ? Finding{Finding::Level::ok, "A show is running, and open to the network at " + url}
                   : Finding{Finding::Level::warning,
                             "A show is running, but only this machine can reach it.", openToPhones};
    } catch (const Failure& failure) {
        return {Finding::Level::problem,
                std::string("A show is running, but does not let us in: ") + failure.what(),
                "Restart it, and look at what it prints."};
    }
}

Finding findingForNoShow(const RemoteSettings& remote) {
    const Address address = remote.listen.value_or(Address());
    const std::string where = address.host + ":" + std::to_string(address.port);
    if (!remote.enabled) {
        return {Finding::Level::warning, "The config turns the remote off.", "Take `no_remote` out of it."};
    }
    if (QTcpServer trial; !trial.listen(QHostAddress(QString::fromStdString(address.host)), address.port)) {
        return {Finding::Level::warning,
                "No show of yours is running, and one could not listen at " + where + ": " +
                    trial.errorString().toStdString(),
                "End the program that has that port, or give the show another with `listen` in the config."};
    }
    return {Finding::Level::ok,
            "No show is running. One would listen at " + where +
                (remote.lan ? " and on the network." : "; --lan or `idleglow pair` lets phones in.")};
}

/// Only root can read a firewall's rules, so we can only say that one is on.
std::optional<Finding> firewallFinding(int port) {
    const std::string rule = std::to_string(port) + "/tcp";
    std::error_code ignored;
    std::string ufw;
    try {
        ufw = readFile("/etc/ufw/ufw.conf").value_or("");
    } catch (const Failure&) {
        ufw.clear();
    }
    if (ufw.find("\nENABLED=yes") != std::string::npos) {
        return Finding{Finding::Level::warning,
                       "The ufw firewall is on, and keeps phones out unless it allows the port.",
                       "sudo ufw allow " + rule};
    }
    if (std::filesystem::exists("/run/firewalld", ignored)) {
        return Finding{Finding::Level::warning,
                       "firewalld is on, and keeps phones out unless it allows the port.",
                       "sudo firewall-cmd --permanent --add-port=" + rule + " && sudo firewall-cmd --reload"};
    }
    return std::nullopt;
}

} // namespace

Findings diagnosePhone(Workspace& workspace) {
    const RemoteSettings& remote = workspace.settings.remote;
    int port = remote.listen.value_or(Address()).port;
    Findings findings{findEndpoint(workspace.folders.state) ? findingForShow(workspace.arguments, port)
                                                            : findingForNoShow(remote)};
    if (const auto address = chooseLanAddress(networkAddresses())) {
        findings.push_back(
            {Finding::Level::ok,
             "This machine is " + *address +
                 ". The phone must be on that network, and not on mobile data or a guest Wi-Fi."});
    } else if (remote.publicUrl.empty()) {
        findings.push_back(
            {Finding::Level::warning, "This machine has no address on a local network.",
             "Connect it to the phone's Wi-Fi or router, or set `public_url` to where it can be reached."});
    }
    if (const auto firewall = firewallFinding(port)) {
        findings.push_back(*firewall);
    }
    return findings;
}

} // namespace glow
