// A show across a WebSocket.
#pragma once

#include "model/command_sink.hpp"
#include "model/files.hpp"

#include <QNetworkAccessManager>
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
    /// whenever it is cut off, unless its token was refused.
    Connection(ShowAddress address, std::string name, bool persistent);
    ~Connection() override;

    bool connected() const { return connected_; }
    /// The result of session.hello. Only while connected.
    const Json& session() const { return *session_; }

    /// It fails at once while not connected.
    void call(const std::string& method, const Json& params, Answer answer) override;

    /// Puts a local file in the show's media folder, and answers with `{id}`. `progress` gets 0 to 1.
    void upload(const Path& file, bool replace, const Answer& answer,
                const std::function<void(double)>& progress = {});

    /// Empty once connected, and the reason each time that it fails or is cut off.
    ListenersOf<const Outcome&> statusChanged;
    /// The preview's JPEGs.
    ListenersOf<const QByteArray&> pictures;

private:
    void open();
    void send(const std::string& method, const Json& params, Answer answer);
    void receive(const QString& text);
    void lose(const Failure& why);
    bool trusts(const QList<QSslError>& errors) const;

    ShowAddress address_;
    std::string name_;
    bool persistent_;
    QWebSocket socket_;
    QNetworkAccessManager* http_ = nullptr;
    QTimer silence_;
    std::map<std::int64_t, Answer> waiting_;
    std::int64_t lastId_ = 0;
    std::shared_ptr<const Json> session_;
    bool trying_ = false;
    bool connected_ = false;
};

} // namespace glow
