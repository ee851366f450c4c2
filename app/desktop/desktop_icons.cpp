#include "desktop/desktop_icons.hpp"

#include "desktop/x_request.hpp"

#include <QRegion>
#include <QSocketNotifier>
#include <QTimer>

#include <xcb/composite.h>
#include <xcb/damage.h>
#include <xcb/shape.h>

#include <algorithm>
#include <map>
#include <span>
#include <unistd.h>

namespace glow {
namespace {

/// Changes are gathered for this long, so that dragging a selection costs little.
constexpr std::chrono::milliseconds iconsDelay{40};

/// A drawable's pixels within a rectangle. There are none if it cannot be read, or has another depth.
struct XPixels {
    XPixels(xcb_connection_t* x, xcb_drawable_t drawable, const QRect& part)
        : reply(replyFromX(x, xcb_get_image_reply, xcb_get_image, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable,
                           part.x(), part.y(), part.width(), part.height(), ~0U)) {
        if (reply && reply->depth >= 24 && std::cmp_equal(reply->length, part.width() * part.height())) {
            pixels = {reinterpret_cast<const std::uint32_t*>(xcb_get_image_data(reply.get())), reply->length};
        }
    }

    /// Opaque, unless the drawable has alpha.
    std::uint32_t operator[](std::size_t at) const {
        return pixels[at] | (reply->depth == 32 ? 0 : 0xFF000000);
    }

    /// The colour of more than half of them, if there is one.
    std::uint32_t usualColor() const {
        std::uint32_t usual = 0;
        for (std::size_t at = 0, lead = 0; at < pixels.size(); ++at) {
            usual = lead == 0 ? (*this)[at] : usual;
            lead = (*this)[at] == usual ? lead + 1 : lead - 1;
        }
        return usual;
    }

    std::unique_ptr<xcb_get_image_reply_t, void (*)(void*)> reply;
    std::span<const std::uint32_t> pixels;
};

/// Where the window is not clear, and differs from the published background, or with none from the plain
/// colour.
QRegion drawnOver(const XPixels& window, std::uint32_t plain, const XPixels& published, const QRect& part) {
    const auto isDrawn = [&](std::size_t at) {
        return window[at] >> 24 != 0 && window[at] != (published.pixels.empty() ? plain : published[at]);
    };
    std::vector<QRect> runs;
    for (std::size_t at = 0; at < window.pixels.size(); ++at) {
        if (!isDrawn(at)) {
            continue;
        }
        const QPoint place =
            part.topLeft() + QPoint(static_cast<int>(at % part.width()), static_cast<int>(at / part.width()));
        if (!runs.empty() && runs.back().topRight() + QPoint(1, 0) == place) {
            runs.back().setRight(place.x());
        } else {
            runs.emplace_back(place, place);
        }
    }
    QRegion region;
    region.setRects(runs.data(), static_cast<int>(runs.size()));
    return region;
}

} // namespace

struct DesktopIcons::Watch {
    /// Its regions are in its own pixels.
    struct Desktop {
        xcb_damage_damage_t damage = XCB_NONE;
        QRect place;
        QRect stale;
        std::uint32_t plainColor = 0;
        QRegion icons;
    };

    QRect placeOf(xcb_window_t window) const {
        const auto size = replyFromX(x, xcb_get_geometry_reply, xcb_get_geometry, window);
        const auto origin =
            replyFromX(x, xcb_translate_coordinates_reply, xcb_translate_coordinates, window, root, 0, 0);
        return size && origin ? QRect(origin->dst_x, origin->dst_y, size->width, size->height) : QRect();
    }

