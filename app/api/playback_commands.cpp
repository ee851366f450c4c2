#include "api/playback_commands.hpp"

#include "api/show_commands.hpp"
#include "base/text.hpp"
#include "playback/references.hpp"

#include <algorithm>

namespace glow {
namespace {

std::string versionOf(const Json& content) { return shortHash(dumpJson(content)); }

Json playlistsToJson(const AppContext& app, Playback& playback) {
    constexpr std::array<const char*, 3> sources{"config", "saved", "shipped"};
    app.resolver.refresh();
    Json list = Json::array();
    for (const auto& [playlist, source] : playback.playlists.all()) {
        Json broken = Json::array();
        for (std::size_t index = 0;
             source != PlaylistLibrary::Source::shipped && index < playlist.items.size(); ++index) {
            const PlaylistItem& item = playlist.items[index];
            if (const std::string reason = playback.resolver().whatIsMissing(item.content); !reason.empty()) {
                broken.push_back({{"index", index}, {"reason", reason}});
            }
        }
        Json entry = playlistToJson(playlist);
        entry.update({{"name", playlist.name},
                      {"source", sources.at(static_cast<std::size_t>(source))},
                      {"version", versionOf(entry)},
                      {"broken", broken}});
        list.push_back(std::move(entry));
    }
    return list;
}

void refuseIfPlaylistChanged(Playback& playback, const Call& call) {
    std::string version;
    for (const auto& [playlist, source] : playback.playlists.all()) {
        if (playlist.name == call.text("name") && source == PlaylistLibrary::Source::saved) {
            version = versionOf(playlistToJson(playlist));
        }
    }
    refuseIfOtherVersion(call, "the playlist " + inQuotes(call.text("name")), version);
}

Json brokenRules(const Schedule& rules, Playback& playback) {
    playback.resolver().refresh();
    std::map<std::string, bool> playlistIsThere;
    Json broken = Json::array();
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const ContentRef& content = rules[index].plan.content;
        std::string reason = playback.resolver().whatIsMissing(content);
        if (!content.playlist.empty()) {
            if (!playlistIsThere.contains(content.playlist)) {
                playlistIsThere[content.playlist] = playback.playlists.find(content.playlist).has_value();
            }
            reason = playlistIsThere[content.playlist]
                         ? ""
                         : "The playlist " + inQuotes(content.playlist) + " was deleted.";
        }
        if (!reason.empty()) {
            broken.push_back({{"index", index}, {"reason", reason}});
        }
    }
    return broken;
}

Json schedulerToJson(const Scheduler& scheduler, Playback& playback) {
    const int minute = steadyMinuteOfWeek(scheduler.now());
    const Json rules = scheduleToJson(scheduler.stored());
    return {{"rules", rules},
            {"configured", scheduleToJson(scheduler.configured())},
            {"version", versionOf(rules)},
            {"broken",
             {{"rules", brokenRules(scheduler.stored(), playback)},
              {"configured", brokenRules(scheduler.configured(), playback)}}},
            {"day", dayNames.at(minute / minutesInDay)},
            {"time", clockText(minute % minutesInDay)}};
}

void addPlayingCommands(CommandTable& table, const AppContext& app, Playback& playback,
                        const Argument& name) {
    table.add({"playlist.play",
               Role::owner,
               "Starts a playlist. It goes on until `playlist.stop`, or until the owner selects something.",
               {name, Argument::integer("index", "The item to begin with, from 0.", 0, Playlist::maxIndex - 1)
                          .optional()},
               {"State", "Once an item has drawn."},
               [&](const Call& call) {
                   const Playlist playlist = playback.playlists.get(call.text("name"));
                   const auto index = call.has("index")
                                          ? std::optional(static_cast<std::size_t>(call.number("index")))
                                          : std::nullopt;
                   if (index >= playlist.items.size()) {
                       throw Failure::invalid("index takes a whole number from 0 to " +
                                              std::to_string(playlist.items.size() - 1) +
                                              " for this playlist");
                   }
                   playback.play({.playlist = playlist.name, .item = index}, answerWithState(app, call));
               },
               alsoBroker});
    table.add({"playlist.stop",
               Role::owner,
               "Ends the playlist, and stays on what is showing.",
               {},
               {"State"},
               onceSettled(app, atOnce([&](const Call&) {
                               playback.stop();
                               return app.state();
                           })),
               alsoBroker});
}

} // namespace

