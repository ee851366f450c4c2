#include "control/doorway.hpp"

#include "control/lan_address.hpp"
#include "library/endpoint.hpp"
#include "model/failure.hpp"
#include "model/text.hpp"
#include "server/certificate.hpp"
#include "server/server.hpp"

#include <QHostAddress>
#include <QSysInfo>

namespace glow {
namespace {

constexpr const char* everyAddress = "0.0.0.0";

bool isWildcard(const std::string& host) { return host == everyAddress || host == "::"; }

bool isLoopbackHost(const std::string& host) {
    return QHostAddress(QString::fromStdString(host)).isLoopback();
}

std::string urlOf(bool tls, const std::string& host, int port) {
    return (tls ? "https://" : "http://") + (host.find(':') == std::string::npos ? host : "[" + host + "]") +
           ":" + std::to_string(port) + "/";
}

server::Sites sitesFor(const RemoteSettings& settings) {
    const std::string machine = lowerCase(QSysInfo::machineHostName().toStdString());
    server::Sites sites{{machine, machine.substr(0, machine.find('.')) + ".local"}};
    std::vector<std::string> published = settings.allowedHosts;
    published.push_back(settings.publicUrl);
    for (const std::string& each : published) {
        if (const auto name = server::hostNameOf(each)) {
            sites.published.push_back(*name);
        }
    }
    return sites;
}

/// Kept from run to run, so that a phone has to accept it only once.
std::string ownCertificate(const Path& file, const server::Sites& sites, const std::string& listenHost) {
    const std::string address = isWildcard(listenHost) || isLoopbackHost(listenHost)
                                    ? chooseLanAddress(networkAddresses()).value_or("127.0.0.1")
                                    : listenHost;
    std::string pem = readFile(file).value_or("");
    if (!server::certificateServes(pem, address)) {
        std::vector<std::string> names = sites.ownNames;
        names.insert(names.end(), sites.published.begin(), sites.published.end());
        std::erase_if(names, [](const std::string& name) {
            return name.starts_with('[') || !server::hostNameOf(name);
        });
        names.push_back(address);
        pem = server::makeCertificate(names);
        replaceFile(file, pem);
    }
    return pem;
}

} // namespace

Doorway::Doorway(server::Service& service, RemoteSettings settings, Path stateFolder,
                 const std::string& referencePage)
    : settings_(std::move(settings)), stateFolder_(std::move(stateFolder)),
      tls_(settings_.tls || !settings_.tlsCert.empty()) {
    const Address wanted = settings_.listen.value_or(Address{});
    server::Options options{sitesFor(settings_)};
    options.documents["/reference"] = {"text/html; charset=utf-8", referencePage};
    if (!settings_.tlsCert.empty()) {
        options.tls = {settings_.tlsCert, settings_.tlsKey.empty() ? settings_.tlsCert : settings_.tlsKey};
    } else if (!settings_.tlsKey.empty()) {
        throw Failure::invalid("--tls-key needs --tls-cert");
    } else if (tls_) {
        const Path file = stateFolder_ / "tls.pem";
        ownFingerprint_ = server::certificateFingerprint(ownCertificate(file, options.sites, wanted.host));
        options.tls = {file, file};
    }
    server_ = std::make_unique<server::Server>(service, std::move(options));
}

void Doorway::open() {
    const Address wanted = settings_.listen.value_or(Address{});
    listen(settings_.lan && isLoopbackHost(wanted.host) ? everyAddress : wanted.host, wanted.port);
}

Doorway::~Doorway() {
    if (listening_) {
        withdrawEndpoint(stateFolder_);
    }
}

void Doorway::listen(const std::string& host, int port) {
    address_ = {host, server_->listen(host, port)};
    listening_ = true;
    // Plain HTTP from this machine is always taken, so `ctl` needs no certificate for loopback.
    const bool loopback = isWildcard(host) || isLoopbackHost(host);
    const Path certificate = !settings_.tlsCert.empty() ? settings_.tlsCert : stateFolder_ / "tls.pem";
    try {
        publishEndpoint(stateFolder_, {localUrl(), tls_ && !loopback ? certificate : Path()});
    } catch (const Failure& failure) {
        logLine(std::string(failure.what()) + ". Until then, `idleglow ctl` needs --url to reach it");
    }
}

void Doorway::openToNetwork() {
    if (!onNetwork()) {
        listen(everyAddress, address_.port);
        logLine("the remote is now open to the local network, at " + publicUrl());
    }
}

bool Doorway::onNetwork() const { return !isLoopbackHost(address_.host); }

std::string Doorway::localUrl() const {
    const std::string host = isWildcard(address_.host) ? "127.0.0.1" : address_.host;
    return urlOf(tls_ && !isLoopbackHost(host), host, address_.port);
}

std::string Doorway::publicUrl() const {
    if (!settings_.publicUrl.empty()) {
        return settings_.publicUrl;
    }
    const std::string host = isWildcard(address_.host)
                                 ? chooseLanAddress(networkAddresses()).value_or("127.0.0.1")
                                 : address_.host;
    return urlOf(tls_, host, address_.port);
}

std::string Doorway::warning() const {
    const std::string url = publicUrl();
    std::vector<std::string> sentences;
    if (settings_.publicUrl.empty() && !onNetwork()) {
        sentences.emplace_back("Only this machine can open this link: choose \"Open to the network\" on the "
                               "page, start the show with --lan, or run `idleglow pair --lan`.");
    } else if (settings_.publicUrl.empty() && server::hostNameOf(url) == "127.0.0.1") {
        sentences.emplace_back(
            "This machine has no address on a local network: connect it, or give --public-url.");
    }
    if (url.starts_with("http://")) {
        sentences.emplace_back("The link is not encrypted, so others on an open network could read the "
                               "token; --tls prevents that.");
    } else if (!ownFingerprint_.empty() && settings_.publicUrl.empty()) {
        sentences.push_back(
            "The browser will warn of a self-signed certificate. Its SHA-256 fingerprint is " +
            ownFingerprint_ + ".");
    }
    return joined(sentences, " ");
}

bool Doorway::serves(const RemoteSettings& other) const {
    const auto listener = [](const RemoteSettings& each) {
        return std::tie(each.enabled, each.listen, each.lan, each.tls, each.tlsCert, each.tlsKey,
                        each.publicUrl, each.allowedHosts);
    };
    return listener(settings_) == listener(other);
}

} // namespace glow
