// A show across a WebSocket.
#pragma once

#include "model/command_sink.hpp"
#include "model/files.hpp"

#include <QTimer>
#include <QWebSocket>

#include <map>

namespace glow {

struct ShowAddress {
    QUrl page; ///< http or https, ending with a slash
    std::string token;
    Path certificate; ///< one more to trust, as PEM

    /// Takes the page's link, a ws:// or wss:// URL, or HOST[:PORT]. A link's code becomes the token.
    static ShowAddress parse(const std::string& text);
};

class Connection : public QObject, public CommandSink {
public:
    /// Connects in the background, and says hello as `name`. With `persistent`, it also connects again
    /// whenever it is cut off, unless the show sent it away.
    Connection(ShowAddress address, std::string name, bool persistent);
    ~Connection() override;

    bool connected() const { return connected_; }
    /// While not connected: whether it will try again by itself, and whether the show no longer takes its
    /// token.
    bool retrying() const { return retry_.isActive(); }
    bool refused() const { return refused_; }
    /// Tries again now, as a guest who was idle may want to.
    void reconnect();
    const QUrl& page() const { return address_.page; }
    /// The result of session.hello. Only while connected.
    const Json& session() const { return *session_; }

    /// It fails at once while not connected.
    void call(const std::string& method, const Json& params, Answer answer) override;

    /// Puts a local file in the show's media folder, and answers with `{id}`. `progress` gets 0 to 1.
    void upload(const Path& file, bool replace, const Answer& answer,
                const std::function<void(double)>& progress = {});

    /// Each upload under way answers with a failure.
    void cancelUploads();

    /// If set, it is asked for the address before each new attempt, and throws while the show is away. That
    /// follows a show to another port, and keeps the token from whoever has the old one now.
    std::function<ShowAddress()> locate;

    /// Empty once connected, and the reason each time that it fails or is cut off.
    ListenersOf<const Outcome&> statusChanged;
    /// The preview's JPEGs.
    ListenersOf<const QByteArray&> pictures;

private:
    void open();
    void greet();
    void takeClose();
    void send(const std::string& method, const Json& params, Answer answer);
    void receive(const QString& text);
    void lose(const Failure& why, bool mayRetry = true);
    bool trusts(const QList<QSslError>& errors) const;

    ShowAddress address_;
    std::string name_;
    bool persistent_;
    QWebSocket* socket_ = nullptr; ///< a new one for each attempt, since it remembers why it last closed
    QTimer silence_;
    QTimer retry_;
    std::map<std::int64_t, Answer> waiting_;
    std::int64_t lastId_ = 0;
    std::shared_ptr<const Json> session_;
    bool refused_ = false;
    bool connected_ = false;
};

} // namespace glow
