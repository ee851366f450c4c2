#include "api/album_commands.hpp"

#include "base/text.hpp"
#include "host/folder_tree.hpp"
#include "model/param_values.hpp"

#include <idleglow/media.h>

#include <QScopeGuard>

namespace glow {

namespace {

std::vector<std::string> slideTypes() { return splitAt(IG_PICTURE_TYPES "," IG_VIDEO_TYPES, ','); }

Json filesOfAlbum(const Media& album) {
    std::vector<Media::Item> items = album.list();
    std::ranges::sort(items, comesBefore, &Media::Item::id);
    Json list = Json::array();
    for (const Media::Item& item : items) {
        list.push_back(item.id);
    }
    return list;
}

Json addToAlbum(const Media& media, const Call& call) {
    const Path batch = media.batchFolder(call.text("batch"));
    const auto removal = qScopeGuard([&] {
        std::error_code ignored;
        std::filesystem::remove_all(batch, ignored);
    });
    const Media album = media.album(call.text("id"));
    const std::vector<Path> files = filesIn(batch);
    if (files.empty()) {
        throw Failure::invalid("that batch has no files; a batch lasts an hour");
    }
    for (const Path& file : files) {
        if (std::ranges::count(slideTypes(), fileType(file.native())) == 0) {
            throw Failure::refused(inQuotes(file.filename().string()) + " is not a picture or a video");
        }
    }
    Json names = Json::array();
    for (const Path& file : files) {
        names.push_back(album.adopt(file, file.filename(), Media::Clash::numberTheNew));
    }
    return {{"ids", names}, {"warnings", Json::array()}};
}

} // namespace

void addAlbumCommands(CommandTable& table, const AppContext& app) {
    const Argument id = Argument::text("id", "The album's media id.");
    const auto changing = [&table](const std::function<Json(const Call&)>& change) {
        return atOnce([&table, change](const Call& call) {
            Json result = change(call);
            table.events.notify("media.changed");
            return result;
        });
    };
    table.add({"album.add",
               Role::owner,
               "Puts the files that were uploaded with one `X-Batch` in an album, which it makes if need be. "
               "`media.delete` deletes an album.",
               {id, Argument::text("batch", "That header's value.", 64)},
               {"AddedMedia", "The ids are their names in the album."},
               changing([&app](const Call& call) { return addToAlbum(app.media, call); })});
    table.add({"album.list",
               Role::owner,
               "Lists the files of an album.",
               {id},
               {"string[]"},
               atOnce([&app](const Call& call) {
                   return filesOfAlbum(app.media.album(app.media.find(call.text("id")).name));
               }),
               alsoBroker});
    table.add({"album.remove",
               Role::owner,
               "Deletes one file of an album.",
               {id, Argument::text("file", "Its name.")},
               {"string[]"},
               changing([&app](const Call& call) {
                   const Media album = app.media.album(call.text("id"));
                   if (album.find(call.text("file")).folder) {
                       throw Failure::refused(inQuotes(call.text("file")) +
                                              " is a folder; delete it on the show's machine");
                   }
                   album.remove(call.text("file"));
                   return filesOfAlbum(album);
               }),
               alsoBroker});
}

void refuseIfMoreThanAlbum(const Path& item) {
    std::error_code error;
    if (std::filesystem::is_symlink(item, error)) {
        return; // only the link is deleted
    }
    for (const auto& entry : std::filesystem::directory_iterator(item, error)) {
        const std::string name = entry.path().filename();
        const bool ofFileManager =
            name == ".DS_Store" || name.starts_with("._") || name == ".directory" || name == "Thumbs.db";
        if (ofFileManager && !entry.is_directory(error)) {
            continue;
        }
        const bool hidden = name.starts_with('.');
        if (hidden || entry.is_directory(error) || std::ranges::count(slideTypes(), fileType(name)) == 0) {
            throw Failure::refused(inQuotes(item.filename().string()) + " also holds " + inQuotes(name) +
                                   (hidden ? ", which is hidden" : ", which is not a picture or a clip") +
                                   "; delete it on the show's machine");
        }
    }
}

Json albumToJson(const Path& album) {
    return {{"id", album.filename()},
            {"bytes", 0},
            {"kind", "album"},
            {"companions", Json::array()},
            {"count", FolderTree().files(album, slideTypes()).size()}};
}

} // namespace glow
