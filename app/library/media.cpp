#include "library/media.hpp"

#include "library/folders.hpp"
#include "library/tokens.hpp"
#include "model/failure.hpp"
#include "model/text.hpp"

#include <QFile>

#include <algorithm>

namespace glow {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draftPrefix = ".upload-";

bool isMediaName(std::string_view name) {
    return !name.empty() && name.size() <= Media::maxNameBytes && !name.starts_with('.') &&
           trimmed(name) == name && name.find_first_of("/\\") == std::string_view::npos &&
           printable(name) == name;
}

bool sameContent(const Path& a, const Path& b) {
    std::error_code error;
    if (fs::file_size(a, error) != fs::file_size(b, error)) {
        return false;
    }
    QFile first(a);
    QFile second(b);
    bool same = first.open(QIODevice::ReadOnly) && second.open(QIODevice::ReadOnly);
    while (same && !first.atEnd()) {
        constexpr qint64 blockBytes = 256 * 1024;
        const QByteArray block = first.read(blockBytes);
        same = !block.isEmpty() && block == second.read(blockBytes);
    }
    return same;
}

} // namespace

void checkMediaName(std::string_view name) {
    if (!isMediaName(name)) {
        throw Failure::invalid(inQuotes(name) +
                               " is not a media id: that is a file's name of up to 200 bytes, with "
                               "no folder, control character or leading dot");
    }
}

std::vector<Media::Item> Media::list() const {
    std::vector<Item> items;
    for (const Path& file : filesIn(folder_)) {
        std::error_code error;
        if (isMediaName(file.filename().string())) {
            items.push_back({file.filename(), fs::file_size(file, error)});
        }
    }
    return items;
}

bool Media::has(const std::string& id) const {
    std::error_code error;
    return isMediaName(id) && fs::is_regular_file(folder_ / id, error);
}

FileRef Media::find(const std::string& id) const {
    checkMediaName(id);
    if (has(id)) {
        return {id, folder_ / id, true};
    }
    std::vector<std::string> ids;
    for (const Item& item : list()) {
        ids.push_back(item.id);
    }
    throw Failure::invalid(unknownName("media file", id, ids));
}

FileRef Media::findLocal(const std::string& pathOrId, const Path& base) const {
    const Path path = resolvePath(pathOrId, base);
    std::error_code error;
    if (fs::exists(path, error) && path.parent_path() != folder_) {
        return {printable(path.filename().string()), path, false};
    }
    const std::string id = path.parent_path() == folder_ ? path.filename().string() : pathOrId;
    if (has(id)) {
        return find(id);
    }
    throw Failure::refused("there is no file " + inQuotes(pathOrId));
}

void Media::remove(const std::string& id) const {
    std::error_code error;
    if (!fs::remove(find(id).path, error)) {
        throw Failure::system("cannot delete " + inQuotes(id) + ": " + error.message());
    }
}

Path Media::newDraft() const {
    std::error_code error;
    fs::create_directories(folder_, error);
    removeOldDrafts(folder_, draftPrefix);
    return folder_ / (std::string(draftPrefix) + newToken());
}

std::string Media::adopt(const Path& draft, const std::string& name, bool replace,
                         const std::string& oldSuffix) const {
    checkMediaName(name);
    std::error_code error;
    const Path wanted = folder_ / name;
    const Path& moving = replace ? wanted : draft; // the one that gets a number, if the two differ
    std::string numbered = name;
    if (fs::exists(wanted, error) && !sameContent(draft, wanted)) {
        int number = 1;
        do {
            const std::string ending =
                "-" + std::to_string(++number) + clipped(Path(name).extension().string(), 20);
            numbered =
                clipped(Path(name).stem().string(), maxNameBytes - 40) + ending + (replace ? oldSuffix : "");
        } while (fs::exists(folder_ / numbered, error) && !sameContent(moving, folder_ / numbered));
        if (replace) {
            fs::rename(wanted, folder_ / numbered, error);
            logLine("an upload replaces the media file " + inQuotes(name) + "; the old one is now " +
                    inQuotes(numbered));
        }
    }
    const std::string& id = replace ? name : numbered;
    if (!error) {
        fs::rename(draft, folder_ / id, error);
    }
    if (error) {
        throw Failure::system("cannot save " + inQuotes(id) + ": " + error.message());
    }
    return id;
}

} // namespace glow
