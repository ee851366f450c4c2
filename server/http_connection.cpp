#include "server/http_connection.hpp"

#include "server/http_response.hpp"
#include "server/limits.hpp"
#include "server/page.hpp"
#include "server/rpc.hpp"
#include "server/socket_connection.hpp"
#include "server/upload_file.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <nlohmann/json.hpp>

namespace glow::server {
namespace {

namespace http = boost::beast::http;

constexpr std::size_t bodyChunkBytes = 64 * 1024;

class HttpConnection final : public Connection {
public:
    HttpConnection(Hub& hub, const Arrival& from, Socket socket)
        : Connection(hub, {from.address}), arrival_(from), stream_(std::in_place, std::move(socket)) {}

    void start() {
        dropAfter(limits::toSendRequest);
        if (hub_.tls) {
            stream_->negotiate(
                *hub_.tls, [self = self()](ErrorCode error) { error ? self->drop() : self->readRequest(); });
        } else {
            readRequest();
        }
    }

    void drop() override {
        if (stream_) {
            stream_->close();
        }
        upload_.reset();
        Connection::drop();
    }

private:
    std::shared_ptr<HttpConnection> self() {
        return std::static_pointer_cast<HttpConnection>(shared_from_this());
    }
    void dropAfter(Clock::duration delay) {
        setDeadline(delay, [this] { drop(); });
    }

    std::optional<std::string_view> header(const char* name) const {
        const auto found = parser_->get().find(name);
        return found == parser_->get().end()
                   ? std::nullopt
                   : std::optional(std::string_view(found->value().data(), found->value().size()));
    }

    void readRequest() {
        role = Role::stranger;
        parser_.emplace();
        parser_->header_limit(limits::headerBytes);
        parser_->body_limit(
            std::numeric_limits<std::uint64_t>::max()); // the body is ours to read, and to refuse
        dropAfter(limits::toSendRequest);
        http::async_read_header(*stream_, received_, *parser_, [self = self()](ErrorCode error, std::size_t) {
            if (self->dropped_ || (error && !self->parser_->got_some())) {
                self->drop();
            } else if (error) {
                self->unread_ = 1;
                self->respond(error == http::error::header_limit
                                  ? refusal(431, "the headers are over 8 KB")
                                  : refusal(400, "the request is not valid HTTP"));
            } else {
                self->route();
            }
        });
    }

    std::optional<Response> turnAway(std::string_view host) const {
        if (!hub_.options.sites.allowsHost(host)) {
            return refusal(403,
                           "this service does not answer to that host name; start it with --allow-host NAME");
        }
        if (!hub_.options.sites.allowsOrigin(header("Origin"), host)) {
            return refusal(403, "pages from that origin may not use this service; behind a proxy, start it "
                                "with --public-url");
        }
        if (hub_.options.plainHttp == PlainHttp::redirected && !client.encrypted && !arrival_.loopback &&
            !client.onThisMachine) {
            return redirection("https://" + std::string(host) + "/");
        }
        return std::nullopt;
    }

    /// A proxy may use one connection for many clients.
    void identifyClient(std::string_view host) {
        Arrival arrival = arrival_;
        arrival.tls = stream_->encrypted();
        arrival.host = host;
        arrival.origin = header("Origin").value_or("");
        for (auto [each, end] = parser_->get().equal_range("X-Forwarded-For"); each != end; ++each) {
            arrival.forwardedFor = {each->value().data(), each->value().size()};
        }
        client = clientOf(arrival, hub_.options.publicUrl, hub_.options.plainHttp);
    }

    /// Tells a client, before it sends an owner's token, whether it may without TLS.
    Response accessDocument() const {
        const bool direct = client.onThisMachine && !header("X-Forwarded-For");
        return jsonResponse(
            toText({{"plain_owner", direct || hub_.options.plainHttp == PlainHttp::anything}}));
    }

    Response compressed(Response response, const std::string& target) const {
        if (header("Accept-Encoding").value_or("").find("deflate") != std::string_view::npos) {
            std::string& packed = hub_.deflatedDocuments[target];
            response.content.body = packed = packed.empty() ? deflated(response.content.body) : packed;
            response.headers += "Content-Encoding: deflate\r\n";
        }
        return response;
    }

