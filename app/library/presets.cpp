#include "library/presets.hpp"

#include "model/failure.hpp"
#include "model/json.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr int presetFormat = 1;

std::optional<SavedPreset> readPreset(const Path& file) {
    auto stored = readStored(file, presetFormat);
    if (!stored) {
        return std::nullopt;
    }
    Json& json = *stored;
    const Json params = json.contains("params") ? json["params"] : Json::object();
    const Json name = json.contains("name") ? json["name"] : Json(printable(file.stem().string()));
    if (!json["effect"].is_string() || !params.is_object() || !name.is_string()) {
        throw Failure::system(file.string() +
                              R"(: a preset needs text for "name" and "effect", and an object for "params")");
    }
    return SavedPreset{name, json["effect"], std::make_shared<const Json>(params), file};
}

} // namespace

std::string presetFileStem(std::string_view name) {
    std::string stem;
    while (!name.empty() && stem.size() < 120) {
        const char32_t point = takeCodePoint(name).value_or('_');
        const bool plain = (point >= 'a' && point <= 'z') || (point >= 'A' && point <= 'Z') ||
                           (point >= '0' && point <= '9') || (point >= 0xC0 && !isControl(point)) ||
                           (!stem.empty() && (point == ' ' || point == '-'));
        appendUtf8(stem, plain ? point : '_');
    }
    return stem;
}

std::vector<SavedPreset> Presets::list() {
    std::vector<SavedPreset> presets;
    for (const Path& file : filesIn(folder_)) {
        try {
            if (auto preset = fileType(file.string()) == "json" ? readPreset(file) : std::nullopt) {
                presets.push_back(std::move(*preset));
            }
        } catch (const Failure& failure) {
            if (logged_.insert(failure.what()).second) {
                logLine(std::string("skipped the preset ") + failure.what());
            }
        }
    }
    std::ranges::stable_sort(presets, {}, [](const SavedPreset& preset) { return lowerCase(preset.name); });
    return presets;
}

void Presets::explainMissing(const std::string& name) const {
    readPreset(folder_ / (presetFileStem(name) + ".json"));
}

void Presets::save(const std::string& name, const std::string& effect, const Json& params) {
    if (trimmed(name).empty() || name.size() > maxNameBytes) {
        throw Failure::invalid("name takes text of 1 to 400 bytes that is not only spaces");
    }
    const std::vector<SavedPreset> all = list();
    const auto same = std::ranges::find_if(
        all, [&](const auto& each) { return each.name == name && each.effect == effect; });
    if (same == all.end() && all.size() >= maxCount) {
        throw Failure::limit("there are 2,000 presets already; delete some first");
    }
    Path file = same != all.end() ? same->file : folder_ / (presetFileStem(name) + ".json");
    for (int number = 2; same == all.end() && !fileStamp(file).empty(); ++number) {
        file = folder_ / (presetFileStem(name) + "." + std::to_string(number) + ".json");
    }
    writeStored(file, presetFormat, {{"name", name}, {"effect", effect}, {"params", params}});
}

void Presets::remove(const SavedPreset& preset) {
    std::error_code error;
    if (!std::filesystem::remove(preset.file, error)) {
        throw Failure::system("cannot delete " + preset.file.string() + ": " + error.message());
    }
}

} // namespace glow
