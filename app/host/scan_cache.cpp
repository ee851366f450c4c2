#include "host/scan_cache.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "model/descriptor_json.hpp"

#include <QCoreApplication>

#include <ctime>
#include <fstream>

namespace glow {
namespace {

constexpr int scanCacheFormat = 2;
constexpr std::time_t problemLifeSeconds = 600;

/// As replaceFile(), but without waiting for the disk, which hundreds of shaders would do in turn.
void replaceLoosely(const Path& file, const std::string& content) {
    std::error_code error; // a read-only home folder only makes the next start slower
    std::filesystem::create_directories(file.parent_path(), error);
    const Path draft = file.native() + "." + std::to_string(QCoreApplication::applicationPid());
    std::ofstream(draft) << content;
    std::filesystem::rename(draft, file, error);
}

} // namespace

Path ScanCache::fileFor(const Path& file) const { return folder_ / (shortHash(file.string()) + ".json"); }

std::optional<ScanCache::Entry> ScanCache::find(const Path& file, const std::string& stamp) const {
    try {
        const auto stored = readStored(fileFor(file), scanCacheFormat);
        if (!stored || stored->at("stamp") != stamp || stored->at("version") != version_) {
            return std::nullopt;
        }
        Entry entry{{{}, stored->at("problem"), {stored->at("file_types"), stored->at("companion_types")}}};
        const std::time_t age = std::time(nullptr) - stored->at("time").get<std::time_t>();
        if (!entry.result.problem.empty() && std::abs(age) > problemLifeSeconds) {
            return std::nullopt;
        }
        for (const Json& effect : stored->at("effects")) {
            entry.result.effects.push_back(descriptorFromJson(effect));
        }
        for (const Json& part : stored->at("parts")) {
            entry.parts[part.at("name")] = {part.at("file").get<std::string>(), part.at("stamp"),
                                            part.at("refusal")};
        }
        return entry;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void ScanCache::store(const Path& file, const std::string& stamp, const ScanResult& result,
                      const EffectSource::Parts& parts) const {
    Json stored{{"format", scanCacheFormat},
                {"file", file.string()},
                {"stamp", stamp},
                {"version", version_},
                {"time", std::time(nullptr)},
                {"problem", result.problem},
                {"file_types", result.reads.fileTypes},
                {"companion_types", result.reads.companionTypes},
                {"effects", Json::array()},
                {"parts", Json::array()}};
    for (const Descriptor& effect : result.effects) {
        stored["effects"].push_back(descriptorToJson(effect));
    }
    for (const auto& [name, part] : parts) {
        stored["parts"].push_back(
            {{"name", name}, {"file", part.file.string()}, {"stamp", part.stamp}, {"refusal", part.refusal}});
    }
    replaceLoosely(fileFor(file), dumpJson(stored));
}

void ScanCache::forget(const Path& file) const {
    std::error_code ignored;
    std::filesystem::remove(fileFor(file), ignored);
}

} // namespace glow
