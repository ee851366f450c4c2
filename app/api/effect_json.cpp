#include "api/effect_json.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "model/descriptor_json.hpp"

namespace glow {

Json effectToJson(const Catalog& catalog, const Effect& effect, bool brief) {
    const Descriptor& declared = effect.descriptor;
    Json json = brief ? Json{{"id", declared.id},
                             {"name", declared.name},
                             {"description", declared.description},
                             {"role", nameOf(declared.role)},
                             {"tags", declared.tags}}
                      : descriptorToJson(declared);
    const std::string reason = catalog.unavailableReason(effect);
    json["available"] = reason.empty();
    json["set_aside"] = catalog.isSetAside(effect);
    json["build"] = shortHash(effect.plugin->stamp);
    if (!reason.empty()) {
        json["reason"] = reason;
    }
    if (const auto& source = effect.plugin->source) {
        json["file"] = source->name();
        json["media"] = catalog.isMedia(effect);
    }
    if (const std::string error = catalog.error(effect); !error.empty()) {
        json["error"] = error;
    }
    return json;
}

} // namespace glow
