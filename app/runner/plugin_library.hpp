// A loaded plugin. It is never unloaded: the process ends instead.
#pragma once

#include "model/descriptor.hpp"

#include <idleglow/idleglow.h>

#include <array>
#include <string>
#include <vector>

namespace glow {

/// Somewhere for a plugin to leave its reason.
class Reason {
public:
    ig_error* slot();
    std::string text() const;

private:
    std::array<char, 4096> text_{};
    ig_error error_{};
};

struct LoadedEffect {
    const ig_effect* original; ///< for the plugin's own `create`
    ig_effect calls;           ///< a copy of our own size
    Descriptor descriptor;
};

/// Loads the file, which runs its constructors, and reads what it declares. Throws the reason if it cannot.
std::vector<LoadedEffect> loadPlugin(const std::string& path);

} // namespace glow
