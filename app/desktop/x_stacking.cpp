// The part of XSession that is about windows and screens.
#include "desktop/x_request.hpp"
#include "desktop/x_session.hpp"

#include <QRegion>

#include <algorithm>
#include <span>
#include <xcb/randr.h>

namespace glow {

std::vector<std::string> XSession::screenNames() const {
    xcb_connection_t* x = connection_.get();
    const auto list = replyFromX(x, xcb_randr_get_monitors_reply, xcb_randr_get_monitors, root_, 1);
    if (!list) {
        return {};
    }
    std::vector<std::string> names;
    for (auto each = xcb_randr_get_monitors_monitors_iterator(list.get()); each.rem > 0;
         xcb_randr_monitor_info_next(&each)) {
        if (const auto name = replyFromX(x, xcb_get_atom_name_reply, xcb_get_atom_name, each.data->name)) {
            names.emplace_back(xcb_get_atom_name_name(name.get()), name->name_len);
        }
    }
    return names;
}

bool XSession::isCovered(std::uint32_t window) const {
    xcb_connection_t* x = connection_.get();
    const auto geometry = replyFromX(x, xcb_get_geometry_reply, xcb_get_geometry, window);
    const auto origin =
        replyFromX(x, xcb_translate_coordinates_reply, xcb_translate_coordinates, window, root_, 0, 0);
    auto tree = replyFromX(x, xcb_query_tree_reply, xcb_query_tree, window);
    while (tree && tree->parent != root_) { // up to its frame, if it has one
        window = tree->parent;
        tree = replyFromX(x, xcb_query_tree_reply, xcb_query_tree, window);
    }
    const auto stack = replyFromX(x, xcb_query_tree_reply, xcb_query_tree, root_);
    if (!geometry || !origin || !stack) {
        return false;
    }
    const std::span bottomFirst(xcb_query_tree_children(stack.get()),
                                xcb_query_tree_children_length(stack.get()));
    QRegion seen(origin->dst_x, origin->dst_y, geometry->width, geometry->height);
    for (auto above = bottomFirst.rbegin(); above != bottomFirst.rend() && *above != window; ++above) {
        const auto state = replyFromX(x, xcb_get_window_attributes_reply, xcb_get_window_attributes, *above);
        if (!state || state->map_state != XCB_MAP_STATE_VIEWABLE ||
            state->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT) {
            continue;
        }
        // One with alpha that no window manager handles is most often a clear overlay.
        if (const auto place = replyFromX(x, xcb_get_geometry_reply, xcb_get_geometry, *above);
            place && (place->depth != 32 || state->override_redirect == 0)) {
            seen -= QRect(place->x, place->y, place->width + 2 * place->border_width,
                          place->height + 2 * place->border_width);
        }
    }
    long area = 0;
    for (const QRect& part : seen) {
        area += long{part.width()} * part.height();
    }
    return connected() && area < long{geometry->width} * geometry->height / 100;
}

bool XSession::hasDesktopWindows() const {
    xcb_connection_t* x = connection_.get();
    return std::ranges::count(xProperty(x, root_, "_NET_SUPPORTED"),
                              xAtom(x, "_NET_WM_WINDOW_TYPE_DESKTOP")) > 0;
}

} // namespace glow
