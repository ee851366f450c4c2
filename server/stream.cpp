#include "server/stream.hpp"

namespace glow::server {

void Stream::negotiate(asio::ssl::context& context, const std::function<void(ErrorCode)>& done) {
    constexpr char tlsHandshake = 0x16;
    parts_->socket.async_receive(asio::buffer(parts_->scratch, 1), Socket::message_peek,
                                 Handler([this, &context, done](ErrorCode error, std::size_t) {
                                     if (error || parts_->scratch[0] != tlsHandshake) {
                                         done(error);
                                         return;
                                     }
                                     parts_->tls.emplace(parts_->socket, context);
                                     parts_->tls->async_handshake(asio::ssl::stream_base::server, done);
                                 }));
}

void Stream::linger(const std::function<void()>& done) {
    ErrorCode ignored;
    parts_->socket.shutdown(Socket::shutdown_send, ignored);
    drain(done);
}

void Stream::drain(const std::function<void()>& done) {
    parts_->socket.async_read_some(
        asio::mutable_buffer(asio::buffer(parts_->scratch)),
        Handler([this, done](ErrorCode error, std::size_t) { error ? done() : drain(done); }));
}

void Stream::close() {
    ErrorCode ignored;
    parts_->socket.close(ignored);
}

void Stream::readSome(asio::mutable_buffer buffer, Handler handler) {
    if (parts_->tls) {
        parts_->tls->async_read_some(buffer, std::move(handler));
    } else {
        parts_->socket.async_read_some(buffer, std::move(handler));
    }
}

void Stream::writeSome(const std::array<asio::const_buffer, gathered>& buffers, Handler handler) {
    if (parts_->tls) {
        parts_->tls->async_write_some(buffers, std::move(handler));
    } else {
        parts_->socket.async_write_some(buffers, std::move(handler));
    }
}

} // namespace glow::server