void addPlaylistCommands(CommandTable& table, const AppContext& app, Playback& playback) {
    const Argument name = Argument::text("name", "Any text.", JsonStore::maxNameBytes);
    const auto listChanged = [&table, &app, &playback] {
        table.events.notify("playlists.changed");
        table.events.notify("schedule.changed");
        return playlistsToJson(app, playback);
    };
    addPlayingCommands(table, app, playback, name);
    table.add({"playlists.list",
               Role::owner,
               "Lists the playlists.",
               {},
               {"Playlist[]"},
               atOnce([&](const Call&) { return playlistsToJson(app, playback); }),
               alsoBroker});
    table.add(
        {"playlists.save",
         Role::owner,
         "Saves a playlist, replacing the saved one of that name.",
         {name,
          Argument::list(
              "items",
              "Each is a PlaylistItem, or the text `EFFECT:PRESET@DURATION` or `scene=NAME@DURATION`."),
          Argument::duration("duration", "Seconds for each item; 60 by default.", Playlist::minDuration,
                             Playlist::maxDuration)
              .optional(),
          Argument::number("fade", "Seconds to cross-fade; 2 by default.", 0, Playlist::maxFade).optional(),
          Argument::number("wait", "The most seconds that it waits while someone is playing; 120 by default.",
                           0, Playlist::maxDuration)
              .optional(),
          Argument::boolean("shuffle", "False by default.").optional(), forVersionArgument(),
          transitionArgument(),
          Argument::integer("beats", "How long each item shows while there is a tempo.", 0,
                            Playlist::maxBeats)
              .optional()},
         {"Playlist[]"},
         atOnce([&, listChanged](const Call& call) {
             Json fields = call.arguments;
             fields.erase("name");
             fields.erase("for_version");
             refuseIfPlaylistChanged(playback, call);
             playback.playlists.save(playlistFromJson(call.text("name"), fields));
             return listChanged();
         }),
         alsoBroker});
    table.add({"playlists.rename",
               Role::owner,
               "Renames a saved playlist, and so in every rule and for the screensaver. If it is playing, it "
               "plays on.",
               {name, Argument::text("to", "Its new name.", JsonStore::maxNameBytes), forVersionArgument()},
               {"Playlist[]"},
               atOnce([&, listChanged](const Call& call) {
                   refuseIfPlaylistChanged(playback, call);
                   playback.playlists.rename(call.text("name"), call.text("to"));
                   app.references->carryRename({.playlist = call.text("name")}, call.text("to"));
                   return listChanged();
               }),
               alsoBroker});
    table.add({"playlists.delete",
               Role::owner,
               "Deletes a saved playlist.",
               {name, forVersionArgument()},
               {"Playlist[]"},
               atOnce([&, listChanged](const Call& call) {
                   refuseIfPlaylistChanged(playback, call);
                   playback.playlists.remove(call.text("name"));
                   return listChanged();
               }),
               alsoBroker});
}

void addScheduleCommands(CommandTable& table, Playback& playback, Scheduler& scheduler) {
    table.add({"schedule.get",
               Role::owner,
               "Gives the schedule, and the show's own local time.",
               {},
               {"Schedule"},
               atOnce([&](const Call&) { return schedulerToJson(scheduler, playback); }),
               alsoBroker});
    table.add(
        {"schedule.set",
         Role::owner,
         "Replaces the rules that are not the config's. Where rules overlap, the later one wins.",
         {Argument::list("rules",
                         "Each is as `schedule.get` gives it, or text such as `mon-fri 22:00-07:00 off`."),
          forVersionArgument()},
         {"Schedule"},
         atOnce([&](const Call& call) {
             refuseIfOtherVersion(call, "the schedule", versionOf(scheduleToJson(scheduler.stored())));
             Schedule rules = scheduleFromJson(call.arguments.at("rules"));
             for (std::size_t index = 0; index < rules.size(); ++index) {
                 std::string& effect = rules[index].plan.content.effect;
                 effect = playback.resolver().fullId(effect);
                 try { // an unchanged rule whose playlist has gone must not block edits to the others
                     if (std::ranges::count(scheduler.stored(), rules[index]) == 0) {
                         playback.playlists.check(rules[index].plan.content);
                     }
                 } catch (const Failure& failure) {
                     throw failure.within("rule " + std::to_string(index + 1));
                 }
             }
             scheduler.store(rules);
             table.events.notify("schedule.changed");
             return schedulerToJson(scheduler, playback);
         }),
         alsoBroker});
}

void addDisplayCommands(CommandTable& table, const AppContext& app, DisplayPolicy& display) {
    table.add(
        {"display.set",
         Role::owner,
         "Switches the show on or off, dims it, or limits its flashes, until the schedule next says "
         "otherwise.",
         {Argument::boolean("power", "Off, the display is dark, and is powered down if the show fills it.")
              .optional(),
          Argument::number("brightness", "1 is the picture as it is drawn.", 0, 1).optional(),
          Argument::boolean("flash_limit", "Whether effects are held to three flashes a second.").optional()},
         {"State"},
         atOnce([&](const Call& call) {
             if (call.has("brightness")) {
                 display.setBrightness(call.number("brightness"));
             }
             if (call.has("flash_limit")) {
                 display.setFlashLimit(call.flag("flash_limit"));
             }
             if (call.has("power")) {
                 display.setPower(call.flag("power"));
             }
             return app.state();
         }),
         alsoBroker});
}

} // namespace glow
