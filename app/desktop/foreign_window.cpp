#include "desktop/foreign_window.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "desktop/x_request.hpp"

#include <QSocketNotifier>
#include <QTimer>

#include <charconv>
#include <span>

namespace glow {
namespace {

/// X has no event for a window whose ancestor is hidden, as when a settings dialog is minimised.
constexpr std::chrono::seconds foreignWindowPoll{1};

xcb_window_t rootOfScreen(xcb_connection_t* x, int number) {
    auto screens = xcb_setup_roots_iterator(xcb_get_setup(x));
    for (; number > 0; --number) {
        xcb_screen_next(&screens);
    }
    return screens.data->root;
}

/// By the old convention, a child of the root names it in a property.
xcb_window_t virtualRootOver(xcb_connection_t* x, xcb_window_t root) {
    const auto tree = replyFromX(x, xcb_query_tree_reply, xcb_query_tree, root);
    if (!tree) {
        return root;
    }
    for (const xcb_window_t child : std::span(xcb_query_tree_children(tree.get()), tree->children_len)) {
        if (const auto named = xProperty(x, child, "__SWM_VROOT"); !named.empty()) {
            return named.front();
        }
    }
    return root;
}

} // namespace

std::uint32_t windowIdFrom(const std::string& text, const std::string& source) {
    const std::string lower = lowerCase(trimmed(text));
    const bool hex = lower.starts_with("0x");
    std::uint32_t id = 0;
    const char* last = lower.data() + lower.size();
    const auto [end, error] = std::from_chars(lower.data() + (hex ? 2 : 0), last, id, hex ? 16 : 10);
    if (error != std::errc() || end != last || id == 0) {
        throw Failure::invalid(source + " takes an X window's id, such as 0x1a00007 or 27262983, not " +
                               inQuotes(text));
    }
    return id;
}

struct ForeignWindow::Watch {
    auto attributes() const {
        return replyFromX(x.get(), xcb_get_window_attributes_reply, xcb_get_window_attributes, id);
    }

    /// Returns whether there were any.
    bool dropEvents() const {
        bool any = false;
        while (const auto event = nextXEvent(x.get())) {
            any = any || event->response_type != 0; // an error is not news
        }
        return any;
    }

    /// Returns whether anything has changed.
    bool look() {
        const State before = state;
        dropEvents();
        do { // events that are read along with the replies will never wake the notifier
            const auto shown = attributes();
            const auto geometry = replyFromX(x.get(), xcb_get_geometry_reply, xcb_get_geometry, id);
            state = shown && geometry ? State{true,
                                              shown->map_state == XCB_MAP_STATE_VIEWABLE,
                                              {geometry->width, geometry->height}}
                                      : State{};
        } while (dropEvents());
        notifier.setEnabled(state.exists);
        return state != before;
    }

    int screen = 0;
    std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> x{xcb_connect(nullptr, &screen),
                                                                     xcb_disconnect};
    xcb_window_t root = XCB_NONE;
    xcb_window_t id = XCB_NONE;
    State state;
    QSocketNotifier notifier{QSocketNotifier::Read};
    QTimer timer;
};

ForeignWindow::ForeignWindow(std::optional<std::uint32_t> id) : watch_(std::make_unique<Watch>()) {
    Watch& watch = *watch_;
    xcb_connection_t* x = watch.x.get();
    if (xcb_connection_has_error(x) != 0) {
        throw Failure::system("cannot reach the X display; check DISPLAY and XAUTHORITY");
    }
    watch.root = rootOfScreen(x, watch.screen);
    watch.id = id ? *id : virtualRootOver(x, watch.root);
    const std::string name = "0x" + QByteArray::number(watch.id, 16).toStdString();
    const auto attributes = watch.attributes();
    if (!attributes || attributes->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT) {
        throw Failure::system("the display " + inQuotes(qgetenv("DISPLAY").toStdString()) +
                              " has no window " + name + " to draw in; `xwininfo` gives a window's id");
    }
    const std::uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
    xcb_change_window_attributes(x, watch.id, XCB_CW_EVENT_MASK, &events);
    const auto look = [this] {
        if (watch_->look()) {
            changed.notify();
        }
    };
    watch.notifier.setSocket(xcb_get_file_descriptor(x));
    QObject::connect(&watch.notifier, &QSocketNotifier::activated, look);
    watch.timer.callOnTimeout(look);
    watch.timer.start(foreignWindowPoll);
    watch.look();
}

ForeignWindow::~ForeignWindow() = default;

std::uint32_t ForeignWindow::id() const { return watch_->id; }

bool ForeignWindow::isRoot() const { return watch_->id == watch_->root; }

ForeignWindow::State ForeignWindow::state() const { return watch_->state; }

} // namespace glow
