#include "library/presets.hpp"

#include "model/failure.hpp"
#include "model/json.hpp"
#include "model/json_fields.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr int presetFormat = 1;

SavedPreset readPreset(const Path& file, const std::string& name, const Json& content) {
    const auto object = [&](const char* field) {
        const Json& value = fieldOf(content, field);
        if (!value.is_null() && !value.is_object()) {
            throw Failure::invalid(std::string(field) + " takes an object, by parameter id");
        }
        return std::make_shared<const Json>(value.is_null() ? Json::object() : value);
    };
    if (textField(content, "effect").empty()) {
        throw Failure::invalid(R"(a preset needs an effect's id for "effect")");
    }
    return {name, textField(content, "effect"), object("params"), object("follows"), file};
}

} // namespace

Presets::Presets(Path folder) : shelf_(std::move(folder), "preset", presetFormat) {}

std::vector<SavedPreset> Presets::list() {
    std::vector<SavedPreset> presets;
    shelf_.each([&](const Path& file, const std::string& name, const Json& content) {
        presets.push_back(readPreset(file, name, content));
    });
    std::ranges::stable_sort(presets, {}, [](const SavedPreset& preset) { return lowerCase(preset.name); });
    return presets;
}

void Presets::explainMissing(const std::string& name) const { shelf_.explainMissing(name, readPreset); }

void Presets::save(const std::string& name, const std::string& effect, const Json& params,
                   const Follows& follows) {
    const std::vector<SavedPreset> all = list();
    const auto same = std::ranges::find_if(
        all, [&](const auto& each) { return each.name == name && each.effect == effect; });
    Json content{{"effect", effect}, {"params", params}};
    if (!follows.empty()) {
        content["follows"] = followsToJson(follows);
    }
    shelf_.save(same == all.end() ? Path() : same->file, name, content);
}

} // namespace glow
