// Bytes straight on a TCP socket, for what a well-behaved client would never do.
#pragma once

#include "support/live.hpp"

#include <QJsonDocument>
#include <QNetworkProxy>
#include <QTcpSocket>

namespace testing {

struct HttpAnswer {
    int status = 0;
    QByteArray headers;
    QByteArray body;

    QJsonDocument json() const { return QJsonDocument::fromJson(body); }
};

class RawClient {
public:
    explicit RawClient(int port) : port_(port) {
        socket.setProxy(QNetworkProxy::NoProxy);
        socket.connectToHost(QHostAddress::LocalHost, port);
        socket.waitForConnected();
    }

    /// `headers` are whole lines. Host is added unless they have one, and Content-Length if there is a body.
    HttpAnswer request(const QByteArray& line, const QByteArray& headers = {}, const QByteArray& body = {}) {
        socket.write(
            line + " HTTP/1.1\r\n" +
            (headers.contains("Host:") ? "" : "Host: 127.0.0.1:" + QByteArray::number(port_) + "\r\n") +
            headers + (body.isEmpty() ? "" : "Content-Length: " + QByteArray::number(body.size()) + "\r\n") +
            "\r\n" + body);
        return answer();
    }

    HttpAnswer answer() {
        HttpAnswer got;
        eventually([&] {
            while (socket.canReadLine() && !got.headers.endsWith("\r\n\r\n")) {
                got.headers += socket.readLine();
            }
            return got.headers.endsWith("\r\n\r\n") || closed();
        });
        const qsizetype lengthAt = got.headers.indexOf("Content-Length: ");
        const qsizetype length =
            lengthAt < 0 ? 0 : got.headers.mid(lengthAt + 16).split('\r').first().toInt();
        eventually([&] { return socket.bytesAvailable() >= length || closed(); });
        got.status = got.headers.mid(9, 3).toInt();
        got.body = socket.read(length);
        return got;
    }

    HttpAnswer upgrade(const QByteArray& headers = {}) {
        return request("GET /rpc",
                       headers + "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n");
    }

    /// A WebSocket text message of under 64 KB.
    static QByteArray textFrame(const QByteArray& text) {
        const auto size = static_cast<int>(text.size());
        const QByteArray length =
            size < 126 ? QByteArray(1, static_cast<char>(0x80 | size))
                       : QByteArray("\xFE") + static_cast<char>(size >> 8) + static_cast<char>(size);
        return "\x81" + length + QByteArray(4, 0) + text;
    }

    /// This client answers no pings.
    void sendText(const QByteArray& text) {
        socket.write(textFrame(text));
        socket.flush();
    }
    void notify(const QByteArray& method, const QByteArray& params) {
        sendText(R"({"jsonrpc":"2.0","method":")" + method + R"(","params":)" + params + "}");
    }
    void join(const QString& token) {
        upgrade();
        notify("session.hello", R"({"protocol":1,"token":")" + token.toUtf8() + "\"}");
    }

    bool closed() const { return socket.state() == QAbstractSocket::UnconnectedState; }

    QTcpSocket socket;

private:
    int port_;
};

inline QByteArray bearer(const QString& token) { return "Authorization: Bearer " + token.toUtf8() + "\r\n"; }

} // namespace testing
