// What a terminal can show, as far as the environment tells.
#pragma once

#include <functional>
#include <string>

namespace glow {

enum class ColorDepth {
    none,
    console, ///< 16 colours, of which only the first 8 can be backgrounds
    ansi16,
    indexed256,
    direct
};

enum class GlyphSet {
    ascii,
    console, ///< and the half blocks, shades and thin lines of a PC's text mode
    unicode
};

struct Capabilities {
    ColorDepth colors = ColorDepth::direct;
    GlyphSet glyphs = GlyphSet::unicode;
    bool movesCursor = true;
    bool modern = true;       ///< skips a sequence that it does not know, rather than print part of it
    bool mayBeDirect = false; ///< worth asking whether it has 24-bit colour after all, as it may over SSH

    bool operator==(const Capabilities&) const = default;
};

/// Gives an environment variable's value, which is empty if it is not set.
using Environment = std::function<std::string(const char* name)>;

Capabilities capabilitiesFrom(const Environment& environment);

} // namespace glow
