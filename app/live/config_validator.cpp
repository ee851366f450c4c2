#include "live/config_validator.hpp"

#include "base/text.hpp"
#include "playback/scene_resolver.hpp"

namespace glow {
namespace {

bool isAlwaysOff(const Schedule& schedule) {
    for (int minute = 0; minute < minutesInWeek; ++minute) {
        if (planAt(schedule, minute).power.value_or(true)) {
            return false;
        }
    }
    return true;
}

} // namespace

ConfigValidator::ConfigValidator(Workspace& workspace)
    : resolver_(workspace.catalog, workspace.presets, workspace.scenes, workspace.media, nothingRemembered_),
      playlists_(resolver_, workspace.folders.playlists()) {
    playlists_.configure(workspace.settings.playlists);
}

void ConfigValidator::check(const ContentRef& content) {
    if (!content.playlist.empty()) {
        playlists_.get(content.playlist);
    }
    if (content.isScene() || !content.effect.empty() || !content.preset.empty()) {
        resolveContent(resolver_, content, OnMissing::fail);
    }
}

std::vector<std::string> ConfigValidator::faultsIn(const Settings& settings) {
    std::vector<std::string> faults;
    const auto noting = [&](const std::string& place, const std::function<void()>& lookUp) {
        try {
            lookUp();
        } catch (const Failure& failure) {
            faults.push_back(place + failure.what());
        }
    };
    noting("", [&] { check(settings.content); });
    for (const Playlist& playlist : settings.playlists) {
        for (const PlaylistItem& item : playlist.items) {
            noting("the playlist " + inQuotes(playlist.name) + ": ", [&] {
                check(item.content);
                if (const std::string& id = item.transition.empty() ? playlist.transition : item.transition;
                    !id.empty()) {
                    transitionNamed(resolver_.effects, id);
                }
            });
        }
    }
    for (const ScheduleRule& rule : settings.schedule) {
        noting("the rule " + inQuotes(ruleToText(rule)) + ": ", [&] { check(rule.plan.content); });
    }
    if (isAlwaysOff(settings.schedule)) {
        faults.emplace_back("the schedule is off all week; add `on` to the rules for the opening hours");
    }
    return faults;
}

} // namespace glow
