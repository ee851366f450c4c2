#include "display/terminal/capabilities.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace glow {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool isDecTerminal(const std::string& term) {
    return startsWithAny(term, {"vt1", "vt2", "vt3", "vt4", "vt5"});
}

/// Real xterm has had 24-bit colour since its patch 331, but sets no COLORTERM and may refuse to be asked.
bool isRecentXterm(const std::string& term, const std::string& version) {
    return term.starts_with("xterm") && version.starts_with("XTerm(") &&
           parseNumber(version.substr(6, 3)).value_or(0) >= 331;
}

ColorDepth depthFrom(const std::string& term, const Environment& environment) {
    if (!environment("NO_COLOR").empty() || term.ends_with("-mono") || term.ends_with("-m")) {
        return ColorDepth::none;
    }
    if (term.starts_with("linux")) {
        return ColorDepth::console;
    }
    // GNU Screen hands on the COLORTERM of the terminal that it was started in, and drops 24-bit colour.
    const std::string claim = environment("STY").empty() ? lowerCase(environment("COLORTERM")) : "";
    if (isRecentXterm(term, environment("XTERM_VERSION")) || claim == "truecolor" || claim == "24bit" ||
        term.ends_with("-direct") || term.ends_with("-truecolor") ||
        startsWithAny(term, {"xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm", "contour"})) {
        return ColorDepth::direct;
    }
    if (term.find("256col") != std::string::npos) {
        return ColorDepth::indexed256;
    }
    return isDecTerminal(term) ? ColorDepth::none : ColorDepth::ansi16;
}

/// With no locale at all, as in a container, the terminal at the far end is all but certain to be UTF-8.
bool speaksUtf8(const Environment& environment) {
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        if (const std::string locale = lowerCase(environment(name)); !locale.empty()) {
            return locale.find("utf-8") != std::string::npos || locale.find("utf8") != std::string::npos;
        }
    }
    return true;
}

} // namespace

Capabilities capabilitiesFrom(const Environment& environment) {
    const std::string term = environment("TERM");
    const bool console = term.starts_with("linux");
    Capabilities capabilities{depthFrom(term, environment)};
    capabilities.glyphs = !speaksUtf8(environment) || isDecTerminal(term) ? GlyphSet::ascii
                          : console                                       ? GlyphSet::console
                                                                          : GlyphSet::unicode;
    capabilities.movesCursor = term != "dumb" && term != "unknown";
    capabilities.modern = !console && !isDecTerminal(term);
    capabilities.mayBeDirect = term.starts_with("xterm") && (capabilities.colors == ColorDepth::ansi16 ||
                                                             capabilities.colors == ColorDepth::indexed256);
    return capabilities;
}

} // namespace glow
