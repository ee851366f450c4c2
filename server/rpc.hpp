// JSON-RPC 2.0, with no socket in sight.
#pragma once

#include "server/service.hpp"

#include <string_view>

namespace glow::server {

struct Invocation {
    std::string method;
    Json& params; ///< null if it has none; good during the call, which may move from it
    bool notification = false;
};

/// Answers one message: a request, a notification or a batch. A batch runs in order, each call after the
/// reply to the one before. `respond` is called once, with nothing if no response is due.
void answerMessage(std::string_view message, std::function<void(Invocation, Reply)> invoke,
                   std::function<void(std::string)> respond);

/// A response that belongs to no request.
std::string errorResponse(const Error& error);

Bytes notification(const std::string& method, const Json& params);

/// Bytes that are not UTF-8 are replaced.
std::string toText(const Json& json);

} // namespace glow::server
