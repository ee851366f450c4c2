#include "host/last_good_file.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"

#include <QCryptographicHash>

namespace glow {
namespace {

constexpr int lastGoodFormat = 1;
constexpr const char* partsName = "parts.json";

} // namespace

LastGoodFile::LastGoodFile(const Path& folder, const Path& file) {
    if (!folder.empty()) {
        folder_ =
            folder /
            QCryptographicHash::hash(file.c_str(), QCryptographicHash::Sha256).toHex().left(16).toStdString();
    }
}

bool LastGoodFile::exists() const { return !folder_.empty() && isOnDisk(folder_ / partsName); }

EffectSource::Parts LastGoodFile::read() const {
    EffectSource::Parts parts;
    try {
        const auto stored = exists() ? readStored(folder_ / partsName, lastGoodFormat) : std::nullopt;
        for (const Json& part : stored ? stored->at("parts") : Json::array()) {
            const std::string refusal = part.at("refusal");
            const Path copy = refusal.empty() ? folder_ / std::to_string(parts.size()) : Path();
            parts[part.at("name")] = {.file = copy, .stamp = fileStamp(copy), .refusal = refusal};
        }
    } catch (const std::exception& error) {
        logLine(error.what());
        parts.clear();
    }
    return parts;
}

void LastGoodFile::keep(EffectSource& version) const {
    if (folder_.empty() || exists()) {
        return;
    }
    try {
        Json parts = Json::array();
        for (const auto& [name, part] : version.parts()) {
            if (!part.file.empty()) {
                replaceFile(folder_ / std::to_string(parts.size()), version.bytes(name));
            }
            parts.push_back({{"name", name}, {"refusal", part.refusal}});
        }
        writeStored(folder_ / partsName, lastGoodFormat, {{"parts", parts}});
    } catch (const Failure& failure) {
        logLine("the last good version of " + version.name() +
                " will not outlast a restart: " + failure.what());
    }
}

void LastGoodFile::remove() const {
    std::error_code ignored;
    if (!folder_.empty()) {
        std::filesystem::remove_all(folder_, ignored);
    }
}

} // namespace glow
