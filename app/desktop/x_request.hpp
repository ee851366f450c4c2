// Requests on an xcb connection.
#pragma once

#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>
#include <xcb/xcb.h>

namespace glow {

/// Makes a request and waits for its reply, which is null after an error.
template <class Reply, class Cookie>
auto replyFromX(xcb_connection_t* x, Reply* (*await)(xcb_connection_t*, Cookie, xcb_generic_error_t**),
                const auto& request, auto... arguments) {
    return std::unique_ptr<Reply, void (*)(void*)>(await(x, request(x, arguments...), nullptr), std::free);
}

/// Null if there is none.
inline auto nextXEvent(xcb_connection_t* x) {
    return std::unique_ptr<xcb_generic_event_t, void (*)(void*)>(xcb_poll_for_event(x), std::free);
}

inline xcb_atom_t xAtom(xcb_connection_t* x, std::string_view name) {
    const auto found = replyFromX(x, xcb_intern_atom_reply, xcb_intern_atom, 0, name.size(), name.data());
    return found ? found->atom : 0;
}

/// A property that holds numbers, atoms or ids. It is empty if the window has no such property.
inline std::vector<std::uint32_t> xProperty(xcb_connection_t* x, xcb_window_t window, std::string_view name) {
    const auto list = replyFromX(x, xcb_get_property_reply, xcb_get_property, 0, window, xAtom(x, name),
                                 XCB_ATOM_ANY, 0, 4096);
    if (!list || list->format != 32) {
        return {};
    }
    const auto* first = static_cast<const std::uint32_t*>(xcb_get_property_value(list.get()));
    return {first, first + list->value_len};
}

/// A request for an extension that is missing would close the connection.
inline bool serverHas(xcb_connection_t* x, xcb_extension_t& extension) {
    const auto* found = xcb_get_extension_data(x, &extension);
    return found != nullptr && found->present != 0;
}

} // namespace glow
