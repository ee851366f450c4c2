// A loaded plugin. It is never unloaded: the process ends instead.
#pragma once

#include "model/descriptor.hpp"
#include "model/wire.hpp"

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
    std::array<char, wire::maxReasonBytes> text_{};
    ig_error error_{};
};

struct LoadedEffect {
    const ig_effect* original; ///< for the plugin's own `create`
    ig_effect calls;           ///< a copy of our own size
    Descriptor descriptor;
};

struct LoadedPlugin {
    std::vector<LoadedEffect> effects;
    wire::Reads reads;                                      ///< empty unless it turns files into effects
    decltype(ig_file_effects::describe) describe = nullptr; ///< and then this is null
};

/// Loads the file, which runs its constructors, and reads what it declares. Throws the reason if it cannot.
LoadedPlugin loadPlugin(const std::string& path);

/// Reads what a plugin declared for a file. Throws what is wrong with that.
LoadedEffect loadFileEffect(const ig_effect& theirs, const std::string& id, const std::string& fileName);

} // namespace glow
