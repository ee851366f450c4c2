// Keeps an X desktop's icons in view while the wallpaper covers its window.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace glow {

/// Xfce and others draw their icons and their background in one opaque window, so nothing can go between the
/// two. This cuts holes in the wallpaper wherever that window differs from its background, which must be one
/// colour, or else be published as the root window's pixmap.
class DesktopIcons {
public:
    DesktopIcons();
    ~DesktopIcons();

    /// The wallpaper's windows. Call it now and then, since they can change or move.
    void showThrough(const std::vector<std::uint32_t>& windows);

private:
    struct Watch;
    std::unique_ptr<Watch> watch_;
};

} // namespace glow
