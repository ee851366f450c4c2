// The looks that the user has saved: one JSON file each.
#pragma once

#include "model/files.hpp"

#include <set>

namespace glow {

struct SavedPreset {
    std::string name;
    std::string effect;
    std::shared_ptr<const Json> params;
    Path file;
};

/// Every call reads the folder afresh, so files that were edited by hand count at once.
class Presets {
public:
    static constexpr std::size_t maxNameBytes = 400;
    static constexpr std::size_t maxCount = 2000;

    explicit Presets(Path folder) : folder_(std::move(folder)) {}

    /// Sorted by name. A file that cannot be read is logged once, and left as it is.
    std::vector<SavedPreset> list();
    /// Throws what is wrong with the file that would hold `name`, if it is there and cannot be read.
    void explainMissing(const std::string& name) const;

    /// Replaces the preset of this name and effect, if there is one.
    void save(const std::string& name, const std::string& effect, const Json& params);
    static void remove(const SavedPreset& preset);

private:
    Path folder_;
    std::set<std::string> logged_;
};

/// The part of a file's name that stands for a preset's name, which can be any text.
std::string presetFileStem(std::string_view name);

} // namespace glow
