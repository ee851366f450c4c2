#include "api/media_commands.hpp"

#include "api/album_commands.hpp"
#include "api/reference_commands.hpp"
#include "api/show_commands.hpp"
#include "base/text.hpp"
#include "model/param_values.hpp"
#include "store/companions.hpp"

#include <QFile>

#include <algorithm>
#include <idleglow/media.h>

namespace glow {
namespace {

constexpr qint64 maxPreviewBytes = qint64{6} << 20;
constexpr qint64 soundPreviewBytes = qint64{2} << 20;

std::string versionOfFile(const Path& file) {
    const std::string stamp = fileStamp(file);
    return stamp.empty() ? "" : shortHash(stamp);
}

bool isVertexShaderOf(const Path& shader, const Path& file, const MediaKinds& kinds) {
    return kinds.of(shader).isShader() && shader.stem() == file.stem() && !kinds.of(file).usable();
}

} // namespace

MediaCommands::MediaCommands(CommandTable& table, const AppContext& app, const References& references,
                             PictureCommands& pictures)
    : table_(table), app_(app), references_(references), pictures_(pictures) {
    const Argument id = Argument::text("id", "A media id.");
    table.add({"effects.types",
               Role::owner,
               "Says which types of file can be uploaded.",
               {},
               {"FileTypes"},
               atOnce([this](const Call&) { return types(); }),
               alsoBroker});
    table.add({"media.list",
               Role::owner,
               "Lists the media library.",
               {},
               {"MediaItem[]"},
               atOnce([this](const Call&) { return list(); }),
               alsoBroker});
    table.add(
        {"media.add",
         Role::owner,
         "Checks the files that were uploaded with one `X-Batch`, and adds all of them or none. A model or a "
         "shader is one item with its companions.",
         {Argument::text("batch", "That header's value.", 64),
          Argument::text("into", "The id of an item, if the files are more companions for it.").optional(),
          Argument::text("effect", "The effect that is to check them.").optional(),
          Argument::text("param", "With that, its file parameter.").optional()},
         {"AddedMedia", "A shader is among the effects by then."},
         [this](const Call& call) { add(call); }});
    table.add({"media.preview",
               Role::owner,
               "Gives a picture of an item, or the start of a sound.",
               {id, Argument::text("file", "One of an album's files, in place of its first.").optional()},
               {"MediaPreview"},
               [this](const Call& call) { preview(call); }});
    table.add({"media.read",
               Role::owner,
               "Gives up to a megabyte of an item's file.",
               {id, Argument::integer("offset", "In bytes; 0 by default.", 0, 0x1p50).optional()},
               {"MediaPart"},
               [this](const Call& call) { read(call); }});
    addAlbumCommands(table, app);
    table.add({"media.delete",
               Role::owner,
               "Deletes an item, with its companions and its old copies.",
               {id, forVersionArgument()},
               {"MediaItem[]"},
               atOnce([this](const Call& call) {
                   remove(call);
                   return list();
               }),
               alsoBroker});
}

void MediaCommands::announce() { table_.events.notify("media.changed"); }

Json MediaCommands::types() const {
    const wire::Reads read = app_.catalog.effectFileTypes();
    std::set<std::string> items;
    std::set<std::string> all;
    std::set<std::string> sounds;
    const MediaKinds kinds(app_.catalog);
    for (const auto& [type, kind] : kinds.byType()) {
        all.insert(type);
        all.insert(kind.companionTypes.begin(), kind.companionTypes.end());
        if (!kind.companionTypes.empty() || kind.isShader()) {
            items.insert(type);
        }
        if (kind.name == "sound") {
            sounds.insert(type);
        }
    }
    return {{"file_types", read.fileTypes},
            {"companion_types", read.companionTypes},
            {"item_types", items},
            {"media_types", all},
            {"sound_types", sounds},
            {"picture_types", splitAt(IG_PICTURE_TYPES, ',')},
            {"video_types", splitAt(IG_VIDEO_TYPES, ',')}};
}

const std::vector<Path>& MediaCommands::borrowedBy(const Path& file, const std::vector<Path>& library,
                                                   const MediaKinds& kinds) {
    auto& [stamps, borrowed] = borrowed_[file];
    const std::string now =
        fileStamp(file) + fileStamp(file.parent_path()) + fileStamp(companionFolderOf(file));
    if (std::exchange(stamps, now) == now) {
        return borrowed;
    }
    borrowed.clear();
    if (kinds.of(file).isShader()) { // whose files are known without a search
        for (const EffectPtr& effect : app_.catalog.offeredBy(file)) {
            borrowed = effect->plugin->source->companions();
        }
        stamps.clear();
    } else if (!kinds.of(file).companionTypes.empty()) {
        std::vector<Path> candidates = app_.media.companionsOf(file.filename());
        candidates.insert(candidates.end(), library.begin(), library.end());
        borrowed = companionsAmong(file, candidates, kinds);
    }
    std::erase_if(borrowed, [&](const Path& each) {
        return each.parent_path().parent_path().filename() ==
               companionFolderOf(file).parent_path().filename();
    });
    return borrowed;
}

void MediaCommands::protectBorrowers(const Path& file, const MediaKinds& kinds) {
    const std::vector<Path> library = filesIn(file.parent_path());
    for (const Path& item : library) {
        const std::vector<Path>& borrowed = borrowedBy(item, library, kinds);
        if (std::ranges::count(borrowed, file.filename(), &Path::filename) > 0 &&
            !isVertexShaderOf(item, file, kinds)) {
            app_.media.claim(item.filename(), {file});
        }
    }
}

std::string MediaCommands::addAlone(const Path& draft, const std::string& name, bool replace) {
    const MediaKinds kinds(app_.catalog);
    const Path wanted = draft.parent_path() / name;
    const bool shader = kinds.of(wanted).isShader();
    const std::vector<Path> library = filesIn(draft.parent_path());
    std::vector<Path> companions;
    if (shader) {
        // Companions that were uploaded again just before it replace its own.
        companions = app_.media.companionsOf(name);
        std::erase_if(companions, [&](const Path& own) {
            std::error_code ignored;
            return !replace ||
                   std::filesystem::last_write_time(draft.parent_path() / own.filename(), ignored) >
                       std::filesystem::last_write_time(wanted, ignored);
        });
    } else if (!kinds.of(wanted).companionTypes.empty()) { // its companions came before it
        companions = library;
        std::erase_if(companions, [&](const Path& each) {
            return std::ranges::count(kinds.of(wanted).companionTypes, fileType(each.native())) == 0;
        });
        companions = filesNamedBy(draft, companions);
    } else if (replace && app_.media.has(name)) {
        protectBorrowers(wanted, kinds);
    }
    for (const Path& item : library) {
        if (std::error_code ignored; replace && isVertexShaderOf(item, wanted, kinds)) {
            std::filesystem::remove(companionFolderOf(item) / name, ignored);
        }
    }
    using enum Media::Clash;
    std::string id = app_.media.adopt(draft, name,
                                      !replace ? numberTheNew
                                      : shader ? retireTheOld
                                               : numberTheOld,
                                      companions);
    announce();
    return id;
}

void MediaCommands::add(const Call& call) {
    const std::string name = call.text("batch");
    MediaKinds kinds(app_.catalog);
    if (call.has("effect")) {
        kinds.prefer(app_.catalog.get(call.text("effect")), call.text("param"));
    }
    const auto [batch, isNew] =
        batches_.try_emplace(name, app_, std::move(kinds), app_.media.batchFolder(name));
    if (!isNew) {
        throw Failure::invalid("that batch is being checked already");
    }
    const Done done = [this, call, name](const Outcome& outcome) {
        const auto ended = batches_.extract(name);
        if (outcome) {
            call.answer({}, outcome);
            return;
        }
        app_.catalog.rescan(
            [this, call, result = Json{{"ids", ended.mapped().ids}, {"warnings", ended.mapped().warnings}}] {
                announce();
                call.answer(result, {});
            });
    };
    try {
        batch->second.add(call.text("into"), done);
    } catch (const Failure& failure) {
        done(failure);
    }
}

void MediaCommands::remove(const Call& call) {
    const std::string id = call.text("id");
    refuseIfOtherVersion(call, inQuotes(id),
                         app_.media.has(id) ? versionOfFile(app_.media.find(id).path) : "");
    const Path file = app_.media.find(id).path;
    refuseIfMoreThanAlbum(file);
    const MediaKinds kinds(app_.catalog);
    protectBorrowers(file, kinds);
    app_.media.remove(id);
    const std::vector<Path> library = filesIn(file.parent_path());
    const bool nameIsFree = std::ranges::none_of(
        library, [&](const Path& each) { return each.stem() == file.stem() && kinds.of(each).isShader(); });
    for (const Path& each : library) {
        if (nameIsFree && isVertexShaderOf(file, each, kinds) &&
            std::ranges::count(kinds.of(file).companionTypes, fileType(each.native())) > 0) {
            app_.media.remove(each.filename());
        }
    }
    borrowed_.erase(file);
    announce();
}

Json MediaCommands::list() {
    const MediaKinds kinds(app_.catalog);
    References::Index users = references_.index();
    const std::vector<Media::Item> items = app_.media.list();
    std::vector<Path> library;
    std::ranges::transform(items, std::back_inserter(library), &Media::Item::file);
    for (const Path& file : library) {
        for (const Path& each : borrowedBy(file, library, kinds)) {
            users[{"media", each.filename()}].insert({"media", file.filename()});
        }
    }
    Json list = Json::array();
    for (const auto& [id, bytes, file] : items) {
        Json entry{{"id", id},
                   {"bytes", bytes},
                   {"kind", kinds.of(file).name},
                   {"version", versionOfFile(file)},
                   {"companions", Json::array()}};
        for (const Path& each : app_.media.companionsOf(id)) {
            entry["companions"].push_back(printable(each.filename().native()));
        }
        References::Key key{"media", id};
        for (const EffectPtr& effect : app_.catalog.offeredBy(file)) {
            entry["effect"] = effect->descriptor.id;
            key = {"effect", effect->descriptor.id};
        }
        entry["used_by"] = usersToJson(users[key]);
        list.push_back(std::move(entry));
    }
    for (const Path& album : app_.media.albums()) {
        list.emplace_back(albumToJson(album))
            .update({{"version", versionOfFile(album)},
                     {"used_by", usersToJson(users[{"media", album.filename()}])}});
    }
    return list;
}

void MediaCommands::read(const Call& call) {
    const FileRef file = app_.media.find(call.text("id"));
    const auto source = std::make_shared<QFile>(QString::fromStdString(file.path));
    if (!source->open(QIODevice::ReadOnly)) {
        throw Failure::refused("cannot read " + inQuotes(file.name) + ": " +
                               source->errorString().toStdString());
    }
    pictures_.encodeInBackground(
        call,
        [source, offset = static_cast<qint64>(call.number("offset"))] {
            return source->seek(offset) ? source->read(qint64{1} << 20).toStdString() : "";
        },
        [call, size = source->size()](const std::string& data) {
            call.answer({{"bytes", size}, {"data", data}}, {});
        });
}

void MediaCommands::preview(const Call& call) {
    FileRef file = app_.media.find(call.text("id"));
    if (file.folder) {
        const Media album = app_.media.album(file.name);
        const std::vector<Media::Item> items = album.list();
        file = album.find(call.has("file") || items.empty() ? call.text("file") : items.front().id);
    }
    const MediaKind kind = MediaKinds(app_.catalog).of(file.path);
    const auto answerAs = [&call](const std::string& type) {
        return [call, type](const std::string& data) { call.answer({{"type", type}, {"data", data}}, {}); };
    };
    const auto source = std::make_shared<QFile>(QString::fromStdString(file.path));
    const std::vector<EffectPtr> own = app_.catalog.offeredBy(file.path);
    const bool forBrowsers =
        std::ranges::count(splitAt("png jpg jpeg gif webp", ' '), fileType(file.name)) > 0;
    // The host decodes no user's file, so the browser gets those that it can decode itself.
    if (kind.name == "sound" || (forBrowsers && source->size() <= maxPreviewBytes)) {
        const qint64 most = kind.name == "sound" ? soundPreviewBytes : maxPreviewBytes;
        pictures_.encodeInBackground(
            call,
            [source, most] {
                return source->open(QIODevice::ReadOnly) ? source->read(most).toStdString() : "";
            },
            answerAs(fileType(file.name)));
    } else if (!own.empty()) {
        pictures_.render(call, own.front(), {}, answerAs("jpeg"));
    } else if (kind.effect) {
        pictures_.render(call, kind.effect, {{kind.param, file}}, answerAs("jpeg"));
    } else {
        throw Failure::refused("there is no preview of a file of this type");
    }
}

} // namespace glow
