#include "library/shelf.hpp"

#include "model/failure.hpp"
#include "model/json.hpp"
#include "model/json_fields.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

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

void Shelf::read(const Path& file, const Take& take) const {
    auto stored = readStored(file, format_);
    try {
        if (stored) {
            const std::string name = textField(*stored, "name");
            stored->erase("name");
            stored->erase("format");
            take(file, name.empty() ? printable(file.stem().string()) : name, *stored);
        }
    } catch (const Failure& failure) {
        throw Failure::system(file.string() + ": " + failure.what());
    }
}

void Shelf::each(const Take& take) {
    for (const Path& file : filesIn(folder_)) {
        try {
            if (fileType(file.string()) == "json") {
                read(file, take);
            }
        } catch (const Failure& failure) {
            if (logged_.insert(failure.what()).second) {
                logLine("skipped the " + kind_ + " " + failure.what());
            }
        }
    }
}

void Shelf::explainMissing(const std::string& name, const Take& take) const {
    read(folder_ / (fileStemFor(name) + ".json"), take);
}

void Shelf::save(Path file, const std::string& name, Json content) const {
    if (trimmed(name).empty() || name.size() > maxNameBytes) {
        throw Failure::invalid("name takes text of 1 to 400 bytes that is not only spaces");
    }
    if (file.empty() && filesIn(folder_).size() >= maxCount) {
        throw Failure::limit("there are 2,000 " + kind_ + "s already; delete some first");
    }
    for (int number = 1; file.empty(); ++number) {
        const Path free =
            folder_ / (fileStemFor(name) + (number > 1 ? "." + std::to_string(number) : "") + ".json");
        file = fileStamp(free).empty() ? free : Path();
    }
    content["name"] = name;
    writeStored(file, format_, std::move(content));
}

void Shelf::remove(const Path& file) {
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