    void findDesktops() {
        const auto clients = xProperty(x, root, "_NET_CLIENT_LIST");
        std::erase_if(desktops,
                      [&](const auto& each) { return std::ranges::count(clients, each.first) == 0; });
        const xcb_atom_t desktopType = xAtom(x, "_NET_WM_WINDOW_TYPE_DESKTOP");
        for (const xcb_window_t window : clients) {
            if (desktops.contains(window) ||
                std::ranges::count(xProperty(x, window, "_NET_WM_WINDOW_TYPE"), desktopType) == 0 ||
                std::ranges::count(xProperty(x, window, "_NET_WM_PID"), ::getpid()) > 0) {
                continue;
            }
            // Once redirected, it has pixels even where it is covered.
            xcb_composite_redirect_window(x, window, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
            xcb_damage_create(x, desktops[window].damage = xcb_generate_id(x), window,
                              XCB_DAMAGE_REPORT_LEVEL_BOUNDING_BOX);
        }
    }

    /// The background is one picture for all screens, or else for this window alone.
    XPixels backgroundOf(const Desktop& desktop, const QRect& part) const {
        const auto published = xProperty(x, root, "_XROOTPMAP_ID");
        const xcb_pixmap_t pixmap = published.empty() ? XCB_NONE : published.front();
        XPixels ofAll(x, pixmap, part.translated(desktop.place.topLeft()));
        return ofAll.pixels.empty() ? XPixels(x, pixmap, part) : std::move(ofAll);
    }

    QRegion iconsOf(xcb_window_t window, Desktop& desktop) const {
        const QRect place = placeOf(window);
        const QRect whole({}, place.size());
        if (std::exchange(desktop.place, place) != place || backgroundChanged) {
            desktop.stale = whole;
        }
        if (const QRect part = std::exchange(desktop.stale, {}) & whole; !part.isEmpty()) {
            xcb_damage_subtract(x, desktop.damage, XCB_NONE, XCB_NONE);
            const XPixels pixels(x, window, part);
            desktop.plainColor = part == whole ? pixels.usualColor() : desktop.plainColor;
            desktop.icons = (desktop.icons - part) +
                            drawnOver(pixels, desktop.plainColor, backgroundOf(desktop, part), part);
        }
        long area = 0;
        for (const QRect& run : desktop.icons) {
            area += long{run.width()} * run.height();
        }
        // So much is no icons, but a picture that was not published.
        return area > long{whole.width()} * whole.height() / 2 ? QRegion()
                                                               : desktop.icons.translated(place.topLeft());
    }

    void cutHoles(xcb_window_t window, const QRect& place, const QRegion& holes) const {
        if (holes.isEmpty()) {
            xcb_shape_mask(x, XCB_SHAPE_SO_SET, XCB_SHAPE_SK_BOUNDING, window, 0, 0, XCB_NONE);
            return;
        }
        std::vector<xcb_rectangle_t> kept;
        for (const QRect& each : (QRegion(place) - holes).translated(-place.topLeft())) {
            kept.push_back({static_cast<std::int16_t>(each.x()), static_cast<std::int16_t>(each.y()),
                            static_cast<std::uint16_t>(each.width()),
                            static_cast<std::uint16_t>(each.height())});
        }
        xcb_shape_rectangles(x, XCB_SHAPE_SO_SET, XCB_SHAPE_SK_BOUNDING, XCB_CLIP_ORDERING_UNSORTED, window,
                             0, 0, kept.size(), kept.data());
    }

    void update() {
        if (std::exchange(clientsChanged, false)) {
            findDesktops();
        }
        QRegion holes;
        for (auto& [window, desktop] : desktops) {
            holes += iconsOf(window, desktop);
        }
        backgroundChanged = false;
        // An outline of the background keeps the icons' names readable.
        holes += holes.translated(1, 0) + holes.translated(-1, 0);
        holes += holes.translated(0, 1) + holes.translated(0, -1);
        for (const auto& [window, place] : wallpapers) {
            cutHoles(window, place, holes);
        }
        xcb_flush(x);
        takeEvents(); // those that were read along with the replies will never wake the notifier
    }

    void takeEvents() {
        bool changed = false;
        while (const auto event = nextXEvent(x)) {
            if (event->response_type == XCB_PROPERTY_NOTIFY) {
                const xcb_atom_t name = reinterpret_cast<xcb_property_notify_event_t*>(event.get())->atom;
                clientsChanged = clientsChanged || name == clientList;
                backgroundChanged = backgroundChanged || name == background;
            } else if (event->response_type ==
                       xcb_get_extension_data(x, &xcb_damage_id)->first_event + XCB_DAMAGE_NOTIFY) {
                const auto& damage = *reinterpret_cast<xcb_damage_notify_event_t*>(event.get());
                if (const auto found = desktops.find(damage.drawable); found != desktops.end()) {
                    found->second.stale |=
                        QRect(damage.area.x, damage.area.y, damage.area.width, damage.area.height);
                    changed = true;
                }
            }
        }
        notifier.setEnabled(xcb_connection_has_error(x) == 0);
        if ((changed || clientsChanged || backgroundChanged) && !soon.isActive()) {
            soon.start();
        }
    }

    std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection{xcb_connect(nullptr, nullptr),
                                                                              xcb_disconnect};
    xcb_connection_t* x = connection.get();
    xcb_window_t root = XCB_NONE;
    xcb_atom_t clientList = xAtom(x, "_NET_CLIENT_LIST");
    xcb_atom_t background = xAtom(x, "_XROOTPMAP_ID");
    bool clientsChanged = true;
    bool backgroundChanged = false;
    std::map<xcb_window_t, Desktop> desktops;
    std::map<xcb_window_t, QRect> wallpapers;
    QSocketNotifier notifier{QSocketNotifier::Read};
    QTimer soon;
};

DesktopIcons::DesktopIcons() : watch_(std::make_unique<Watch>()) {
    xcb_connection_t* x = watch_->x;
    if (!serverHas(x, xcb_composite_id) || !serverHas(x, xcb_damage_id) || !serverHas(x, xcb_shape_id)) {
        watch_.reset();
        return;
    }
    replyFromX(x, xcb_damage_query_version_reply, xcb_damage_query_version, 1, 1); // it must come first
    watch_->root = xcb_setup_roots_iterator(xcb_get_setup(x)).data->root;
    const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
    xcb_change_window_attributes(x, watch_->root, XCB_CW_EVENT_MASK, &events);
    watch_->notifier.setSocket(xcb_get_file_descriptor(x));
    QObject::connect(&watch_->notifier, &QSocketNotifier::activated, [this] { watch_->takeEvents(); });
    watch_->soon.setSingleShot(true);
    watch_->soon.setInterval(iconsDelay);
    watch_->soon.callOnTimeout([this] { watch_->update(); });
}

DesktopIcons::~DesktopIcons() = default;

void DesktopIcons::showThrough(const std::vector<std::uint32_t>& windows) {
    if (!watch_) {
        return;
    }
    std::map<xcb_window_t, QRect> places;
    for (const xcb_window_t window : windows) {
        places[window] = watch_->placeOf(window);
    }
    if (std::exchange(watch_->wallpapers, places) != places) {
        watch_->soon.start();
    }
    watch_->takeEvents();
}

} // namespace glow
