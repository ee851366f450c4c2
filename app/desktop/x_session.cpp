#include "desktop/x_session.hpp"

#include "desktop/x_request.hpp"

#include <QtGlobal>

#include <algorithm>
#include <array>
#include <span>
#include <vector>
#include <xcb/dpms.h>
#include <xcb/res.h>
#include <xcb/screensaver.h>

namespace glow {
namespace {

auto askX(xcb_connection_t* x, const auto& await, const auto& request, auto... arguments) {
    auto reply = replyFromX(x, await, request, arguments...);
    while (xcb_generic_event_t* error = xcb_poll_for_event(x)) {
        std::free(error); // we select no events, and errors must not pile up
    }
    return reply;
}

/// A server may drop what a client sent just before it left.
void awaitServer(xcb_connection_t* x) { askX(x, xcb_get_input_focus_reply, xcb_get_input_focus); }

} // namespace

bool isX11Session() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
}

XSession::XSession() : connection_(xcb_connect(nullptr, nullptr), xcb_disconnect) {
    if (connected()) {
        root_ = xcb_setup_roots_iterator(xcb_get_setup(connection_.get())).data->root;
    }
}

XSession::~XSession() = default;

bool XSession::connected() const {
    std::free(xcb_poll_for_event(connection_.get())); // only by reading does it find out
    return xcb_connection_has_error(connection_.get()) == 0;
}

int XSession::descriptor() const { return xcb_get_file_descriptor(connection_.get()); }

std::optional<std::chrono::milliseconds> XSession::idleTime() const {
    auto* x = connection_.get();
    if (!serverHas(x, xcb_screensaver_id)) {
        return std::nullopt;
    }
    const auto info = askX(x, xcb_screensaver_query_info_reply, xcb_screensaver_query_info, root_);
    return info ? std::optional(std::chrono::milliseconds(info->ms_since_user_input)) : std::nullopt;
}

QPoint XSession::pointer() const {
    const auto place = askX(connection_.get(), xcb_query_pointer_reply, xcb_query_pointer, root_);
    return place ? QPoint(place->root_x, place->root_y) : QPoint();
}

void XSession::suspendBlanking() const {
    if (auto* x = connection_.get(); serverHas(x, xcb_screensaver_id)) {
        xcb_screensaver_suspend(x, 1);
        awaitServer(x);
    }
}

// No request says so, but the server keeps a resource for each client that has suspended it.
bool XSession::blankingSuspended() const {
    auto* x = connection_.get();
    if (!serverHas(x, xcb_res_id)) {
        return false;
    }
    const xcb_atom_t suspension = xAtom(x, "SaverSuspend");
    const auto clients = askX(x, xcb_res_query_clients_reply, xcb_res_query_clients);
    if (!clients) {
        return false;
    }
    const auto suspends = [&](const xcb_res_client_t& client) {
        const auto held = askX(x, xcb_res_query_client_resources_reply, xcb_res_query_client_resources,
                               client.resource_base);
        return held && std::ranges::count(
                           std::span(xcb_res_query_client_resources_types(held.get()), held->num_types),
                           suspension, &xcb_res_type_t::resource_type) > 0;
    };
    return std::ranges::any_of(std::span(xcb_res_query_clients_clients(clients.get()), clients->num_clients),
                               suspends);
}

std::optional<std::chrono::seconds> XSession::blankingTime() const {
    auto* x = connection_.get();
    std::vector<int> times;
    if (const auto saver = askX(x, xcb_get_screen_saver_reply, xcb_get_screen_saver)) {
        times.push_back(saver->timeout);
    }
    if (hasDpms()) {
        const auto info = askX(x, xcb_dpms_info_reply, xcb_dpms_info);
        const auto dpms = askX(x, xcb_dpms_get_timeouts_reply, xcb_dpms_get_timeouts);
        if (info && info->state != 0 && dpms) {
            std::ranges::copy(std::array{dpms->standby_timeout, dpms->suspend_timeout, dpms->off_timeout},
                              std::back_inserter(times));
        }
    }
    std::erase(times, 0);
    return times.empty() ? std::nullopt : std::optional(std::chrono::seconds(std::ranges::min(times)));
}

bool XSession::hasDpms() const { return serverHas(connection_.get(), xcb_dpms_id); }

bool XSession::asleep() const {
    auto* x = connection_.get();
    if (hasDpms()) {
        const auto info = askX(x, xcb_dpms_info_reply, xcb_dpms_info);
        if (info && info->state != 0 && info->power_level != XCB_DPMS_DPMS_MODE_ON) {
            return true;
        }
    }
    if (!serverHas(x, xcb_screensaver_id)) {
        return false;
    }
    // An external saver may be the very program that shows us.
    const auto saver = askX(x, xcb_screensaver_query_info_reply, xcb_screensaver_query_info, root_);
    return saver && saver->state == XCB_SCREENSAVER_STATE_ON && saver->kind != XCB_SCREENSAVER_KIND_EXTERNAL;
}

void XSession::setPowered(bool powered) {
    auto* x = connection_.get();
    if (hasDpms()) {
        const auto info = askX(x, xcb_dpms_info_reply, xcb_dpms_info);
        if (!powered && info && info->state == 0) {
            borrowedDpms_ = true;
            xcb_dpms_enable(x);
        }
        xcb_dpms_force_level(x, powered ? XCB_DPMS_DPMS_MODE_ON : XCB_DPMS_DPMS_MODE_OFF);
        if (powered && std::exchange(borrowedDpms_, false)) {
            xcb_dpms_disable(x);
        }
    }
    xcb_force_screen_saver(x, powered ? XCB_SCREEN_SAVER_RESET : XCB_SCREEN_SAVER_ACTIVE);
    awaitServer(x);
}

std::uint32_t XSession::xScreenSaverWindow() const {
    auto* x = connection_.get();
    const xcb_atom_t version = xAtom(x, "_SCREENSAVER_VERSION");
    const auto tree = askX(x, xcb_query_tree_reply, xcb_query_tree, root_);
    for (int index = 0; tree && index < tree->children_len; ++index) {
        const xcb_window_t window = xcb_query_tree_children(tree.get())[index];
        const auto mark =
            askX(x, xcb_get_property_reply, xcb_get_property, 0, window, version, XCB_ATOM_ANY, 0, 0);
        if (mark && mark->type != XCB_ATOM_NONE) {
            return window;
        }
    }
    return 0;
}

void XSession::putOffXScreenSaver() const {
    auto* x = connection_.get();
    const xcb_window_t window = xScreenSaverWindow();
    if (window == 0) {
        return;
    }
    const auto status = xProperty(x, root_, "_SCREENSAVER_STATUS");
    if (!status.empty() && status.front() == xAtom(x, "LOCK")) {
        return;
    }
    xcb_client_message_event_t order{
        .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window, .type = xAtom(x, "SCREENSAVER")};
    order.data.data32[0] = xAtom(x, "DEACTIVATE");
    xcb_send_event(x, 0, window, XCB_EVENT_MASK_NO_EVENT, reinterpret_cast<const char*>(&order));
    awaitServer(x);
}

} // namespace glow
