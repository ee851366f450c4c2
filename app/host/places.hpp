// Where effects are looked for.
#pragma once

#include "base/files.hpp"

namespace glow {

/// When two offer one id, the earlier has it, and any plugin comes before a file that is an effect.
struct PluginPlaces {
    std::vector<Path> files; ///< named by the user; these stay on offer while a rebuild has removed them
    std::vector<Path> folders;

    // The same for files that are effects. Those of a type that no plugin reads are passed over.
    std::vector<Path> effectFiles;
    std::vector<Path> effectFolders;
    Path media; ///< which of those folders holds the uploads
};

} // namespace glow
