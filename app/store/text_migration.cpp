#include "store/text_migration.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "model/param_values.hpp"

#include <idleglow/cpp/text.hpp>

#include <fstream>
#include <set>

namespace glow {
namespace {

constexpr std::size_t maxMigratedBytes = 300'000'000;

std::string withStrayBytesAsWindows1252(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::string first(1, bytes.front());
        if (const auto point = takeCodePoint(bytes)) {
            appendUtf8(text, *point);
        } else {
            text += idleglow::toUtf8(first, "CP1252");
        }
    }
    return text;
}

/// Nothing if it can stay as it is.
std::optional<std::string> convertedText(const Path& file) {
    const std::string type = fileType(file.native());
    // The bytes of a model's names were never decoded, and are the names of its companions.
    const bool isModel = std::set<std::string>{"obj", "mtl", "stl", "ply", "gltf"}.contains(type);
    if (!isModel &&
        !std::set<std::string>{"json", "fs", "vs", "frag", "vert", "glsl", "isf"}.contains(type)) {
        return std::nullopt;
    }
    std::string start(8, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    for (const auto& [zero, encoding] : {std::pair(1U, "UTF-16LE"), {0U, "UTF-16BE"}}) {
        bool matches = true;
        for (std::size_t at = 0; at < start.size(); ++at) {
            matches = matches && (start[at] == '\0') == (at % 2 == zero);
        }
        if (matches) {
            return idleglow::toUtf8(readFile(file, maxMigratedBytes).value_or(""), encoding);
        }
    }
    if (isModel || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        return std::nullopt;
    }
    const std::string bytes = readFile(file, maxMigratedBytes).value_or("");
    return isUtf8(bytes) ? std::nullopt : std::optional(withStrayBytesAsWindows1252(bytes));
}

/// Returns whether it is done.
bool migrateFile(const Path& file, const Path& original) {
    try {
        if (const auto text = convertedText(file)) {
            if (!isOnDisk(original)) {
                replaceFile(original, readFile(file, maxMigratedBytes).value_or(""));
            }
            replaceFile(file, *text);
            logLine("converted " + file.string() + " to UTF-8; the original is " + original.string());
        }
        return true;
    } catch (const std::runtime_error& error) {
        logLine("cannot convert " + file.string() + " to UTF-8: " + error.what());
        return false;
    }
}

} // namespace

void migrateTextFiles(const Path& dataFolder) {
    namespace fs = std::filesystem;
    const Path marker = dataFolder / ".text-is-utf8";
    if (!isOnDisk(dataFolder) || isOnDisk(marker)) {
        return;
    }
    std::vector<Path> files;
    for (const char* folder : {"presets", "playlists", "shaders", "media"}) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(dataFolder / folder, error);
             !error && entry != fs::end(entry); entry.increment(error)) {
            if (std::error_code ignored; entry->is_regular_file(ignored)) {
                files.push_back(entry->path());
            }
        }
    }
    bool done = true;
    for (const Path& file : files) {
        done = migrateFile(file, dataFolder / "originals" / file.lexically_relative(dataFolder)) && done;
    }
    if (done) {
        const std::ofstream created(marker); // in a folder that cannot be written, looking again does no harm
    }
}

} // namespace glow
