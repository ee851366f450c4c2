#include "control/named_effect.hpp"

#include "library/folders.hpp"
#include "model/descriptor_json.hpp"
#include "model/json.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {

Json effectToJson(const Catalog& catalog, const Effect& effect) {
    Json json = descriptorToJson(effect.descriptor);
    const std::string obstacle = catalog.obstacle(effect);
    json["available"] = obstacle.empty();
    json["set_aside"] = catalog.isSetAside(effect);
    json["build"] = std::to_string(std::hash<std::string>()(effect.plugin->stamp));
    if (!obstacle.empty()) {
        json["reason"] = obstacle;
    }
    return json;
}

bool namesPlugin(const std::string& effect) { return fileType(effect) == "so"; }

Show::Selection namedEffect(const Catalog& catalog, const Media& media, const Rooted& name) {
    if (namesPlugin(name.text)) {
        return {catalog.effectsIn(resolvePath(name.text, name.base)).front()};
    }
    if (name.text.find_first_of("./") == std::string::npos) {
        return {catalog.get(name.text)};
    }
    const FileRef file = media.findLocal(name.text, name.base);
    std::vector<std::string> types{"so"};
    for (const EffectPtr& effect : catalog.effects()) {
        const Param* opened = effect->descriptor.findParam(effect->descriptor.opens);
        if (opened != nullptr && std::ranges::count(opened->fileTypes, fileType(file.name)) > 0) {
            return {effect, {{opened->id, file}}};
        }
        if (opened != nullptr) {
            types.insert(types.end(), opened->fileTypes.begin(), opened->fileTypes.end());
        }
    }
    throw Failure::invalid("no effect opens " + inQuotes(name.text) + "; the types that open are " +
                           joined(types));
}

} // namespace glow
