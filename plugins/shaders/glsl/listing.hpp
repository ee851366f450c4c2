// GLSL for the driver, with the user's line for each of its own.
#pragma once

#include "read/tokens.hpp"

namespace shaders {

/// Starts every name that the translation adds or changes.
constexpr std::string_view ownPrefix = "igx_";

struct Listing {
    std::string file;
    std::string text;
    std::vector<int> lines; ///< one for each line of `text`; 0 for a line that is not the user's

    /// Adds whole lines.
    void add(std::string_view code, int line = 0);
    /// A token's text may have grown to several lines. Throws for a character that GLSL does not have.
    void add(const Tokens& tokens);
};

/// The errors in a driver's log, one a line, as "waves.fs:12: what is wrong". The compiled text had
/// `linesBefore` more lines at its start than the listing has.
std::string explainLog(std::string_view log, const Listing& listing, int linesBefore);

} // namespace shaders
