// The looks that the user has saved.
#pragma once

#include "library/shelf.hpp"
#include "model/follow.hpp"

namespace glow {

struct SavedPreset {
    std::string name;
    std::string effect;
    std::shared_ptr<const Json> params;
    std::shared_ptr<const Json> follows;
    Path file;
};

class Presets {
public:
    explicit Presets(Path folder);

    /// Sorted by name.
    std::vector<SavedPreset> list();
    /// Throws what is wrong with the file that would hold `name`, if it is there and cannot be read.
    void explainMissing(const std::string& name) const;

    /// Replaces the preset of this name and effect, if there is one.
    void save(const std::string& name, const std::string& effect, const Json& params,
              const Follows& follows = {});

private:
    Shelf shelf_;
};

} // namespace glow