    void route() {
        const auto& request = parser_->get();
        const std::string_view whole(request.target().data(), request.target().size());
        const std::string target(whole.substr(0, whole.find('?')));
        const bool post = request.method() == http::verb::post;
        const bool chunked = header("Transfer-Encoding").has_value();
        unread_ = chunked ? 1 : parser_->content_length().value_or(0);
        const std::string_view host = header("Host").value_or("");
        identifyClient(host);
        if (const auto away = turnAway(host)) {
            respond(*away);
        } else if (chunked) { // Beast puts no cap on a chunk's header
            respond(refusal(411, "Transfer-Encoding is not accepted; send Content-Length"));
        } else if (target == "/rpc" && !post && asciiLower(header("Upgrade").value_or("")) == "websocket") {
            serveSocket(hub_, client, *std::exchange(stream_, std::nullopt), request);
            drop();
        } else if (target == "/rpc" && post) {
            authenticate(limits::messageBytes, [this] { takeCall(); });
        } else if (target == "/upload" && post) {
            authenticate(limits::uploadBytes, [this] { takeUpload(); });
        } else if (target.starts_with("/remembered/") && post) {
            authenticate(0, [this] {
                respond(granted_ == Role::owner && client.encrypted
                            ? tokenAsCookie(token())
                            : refusal(403, "only an owner's token is remembered, and only over HTTPS"));
            });
        } else if (target == "/rpc" || target == "/upload") {
            respond(refusal(405, target + " takes POST"));
        } else if (request.method() != http::verb::get && request.method() != http::verb::head) {
            respond(refusal(405, "that address takes GET"));
        } else if (target.starts_with("/remembered/")) {
            respond(tokenFromCookie(header("Cookie").value_or("")));
        } else if (target == "/access.json") {
            respond(accessDocument());
        } else if (const auto document = findDocument(hub_.options, target)) {
            respond(compressed(page(*document, host), target));
        } else {
            respond(refusal(404, "there is no such page"));
        }
    }

    void authenticate(std::uint64_t bodyLimit, const std::function<void()>& then) {
        if (unread_ > bodyLimit) {
            respond(refusal(413, "the body is over the limit of " + std::to_string(bodyLimit) + " bytes"));
            return;
        }
        clearDeadline(); // the wait is now ours
        hub_.service.authenticate(
            token(), verdictHere([this, then](Role verdict) {
                if (verdict == Role::stranger) {
                    refuseToken({code::notAuthenticated,
                                 "not authenticated: send Authorization: Bearer TOKEN, with a good token"},
                                [this](const Error& error) {
                                    respond(
                                        refusal(error.code == code::overLimit ? 429 : 401, error.message));
                                });
                } else if (verdict == Role::owner && !client.mayBeOwner) {
                    respond(refusal(403, ownersNeedTls));
                } else if (verdict == Role::guest && !hub_.guestPosts.take(Clock::now())) {
                    respond(refusal(429, "guests are over their limit of POST requests; use a WebSocket"));
                } else {
                    granted_ = verdict;
                    role = verdict == Role::owner ? verdict : role; // a guest's POST can still be crowded out
                    then();
                }
            }));
    }

    std::string token() const { return bearerToken(header("Authorization").value_or("")); }

    void takeCall() {
        const auto body = std::make_shared<std::string>();
        readBody(
            [body](std::string_view chunk) { body->append(chunk); },
            [this, body] {
                answerMessage(
                    *body,
                    [this](const Invocation& invocation, const Reply& reply) { invoke(invocation, reply); },
                    [this](std::string text) { respond(jsonResponse(std::move(text))); });
            });
    }

    void invoke(const Invocation& invocation, const Reply& reply) {
        if (granted_ == Role::guest && !hub_.guestPosts.take(Clock::now())) {
            reply({},
                  Error{code::overLimit, "guests are over their limit of POST requests; use a WebSocket"});
            return;
        }
        hub_.service.call({nullptr, token(), granted_}, invocation.method, std::move(invocation.params),
                          replyHere(reply));
    }

