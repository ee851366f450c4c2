#include "transports/mqtt/mosquitto_session.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "store/tokens.hpp"

#include <mosquitto.h>

#include <array>
#include <fcntl.h>
#include <poll.h>

namespace glow {
namespace {

constexpr int keepAliveSeconds = 20;
constexpr std::chrono::seconds loginTimeout{10};

mosquitto* newClient(const std::string& id, void* owner) {
    [[maybe_unused]] static const int initialised = mosquitto_lib_init();
    return mosquitto_new(id.c_str(), true, owner);
}

MosquittoSession& sessionAt(void* owner) { return *static_cast<MosquittoSession*>(owner); }

std::string refusalInWords(int code) {
    constexpr int badLogin = 4;
    constexpr int notAuthorised = 5;
    return code == badLogin || code == notAuthorised
               ? "it refused the login; check username and password under [mqtt] in the config"
               : mosquitto_connack_string(code);
}

std::string logInWords(const std::string& line) {
    if (line.find("host name verification") != std::string::npos) {
        return "its certificate is for another host name; put that name in url";
    }
    if (line.find("certificate verify failed") != std::string::npos) {
        return "its certificate is not trusted; give its authority's as ca_file, and check this machine's "
               "clock";
    }
    return line;
}

/// Null for none.
const char* existing(const Path& file) {
    if (!file.empty() && !readFile(file)) {
        throw Failure::system("there is no file " + file.string());
    }
    return file.empty() ? nullptr : file.c_str();
}

} // namespace

MosquittoSession::MosquittoSession(const BrokerPlan& plan, std::function<void(BrokerMessage)> received)
    : plan_(plan), received_(std::move(received)),
      client_(newClient(plan.clientId, this), mosquitto_destroy) {
    expect(client_ ? MOSQ_ERR_SUCCESS : MOSQ_ERR_ERRNO);
    listen();
    identify();
    if (plan.settings.tls) {
        secure();
    }
    if (const auto& will = plan.will) {
        expect(mosquitto_will_set(client_.get(), will->topic.c_str(), static_cast<int>(will->payload.size()),
                                  will->payload.data(), 1, will->retained));
    }
    mosquitto_int_option(client_.get(), MOSQ_OPT_TCP_NODELAY, 1);
    // The asynchronous form would try only the first of a name's addresses.
    expect(
        mosquitto_connect(client_.get(), plan.settings.host.c_str(), plan.settings.port, keepAliveSeconds));
    ::fcntl(mosquitto_socket(client_.get()), F_SETFD, FD_CLOEXEC);
    readyBy_ = Clock::now() + loginTimeout;
}

void MosquittoSession::listen() {
    mosquitto_log_callback_set(client_.get(), [](mosquitto*, void* owner, int level, const char* line) {
        if (std::string& problem = sessionAt(owner).problem_; level == MOSQ_LOG_ERR && problem.empty()) {
            problem = logInWords(line);
        }
    });
    mosquitto_connect_callback_set(client_.get(), [](mosquitto*, void* owner, int code) {
        if (code == 0) {
            sessionAt(owner).subscribeNext();
        } else {
            sessionAt(owner).problem_ = refusalInWords(code);
        }
    });
    mosquitto_subscribe_callback_set(client_.get(),
                                     [](mosquitto*, void* owner, int, int count, const int* granted) {
                                         MosquittoSession& session = sessionAt(owner);
                                         if (session.ready()) {
                                             return;
                                         }
                                         if (count > 0 && *granted > 2) {
                                             logLine("the broker does not let us subscribe to " +
                                                     session.plan_.subscriptions[session.subscribed_]);
                                         }
                                         ++session.subscribed_;
                                         session.subscribeNext();
                                     });
    mosquitto_unsubscribe_callback_set(
        client_.get(), [](mosquitto*, void* owner, int) { sessionAt(owner).unsubscribed_ = true; });
    mosquitto_message_callback_set(
        client_.get(), [](mosquitto*, void* owner, const mosquitto_message* message) {
            const MosquittoSession& session = sessionAt(owner);
            const auto bytes = static_cast<std::size_t>(message->payloadlen);
            const bool oversized = bytes > session.plan_.mostBytes;
            const std::string_view payload(static_cast<const char*>(message->payload), oversized ? 0 : bytes);
            session.received_({message->topic, std::string(payload), message->retain, oversized});
        });
}

void MosquittoSession::identify() {
    const MqttSettings& settings = plan_.settings;
    const std::string password = existing(settings.passwordFile) == nullptr
                                     ? settings.password
                                     : readToken(settings.passwordFile).value_or("");
    if (!settings.username.empty()) {
        expect(mosquitto_username_pw_set(client_.get(), settings.username.c_str(),
                                         password.empty() ? nullptr : password.c_str()));
    }
}

void MosquittoSession::secure() {
    const MqttSettings& settings = plan_.settings;
    const char* authorities = existing(settings.caFile);
    if (authorities == nullptr) {
        expect(mosquitto_int_option(client_.get(), MOSQ_OPT_TLS_USE_OS_CERTS, 1));
    }
    // The library wants a file or a folder even beside the system's own store. Without the callback, OpenSSL
    // would ask on the terminal for a key's passphrase.
    expect(mosquitto_tls_set(client_.get(), authorities, authorities == nullptr ? "/etc/ssl/certs" : nullptr,
                             existing(settings.certFile), existing(settings.keyFile),
                             [](char*, int, int, void*) { return 0; }));
}

void MosquittoSession::subscribeNext() {
    if (!ready()) {
        mosquitto_subscribe(client_.get(), nullptr, plan_.subscriptions[subscribed_].c_str(), 0);
    }
}

void MosquittoSession::turn(int wake) {
    step(wake, std::chrono::seconds(1));
    if (!ready() && Clock::now() > readyBy_) {
        throw Failure::system(problem_.empty() ? "it does not answer" : problem_);
    }
}

void MosquittoSession::step(int wake, std::chrono::milliseconds wait) {
    const auto events = static_cast<short>(congested() ? POLLIN | POLLOUT : POLLIN);
    std::array<pollfd, 2> watched{{{mosquitto_socket(client_.get()), events, 0}, {wake, POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), static_cast<int>(wait.count()));
    expect(mosquitto_loop(client_.get(), 0, 1));
}

bool MosquittoSession::congested() const { return mosquitto_want_write(client_.get()); }

void MosquittoSession::publish(const BrokerMessage& message) {
    expect(mosquitto_publish(client_.get(), nullptr, message.topic.c_str(),
                             static_cast<int>(message.payload.size()), message.payload.data(), 0,
                             message.retained));
}

void MosquittoSession::leave(std::chrono::milliseconds timeout) {
    const auto deadline = Clock::now() + timeout;
    expect(mosquitto_unsubscribe(client_.get(), nullptr, plan_.subscriptions.front().c_str()));
    while (!unsubscribed_ && Clock::now() < deadline) {
        step(-1, timeout / 10);
    }
    mosquitto_disconnect(client_.get());
}

void MosquittoSession::expect(int result) const {
    if (result == MOSQ_ERR_SUCCESS) {
        return;
    }
    const bool cutOff = result == MOSQ_ERR_CONN_LOST || result == MOSQ_ERR_PROTOCOL || errno == ECONNRESET;
    throw Failure::system(!problem_.empty()              ? problem_
                          : result == MOSQ_ERR_EAI       ? "its host name cannot be looked up"
                          : result == MOSQ_ERR_KEEPALIVE ? "it stopped answering"
                          : cutOff && !ready()
                              ? "it hung up; check the port, and whether url needs mqtt:// or mqtts://"
                              : mosquitto_strerror(result));
}

} // namespace glow
