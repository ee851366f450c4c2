// Another program's window: a host's, a panel, or one that the user was working in.
#pragma once

#include "support/program.hpp"

#include <xcb/xcb.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace testing {

class OtherWindow {
public:
    static constexpr QRgb color = 0xFF008080;
    enum Kind { plain, panel };

    OtherWindow(const Home& home, const QRect& place, Kind kind = plain)
        : x_(xcb_connect(qPrintable(home.environment.value("DISPLAY")), nullptr)), id_(xcb_generate_id(x_)) {
        const std::array<std::uint32_t, 2> values{
            color, XCB_EVENT_MASK_KEY_PRESS | XCB_EVENT_MASK_KEY_RELEASE | XCB_EVENT_MASK_BUTTON_PRESS |
                       XCB_EVENT_MASK_BUTTON_RELEASE};
        xcb_create_window(x_, XCB_COPY_FROM_PARENT, id_,
                          xcb_setup_roots_iterator(xcb_get_setup(x_)).data->root,
                          static_cast<std::int16_t>(place.x()), static_cast<std::int16_t>(place.y()),
                          place.width(), place.height(), 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
                          XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK, values.data());
        if (kind == panel) {
            setProperty("_NET_WM_WINDOW_TYPE", XCB_ATOM_ATOM, atom("_NET_WM_WINDOW_TYPE_DOCK"));
        }
        xcb_map_window(x_, id_);
        sync();
    }
    OtherWindow(const OtherWindow&) = delete;
    ~OtherWindow() { xcb_disconnect(x_); }

    QString id(int base = 10) const {
        return (base == 16 ? "0x" : "") + QString::number(id_, base).toUpper();
    }

    void becomeVirtualRoot() { setProperty("__SWM_VROOT", XCB_ATOM_WINDOW, id_); }

    /// As a locker does.
    bool grabsKeyboardAndPointer() {
        constexpr auto async = XCB_GRAB_MODE_ASYNC;
        return owned(xcb_grab_keyboard_reply(
                         x_, xcb_grab_keyboard(x_, 0, id_, XCB_CURRENT_TIME, async, async), nullptr))
                       ->status == XCB_GRAB_STATUS_SUCCESS &&
               owned(xcb_grab_pointer_reply(
                         x_,
                         xcb_grab_pointer(x_, 0, id_, 0, async, async, XCB_NONE, XCB_NONE, XCB_CURRENT_TIME),
                         nullptr))
                       ->status == XCB_GRAB_STATUS_SUCCESS;
    }

    /// How many presses and releases it has had since the last call.
    int takeInput() {
        sync();
        int count = 0;
        while (const auto event = owned(xcb_poll_for_event(x_))) {
            count +=
                event->response_type >= XCB_KEY_PRESS && event->response_type <= XCB_BUTTON_RELEASE ? 1 : 0;
        }
        return count;
    }

private:
    template <class Reply>
    static std::unique_ptr<Reply, void (*)(void*)> owned(Reply* reply) {
        return {reply, std::free};
    }

    xcb_atom_t atom(const QByteArray& name) {
        return owned(xcb_intern_atom_reply(x_, xcb_intern_atom(x_, 0, name.size(), name.data()), nullptr))
            ->atom;
    }
    void setProperty(const QByteArray& name, xcb_atom_t type, std::uint32_t value) {
        xcb_change_property(x_, XCB_PROP_MODE_REPLACE, id_, atom(name), type, 32, 1, &value);
        sync();
    }
    void sync() { atom("WINDOW"); }

    xcb_connection_t* x_;
    xcb_window_t id_;
};

} // namespace testing