    void takeUpload() {
        const auto name = percentDecoded(header("X-File-Name").value_or(""));
        if (granted_ != Role::owner) {
            respond(refusal(403, "only the owner may upload"));
        } else if (!name || name->empty()) {
            respond(refusal(400, "give the file's name, percent-encoded, in the header X-File-Name"));
        } else {
            const Upload upload{.token = token(),
                                .name = *name,
                                .batch = std::string(header("X-Batch").value_or("")),
                                .replace = header("X-Replace") == "true"};
            hub_.service.beginUpload(
                upload, unlessRefused([this, upload](const Json& path) { receiveUpload(path, upload); }));
        }
    }

    void receiveUpload(const std::string& path, const Upload& upload) {
        upload_ = std::make_shared<UploadFile>(path, unread_);
        const auto failed = [this] {
            const std::string problem = upload_->problem();
            if (!problem.empty()) {
                respond(refusal(507, "the file cannot be saved: " + problem));
            }
            return !problem.empty();
        };
        const auto saved = [this, failed, path, upload](const Json& /*nothing*/) {
            if (!failed()) {
                hub_.service.endUpload(upload, path, unlessRefused([this](const Json& result) {
                                           respond(jsonResponse(toText(result)));
                                       }));
            }
        };
        if (!failed()) {
            readBody([this](std::string_view chunk) { upload_->write(chunk); },
                     [this, saved] {
                         hub_.slowWork([file = upload_, done = unlessRefused(saved)] {
                             file->flush();
                             done({}, {});
                         });
                     });
        }
    }

    Reply unlessRefused(const std::function<void(const Json&)>& then) {
        return replyHere([this, then](const Json& result, const std::optional<Error>& error) {
            if (!error) {
                then(result);
                return;
            }
            const int status = error->code == code::invalidParams      ? 400
                               : error->code == code::notAuthenticated ? 401
                                                                       : 500;
            respond(refusal(status, error->message));
        });
    }

    void readBody(const std::function<void(std::string_view)>& take, const std::function<void()>& done) {
        if (asciiLower(header("Expect").value_or("")) == "100-continue") {
            write("HTTP/1.1 100 Continue\r\n\r\n", [this, take, done] { readChunks(take, done); });
        } else {
            readChunks(take, done);
        }
    }

    void readChunks(const std::function<void(std::string_view)>& take, const std::function<void()>& done) {
        const std::size_t count = std::min<std::uint64_t>(received_.size(), unread_);
        take({static_cast<const char*>(received_.data().data()), count});
        received_.consume(count);
        unread_ -= count;
        if (unread_ == 0) {
            clearDeadline(); // a call may take as long as a model takes to load
            done();
            return;
        }
        dropAfter(limits::transferStall);
        stream_->async_read_some(received_.prepare(bodyChunkBytes),
                                 [self = self(), take, done](ErrorCode error, std::size_t bytes) {
                                     self->received_.commit(bytes);
                                     error || self->dropped_ ? self->drop() : self->readChunks(take, done);
                                 });
    }

    void respond(const Response& response) {
        upload_.reset();
        const bool again = unread_ == 0 && parser_->keep_alive();
        write(serialised(response, again, parser_->get().method() == http::verb::head), [this, again] {
            if (again) {
                readRequest();
                return;
            }
            dropAfter(limits::toClose);
            stream_->linger([self = self()] { self->drop(); });
        });
    }

    void write(std::string bytes, const std::function<void()>& then) {
        const auto kept = std::make_shared<const std::string>(std::move(bytes));
        dropAfter(limits::transferStall);
        asio::async_write(*stream_, asio::const_buffer(kept->data(), kept->size()),
                          [self = self(), kept, then](ErrorCode error, std::size_t) {
                              error || self->dropped_ ? self->drop() : then();
                          });
    }

    const Arrival arrival_;        ///< without the headers
    std::optional<Stream> stream_; ///< until a WebSocket takes it
    boost::beast::flat_buffer received_;
    std::optional<http::request_parser<http::empty_body>> parser_;
    std::uint64_t unread_ = 0; ///< of the body; a connection with any left over cannot be used again
    Role granted_ = Role::stranger;
    std::shared_ptr<UploadFile> upload_;
};

} // namespace

void serveHttp(Hub& hub, const Arrival& arrival, Socket socket) {
    const auto connection = std::make_shared<HttpConnection>(hub, arrival, std::move(socket));
    hub.enrol(connection);
    connection->start();
}

} // namespace glow::server
