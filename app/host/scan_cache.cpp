#include "host/scan_cache.hpp"

#include "model/descriptor_json.hpp"
#include "model/failure.hpp"
#include "model/json.hpp"

namespace glow {
namespace {

constexpr int scanCacheFormat = 1;

} // namespace

Path ScanCache::fileFor(const Path& plugin) const {
    return folder_ / (std::to_string(std::hash<std::string>()(plugin.string())) + ".json");
}

std::optional<std::vector<Descriptor>> ScanCache::find(const Path& plugin, const std::string& stamp) const {
    try {
        const auto stored = readStored(fileFor(plugin), scanCacheFormat);
        if (!stored || stored->at("stamp") != stamp || stored->at("version") != version_) {
            return std::nullopt;
        }
        std::vector<Descriptor> effects;
        for (const Json& effect : stored->at("effects")) {
            effects.push_back(descriptorFromJson(effect));
        }
        return effects;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void ScanCache::store(const Path& plugin, const std::string& stamp,
                      const std::vector<Descriptor>& effects) const {
    Json stored{{"plugin", plugin.string()}, {"stamp", stamp}, {"version", version_}};
    for (const Descriptor& effect : effects) {
        stored["effects"].push_back(descriptorToJson(effect));
    }
    try {
        writeStored(fileFor(plugin), scanCacheFormat, stored);
    } catch (const Failure&) {
        return; // a read-only home folder only makes the next start slower
    }
}

} // namespace glow
