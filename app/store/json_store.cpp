#include "store/json_store.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "model/param_values.hpp"

#include <QString>

namespace glow {
namespace {

std::string fileStemFor(std::string_view name) {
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

} // namespace

JsonStore::JsonStore(Path folder, std::string kind, int format)
    : folder_(std::move(folder)), kind_(std::move(kind)), format_(format),
      renamesFile_(folder_ / ".renames.json", 1,
                   [this](const Json& stored) { renames_ = stored.value("renames", decltype(renames_)()); }) {
}

void JsonStore::read(const Path& file, const Take& take) const {
    auto stored = readStored(file, format_);
    try {
        if (stored) {
            const std::string name = textField(*stored, "name");
            stored->erase("name");
            stored->erase("format");
            take(file, name.empty() ? printable(file.stem().string()) : name, *stored);
        }
    } catch (const Failure& failure) {
        const bool located = std::string_view(failure.what()).starts_with(file.native());
        throw Failure::system((located ? "" : file.string() + ": ") + failure.what());
    }
}

bool JsonStore::refresh(const Take& take, const std::function<void(const Path&)>& drop) {
    renamesFile_.refresh();
    auto unseen = std::exchange(stamps_, {});
    bool changed = false;
    for (const Path& file : filesIn(folder_)) {
        if (fileType(file.native()) != "json") {
            continue;
        }
        const std::string& stamp = stamps_[file.native()] = fileStamp(file);
        if (const auto before = unseen.extract(file.native()); before && before.mapped() == stamp) {
            continue;
        }
        changed = true;
        drop(file);
        try {
            read(file, take);
        } catch (const Failure& failure) {
            logLine("skipped the " + kind_ + " " + failure.what());
        }
    }
    for (const auto& gone : unseen) {
        drop(gone.first);
    }
    return changed || !unseen.empty();
}

std::string JsonStore::versionOf(const Path& file) const { return shortHash(stamps_.at(file.native())); }

void JsonStore::explainMissing(const std::string& name, const Take& take) const {
    read(folder_ / (fileStemFor(name) + ".json"), take);
}

Path JsonStore::freeFileFor(const std::string& name) const {
    for (int number = 1;; ++number) {
        Path file =
            folder_ / (fileStemFor(name) + (number > 1 ? "." + std::to_string(number) : "") + ".json");
        if (!isOnDisk(file)) {
            return file;
        }
    }
}

void JsonStore::save(const Path& file, const std::string& name, Json content) const {
    if (trimmed(name).empty() || name.size() > maxNameBytes) {
        throw Failure::invalid("name takes text of 1 to 400 bytes that is not only spaces");
    }
    if (file.empty() && stamps_.size() >= maxCount) {
        throw Failure::limit("there are 2,000 " + kind_ + "s already; delete some first");
    }
    content["name"] = name;
    writeStored(file.empty() ? freeFileFor(name) : file, format_, std::move(content));
}

void JsonStore::rename(const Path& file, const std::string& scope, const std::string& from,
                       const std::string& to) {
    save(file, to, readStored(file, format_).value_or(Json::object()));
    renamesFile_.change([scope, from, to](Json& stored) {
        Json& names = stored["renames"][scope];
        for (Json& now : names) {
            now = now == from ? Json(to) : now;
        }
        names[looseName(from)] = to;
    });
    std::error_code ignored; // the name inside it is the one that counts
    std::filesystem::rename(file, freeFileFor(to), ignored);
}

std::string JsonStore::renamedTo(const std::string& scope, const std::string& name) const {
    const auto names = renames_.find(scope);
    if (names == renames_.end()) {
        return {};
    }
    const auto found = names->second.find(looseName(name));
    return found == names->second.end() ? "" : found->second;
}

void JsonStore::remove(const Path& file) {
    std::error_code error;
    if (!std::filesystem::remove(file, error)) {
        throw Failure::system("cannot delete " + file.string() + ": " + error.message());
    }
}

std::string looseName(const std::string& name) {
    return QString::fromStdString(name)
        .normalized(QString::NormalizationForm_KC)
        .simplified()
        .toCaseFolded()
        .toStdString();
}

} // namespace glow
