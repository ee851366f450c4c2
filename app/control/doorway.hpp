// Where the service listens, and the links that lead to it.
#pragma once

#include "library/settings.hpp"

#include <memory>

namespace glow {

namespace server {
class Server;
class Service;
} // namespace server

class Doorway {
public:
    /// Throws if the certificate cannot be used.
    Doorway(server::Service& service, RemoteSettings settings, Path stateFolder,
            const std::string& referencePage);
    ~Doorway();

    /// Listens as the settings say, and leaves word in the state folder for `ctl`. Throws if it cannot.
    void open();
    void openToNetwork();
    bool onNetwork() const;
    /// Whether the user has said where to listen, or how others reach it.
    bool addressChosen() const { return settings_.listen || !settings_.publicUrl.empty(); }

    /// Each ends with a slash.
    std::string localUrl() const;
    std::string publicUrl() const;
    /// What to tell whoever is about to share publicUrl(), or empty.
    std::string warning() const;

    /// Whether other settings could keep this listener.
    bool serves(const RemoteSettings& other) const;

private:
    void listen(const std::string& host, int port);

    RemoteSettings settings_;
    Path stateFolder_;
    std::string ownFingerprint_; ///< of a certificate of our own making
    bool tls_ = false;
    bool listening_ = false;
    Address address_;
    std::unique_ptr<server::Server> server_;
};

} // namespace glow
