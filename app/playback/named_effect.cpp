#include "playback/named_effect.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "model/param_values.hpp"
#include "store/folders.hpp"

#include <algorithm>

namespace glow {
namespace {

/// By its path, or else by its name alone, as one of those that are installed or uploaded.
EffectPtr effectOfFile(const EffectRegistry& effects, const SettingText& name) {
    const Path path = resolvePath(name.text, name.base);
    if (const std::vector<EffectPtr> offered = effects.offeredBy(path); !offered.empty()) {
        return offered.front();
    }
    if (isOnDisk(path)) {
        throw Failure::refused(inQuotes(name.text) +
                               " is not among the effects; to add it, run `idleglow install` on it");
    }
    for (const EffectPtr& effect : effects.effects()) {
        if (effect->plugin->path.filename() == name.text) {
            return effect;
        }
    }
    throw Failure::refused("there is no file " + inQuotes(name.text));
}

} // namespace

bool namesPlugin(const std::string& effect) { return fileType(effect) == "so"; }

bool namesFile(const std::string& effect) { return effect.find_first_of("./") != std::string::npos; }

Selection namedEffect(const EffectRegistry& effects, const Media& media, const SettingText& name) {
    if (namesPlugin(name.text)) {
        return {effects.effectsIn(resolvePath(name.text, name.base)).front()};
    }
    std::error_code ignored;
    const bool namesFolder =
        !effects.find(name.text) &&
        (std::filesystem::is_directory(resolvePath(name.text, name.base), ignored) || media.has(name.text));
    if (!namesFile(name.text) && !namesFolder) {
        return {effects.get(name.text)};
    }
    if (std::ranges::count(effects.effectFileTypes().fileTypes, fileType(name.text)) > 0) {
        return {effectOfFile(effects, name)};
    }
    return effectOpening(effects, media.findLocal(name.text, name.base));
}

Selection effectOpening(const EffectRegistry& effects, const FileRef& file) {
    std::vector<std::string> types = effects.effectFileTypes().fileTypes;
    types.insert(types.begin(), "so");
    // An installed effect that opens a type of file keeps it, when a built-in one comes to open it too.
    std::vector<EffectPtr> candidates = effects.effects();
    std::ranges::stable_partition(
        candidates, [](const EffectPtr& each) { return !each->descriptor.id.starts_with(builtInPrefix); });
    for (const EffectPtr& effect : candidates) {
        if (effect->descriptor.canOpen(file.name, file.folder)) {
            return {effect, {{effect->descriptor.opens, file}}};
        }
        const Param* opened = effect->descriptor.findParam(effect->descriptor.opens);
        if (opened != nullptr && !opened->slides) {
            types.insert(types.end(), opened->fileTypes.begin(), opened->fileTypes.end());
        }
    }
    throw Failure::invalid("no effect opens " + inQuotes(file.name) + "; the types that open are " +
                           joined(types));
}

} // namespace glow
