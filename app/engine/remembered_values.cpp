#include "engine/remembered_values.hpp"

#include "base/files.hpp"
#include "model/param_values.hpp"

namespace glow {

Values RememberedValues::valuesFor(const Descriptor& effect) {
    needed.notify(effect);
    const auto found = values.find(effect.id);
    Values usable = found == values.end() ? Values() : valuesThatFit(effect, found->second);
    std::erase_if(usable, [](const auto& entry) {
        const auto* file = std::get_if<FileRef>(&entry.second);
        return file != nullptr && !isOnDisk(file->path);
    });
    return usable;
}

void RememberedValues::update(const Descriptor& effect, const Values& changed) {
    Values& kept = values[effect.id];
    for (const auto& [id, value] : changed) {
        if (const Param& param = effect.param(id);
            param.type == ParamType::trigger || value == param.initial) {
            kept.erase(id);
        } else {
            kept[id] = value;
        }
    }
}

void RememberedValues::updateFollows(const std::string& effect, const Follows& before, const Follows& now) {
    Follows& kept = follows[effect];
    std::erase_if(
        kept, [&](const auto& entry) { return before.contains(entry.first) && !now.contains(entry.first); });
    for (const auto& [id, follow] : now) {
        if (!before.contains(id) || before.at(id) != follow) {
            kept[id] = follow;
        }
    }
}

} // namespace glow
