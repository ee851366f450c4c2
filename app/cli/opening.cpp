#include "cli/opening.hpp"

#include "control/show_commands.hpp"
#include <algorithm>

namespace glow {
namespace {

void openEffect(const Theatre& theatre, const Look& look, const LastShow& last) {
    Show& show = theatre.show;
    const EffectPtr usual = last.effect() ? last.effect() : theatre.catalog.find(defaultEffect);
    const Show::Selection selection = theatre.selectionFor(look, usual ? usual : show.neighbour(1));
    if (theatre.catalog.isSetAside(*selection.effect)) {
        theatre.catalog.forgive(*selection.effect); // to name it is to retry it
    }
    try {
        await([&](const Done& done) { show.select(selection, done); });
    } catch (const Failure& failure) {
        if (failure.kind != Failure::Kind::effect) {
            throw;
        }
        logLine(failure.what());
        show.standIn(selection.effect);
        await([&](const Done& done) { show.whenSettled([done] { done({}); }); });
    }
}

void openLook(const Theatre& theatre, const Look& look, const LastShow& last) {
    const Programme::Bookmark& mark = last.bookmark();
    const std::string& name = look == Look() ? mark.playlist : look.playlist;
    if (!name.empty() && !look.effect.text.empty() && look.effect.base.empty()) {
        throw Failure::invalid("give either an effect or --playlist, and not both");
    }
    try {
        if (!name.empty()) {
            const Playlist playlist = theatre.programme->playlist(name);
            await([&](const Done& done) {
                theatre.programme->play(
                    playlist, playlist.name == mark.playlist ? mark.item : Playlist::maxItems, done);
            });
            return;
        }
    } catch (const Failure& failure) {
        if (failure.kind != Failure::Kind::effect && !look.playlist.empty()) {
            throw;
        }
        logLine(failure.what());
    }
    openEffect(theatre, look, last);
}

std::string idSetBy(const Rooted& setting) { return setting.text.substr(0, setting.text.find('=')); }

} // namespace

Look openShow(const Theatre& theatre, const Settings& settings, const Arguments& arguments,
              const LastShow& last) {
    Settings flagged;
    applyAssignments(flagged, arguments.settings, {});
    // First without the values, which are the likeliest thing to have gone stale, and then with only the
    // flags.
    const Look plain{settings.look.effect, {}, flagged.look.set, flagged.look.follow, flagged.look.playlist};
    std::vector<Look> looks{settings.look};
    for (const Look& look : {plain, flagged.look}) {
        if (settings.mode != Mode::run && look != looks.back() && settings.look != flagged.look) {
            looks.push_back(look);
        }
    }
    if (qEnvironmentVariableIsSet(unattendedVariable) && looks.back() != Look()) {
        looks.emplace_back();
    }
    for (auto look = looks.begin();; ++look) {
        try {
            openLook(theatre, *look, last);
            return *look;
        } catch (const Failure& failure) {
            if (look + 1 == looks.end()) {
                throw;
            }
            logLine((*look == flagged.look ? "" : Workshop::configFile(arguments).string() + ": ") +
                    failure.what() + "\nidleglow: going on without that");
        }
    }
}

void changeLook(const Theatre& theatre, const Look& earlier, const Look& look) {
    Show& show = theatre.show;
    Programme& programme = *theatre.programme;
    const Done report = [](const Outcome& outcome) { outcome ? logLine(outcome->what()) : void(); };
    if (look.playlist != earlier.playlist && !look.playlist.empty()) {
        programme.play(programme.playlist(look.playlist), Playlist::maxItems, report);
    }
    if (look == earlier || !look.playlist.empty()) {
        return;
    }
    Show::Selection selection = theatre.selectionFor(look, show.effect());
    const Descriptor& declared = selection.effect->descriptor;
    Follows follows = selection.follows.value_or(show.rememberedFollows[declared.id]);
    // What is no longer set goes back to its default.
    for (const Rooted& setting : earlier.set) {
        if (const Param* param = declared.findParam(idSetBy(setting))) {
            selection.values.emplace(param->id, param->initial);
        }
    }
    for (const Rooted& follow : earlier.follow) {
        if (std::ranges::count(look.follow, idSetBy(follow), idSetBy) == 0) {
            follows.erase(idSetBy(follow));
        }
    }
    selection.follows = follows;
    const Done chosen = programme.chosenBy(Role::owner, report);
    selection.effect == show.effect() ? setLook(show, selection.values, follows, chosen)
                                      : show.select(selection, chosen);
}

} // namespace glow
