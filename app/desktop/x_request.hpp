// Requests on an xcb connection.
#pragma once

#include <cstdlib>
#include <memory>
#include <xcb/xcb.h>

namespace glow {

/// Makes a request and waits for its reply, which is null after an error.
template <class Reply, class Cookie>
auto replyFromX(xcb_connection_t* x, Reply* (*await)(xcb_connection_t*, Cookie, xcb_generic_error_t**),
                const auto& request, auto... arguments) {
    return std::unique_ptr<Reply, void (*)(void*)>(await(x, request(x, arguments...), nullptr), std::free);
}

/// A request for an extension that is missing would close the connection.
inline bool serverHas(xcb_connection_t* x, xcb_extension_t& extension) {
    const auto* found = xcb_get_extension_data(x, &extension);
    return found != nullptr && found->present != 0;
}

} // namespace glow
