#include "transports/web/web_listener.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "server/certificate.hpp"
#include "server/server.hpp"
#include "store/endpoint.hpp"
#include "transports/web/lan_address.hpp"

#include <QHostAddress>
#include <QSysInfo>
#include <QUrl>

namespace glow {
namespace {

constexpr const char* everyAddress = "0.0.0.0";

bool isWildcard(const std::string& host) { return host == everyAddress || host == "::"; }

bool isLoopbackHost(const std::string& host) {
    return QHostAddress(QString::fromStdString(host)).isLoopback();
}

std::string urlOf(bool tls, const std::string& host, int port) {
    return (tls ? "https://" : "http://") + hostAndPort(host, port) + "/";
}

std::string lanAddressOrLoopback() { return chooseLanAddress(networkAddresses()).value_or("127.0.0.1"); }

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

} // namespace

WebListener::WebListener(server::Service& service, RemoteSettings settings, Path stateFolder,
                         const std::string& referencePage)
    : settings_(std::move(settings)), stateFolder_(std::move(stateFolder)),
      tlsForAll_(settings_.tls == true || !settings_.tlsCert.empty()) {
    using server::PlainHttp;
    server::Options options{.sites = sitesFor(settings_),
                            .publicUrl = settings_.publicUrl,
                            .plainHttp = tlsForAll_               ? PlainHttp::redirected
                                         : settings_.tls == false ? PlainHttp::anything
                                                                  : PlainHttp::guestsOnly};
    options.documents["/reference"] = {"text/html; charset=utf-8", referencePage};
    if (!settings_.tlsCert.empty()) {
        options.tls = {settings_.tlsCert, settings_.tlsKey.empty() ? settings_.tlsCert : settings_.tlsKey};
        certificateDigest_ = server::certificateDigest(readFile(settings_.tlsCert).value_or(""));
    } else if (!settings_.tlsKey.empty()) {
        throw Failure::invalid("--tls-key needs --tls-cert");
    }
    server_ = std::make_unique<server::Server>(service, std::move(options));
}

/// It is kept from run to run, and when the address changes, since phones and `ctl` know the show by it.
void WebListener::useOwnCertificate(const std::string& listenHost) {
    const Path file = stateFolder_ / "tls.pem";
    std::string pem = readFile(file).value_or("");
    if (!server::certificateIsUsable(pem)) {
        const server::Sites sites = sitesFor(settings_);
        std::vector<std::string> names = sites.ownNames;
        names.insert(names.end(), sites.published.begin(), sites.published.end());
        std::erase_if(names, [](const std::string& name) {
            return name.starts_with('[') || !server::hostNameOf(name);
        });
        names.push_back(isWildcard(listenHost) || isLoopbackHost(listenHost) ? lanAddressOrLoopback()
                                                                             : listenHost);
        pem = server::makeCertificate(names);
        try {
            replaceFile(file, pem);
        } catch (const Failure& failure) {
            logLine(std::string(failure.what()) + "; the certificate will last only for this run");
        }
    }
    server_->useCertificate(pem);
    certificateDigest_ = server::certificateDigest(pem);
}

void WebListener::open() {
    const Address wanted = settings_.listen.value_or(Address{});
    listen(settings_.lan && isLoopbackHost(wanted.host) ? everyAddress : wanted.host, wanted.port);
}

WebListener::~WebListener() {
    if (listening_) {
        withdrawEndpoint(stateFolder_);
    }
}

void WebListener::listen(const std::string& host, int port) {
    if (certificateDigest_.empty() && settings_.tls.value_or(!isLoopbackHost(host))) {
        useOwnCertificate(host);
    }
    address_ = {host, server_->listen(host, port)};
    listening_ = true;
    // Plain HTTP from this machine is always taken, so `ctl` needs no certificate for loopback.
    const bool loopback = isWildcard(host) || isLoopbackHost(host);
    const Path certificate = !settings_.tlsCert.empty() ? settings_.tlsCert : stateFolder_ / "tls.pem";
    try {
        publishEndpoint(stateFolder_, {localUrl(), tlsForAll_ && !loopback ? certificate : Path()});
    } catch (const Failure& failure) {
        logLine(std::string(failure.what()) + ". Until then, `idleglow ctl` needs --url to reach it");
    }
}

void WebListener::openToNetwork() {
    if (!onNetwork()) {
        listen(everyAddress, address_.port);
        logLine("the remote is now open to the local network, at " + publicUrl());
    }
}

void WebListener::closeToNetwork() {
    if (onNetwork()) {
        listen(Address().host, address_.port);
        logLine("the remote is now closed to the local network");
    }
}

bool WebListener::configuredForNetwork() const {
    return settings_.lan || !isLoopbackHost(settings_.listen.value_or(Address()).host);
}

bool WebListener::onNetwork() const { return !isLoopbackHost(address_.host); }

std::string WebListener::localUrl() const {
    const std::string host = isWildcard(address_.host) ? "127.0.0.1" : address_.host;
    return urlOf(tlsForAll_ && !isLoopbackHost(host), host, address_.port);
}

std::string WebListener::publicHost() const {
    return isWildcard(address_.host) ? lanAddressOrLoopback() : address_.host;
}

std::string WebListener::publicUrl() const {
    return settings_.publicUrl.empty() ? urlOf(tlsForAll_, publicHost(), address_.port) : settings_.publicUrl;
}

std::string WebListener::reachWarning() const {
    if (settings_.publicUrl.empty() && !onNetwork()) {
        return "Only this machine can open this link: choose \"Open to the network\" on the page, start the "
               "show with --lan, or run `idleglow pair --lan`.";
    }
    if (settings_.publicUrl.empty() && publicHost() == "127.0.0.1") {
        return "This machine has no address on a local network: connect it, or give --public-url.";
    }
    return {};
}

std::string WebListener::certificateWarning() const {
    return !settings_.tlsCert.empty()
               ? ""
               : "The browser will warn once of the show's own certificate: choose to go on. Its "
                 "SHA-256 fingerprint is " +
                     QByteArray::fromStdString(certificateDigest_).toHex(':').toUpper().toStdString() + ".";
}

WebListener::Link WebListener::guestLink() const {
    const bool ownTls = tlsForAll_ && settings_.publicUrl.empty();
    return {publicUrl(), std::string(trimmed(reachWarning() + " " + (ownTls ? certificateWarning() : "")))};
}

WebListener::Link WebListener::ownerLink() const {
    Link link{publicUrl()};
    if (settings_.publicUrl.starts_with("https://")) {
        return link;
    }
    if (!certificateDigest_.empty() && (onNetwork() || (tlsForAll_ && settings_.publicUrl.empty()))) {
        // A public URL with our own port is a name for this machine, and not a proxy.
        const QUrl given(QString::fromStdString(settings_.publicUrl));
        const QByteArray fingerprint =
            QByteArray::fromStdString(certificateDigest_)
                .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
        link.url = urlOf(true, given.port() == address_.port ? given.host().toStdString() : publicHost(),
                         address_.port) +
                   "?fp=" + fingerprint.toStdString();
        link.warning = certificateWarning();
    } else if (settings_.tls == false) {
        link.warning =
            "The link is not encrypted, because tls is false, so others on the network could read the token.";
    } else if (!settings_.publicUrl.empty()) {
        link.warning = "An owner cannot pair through this link, since it is not encrypted: give an https "
                       "--public-url, or --lan.";
    }
    link.warning = trimmed(reachWarning() + " " + link.warning);
    return link;
}

bool WebListener::serves(const RemoteSettings& other) const {
    const auto listener = [](const RemoteSettings& each) {
        return std::tie(each.enabled, each.listen, each.lan, each.tls, each.tlsCert, each.tlsKey,
                        each.publicUrl, each.allowedHosts);
    };
    return listener(settings_) == listener(other);
}

} // namespace glow
