#include "playback/startup.hpp"
#include "playback/scene_resolver.hpp"

#include <algorithm>

namespace glow {
namespace {

/// Each is tried if the one before is wrong.
std::vector<ContentRef> candidatesFor(const StartupRequest& request) {
    const ContentRef& wanted = request.wanted;
    const ContentRef& flagged = request.flagged;
    std::vector<ContentRef> candidates{wanted};
    const auto add = [&](const ContentRef& content) {
        if (std::ranges::count(candidates, content) == 0) {
            candidates.push_back(content);
        }
    };
    // Values and presets are the likeliest things to have gone stale, so the effect is tried without them.
    if (request.survivesConfig && wanted != flagged) {
        add({.effect = wanted.effect,
             .playlist = flagged.playlist,
             .scene = wanted.scene,
             .set = flagged.set,
             .follow = flagged.follow,
             .base = wanted.base});
        add(flagged);
    }
    if (request.survivesFlags) {
        add({.effect = flagged.effect, .scene = flagged.scene, .base = flagged.base});
        add({});
    }
    return candidates;
}

/// Callbacks keep copies of it.
struct Startup {
    void showEffect(const ContentRef& content, const Done& done) const {
        EffectSlot& slot = playback.output().mainSlot();
        const EffectPtr usual =
            remembered.effect() ? remembered.effect() : playback.resolver().effects.find(defaultEffect);
        std::optional<Selection> selection;
        try {
            selection = playback.resolver().resolve(content, usual ? usual : slot.neighbour(1));
        } catch (const Failure& failure) {
            done(failure);
            return;
        }
        selection->unattended = request.unattended;
        slot.select(*selection, [&slot, wanted = *selection, done](const Outcome& outcome) {
            if (!outcome || outcome->kind != Failure::Kind::effect) {
                done(outcome);
                return;
            }
            logLine(outcome->what());
            slot.fallBack(wanted);
            slot.whenSettled([done] { done({}); });
        });
    }

    /// If a playlist is wanted too, it plays under the scene's pinned layers.
    void showScene(const ContentRef& content, const Done& done) const {
        ContentRef scene = content;
        scene.playlist.clear();
        playback.play(scene,
                      [self = *this, scene, playlist = content.playlist, done](const Outcome& outcome) {
                          const bool worthRetrying = outcome && outcome->kind == Failure::Kind::effect;
                          if (!outcome && !playlist.empty()) {
                              self.show({.playlist = playlist}, done);
                          } else if (worthRetrying) {
                              logLine(outcome->what());
                              self.playback.retryLater(scene);
                              self.showEffect({}, done);
                          } else {
                              done(outcome);
                          }
                      });
    }

    void show(const ContentRef& content, const Done& done) const {
        const ContentRef& last = remembered.content();
        if (content.isScene()) {
            showScene(content, done);
            return;
        }
        if (last.layers && (content.effect + content.preset + content.playlist).empty()) {
            ContentRef again = content;
            again.layers = last.layers;
            showScene(again, [self = *this, content, done](const Outcome& outcome) {
                if (!outcome || outcome->kind == Failure::Kind::overtaken) {
                    done(outcome);
                } else {
                    logLine(outcome->what());
                    self.showEffect(content, done);
                }
            });
            return;
        }
        const ContentRef playlist{.effect = last.effect,
                                  .playlist = content.empty() ? last.playlist : content.playlist};
        if (playlist.playlist.empty()) {
            showEffect(content, done);
            return;
        }
        if (!content.effect.empty() && !content.effectIsFromConfig()) {
            done(Failure::invalid("give either an effect or --playlist, and not both"));
            return;
        }
        const auto found = playback.playlists.find(playlist.playlist);
        playback.play(found && found->name == last.playlist ? last : playlist,
                      [self = *this, content, playlist, done](const Outcome& outcome) {
                          const bool worthRetrying = outcome && outcome->kind == Failure::Kind::effect;
                          if (!outcome || outcome->kind == Failure::Kind::overtaken ||
                              (!worthRetrying && !content.playlist.empty())) {
                              done(outcome);
                              return;
                          }
                          logLine(outcome->what());
                          if (worthRetrying) {
                              self.playback.retryLater(playlist);
                          }
                          self.showEffect(content, done);
                      });
    }

    void tryFrom(std::size_t index, const Started& done) const {
        show(candidates[index], [self = *this, index, done](const Outcome& outcome) {
            const ContentRef& content = self.candidates[index];
            if (!outcome || outcome->kind == Failure::Kind::overtaken ||
                index + 1 == self.candidates.size()) {
                done(content, outcome);
                return;
            }
            logLine((content == self.request.flagged ? "" : self.request.configFile.string() + ": ") +
                    outcome->what() + "\nidleglow: going on without that");
            self.tryFrom(index + 1, done);
        });
    }

    Playback& playback;
    const RememberedShow& remembered;
    StartupRequest request;
    std::vector<ContentRef> candidates = candidatesFor(request);
};

std::string idSetBy(const SettingText& setting) { return setting.text.substr(0, setting.text.find('=')); }

void logFailure(const Outcome& outcome) {
    if (outcome) {
        logLine(outcome->what());
    }
}

} // namespace

void startShow(Playback& playback, const RememberedShow& remembered, const StartupRequest& request,
               const Started& done) {
    Startup{.playback = playback, .remembered = remembered, .request = request}.tryFrom(0, done);
}

void applyEditedContent(Playback& playback, const ContentRef& before, const ContentRef& now) {
    if (now.isScene() && now != before) {
        ContentRef scene = now;
        scene.playlist.clear();
        playback.play(scene, [&playback, playlist = now.playlist](const Outcome& outcome) {
            logFailure(outcome);
            if (!playlist.empty()) {
                playback.play({.playlist = playlist}, logFailure);
            }
        });
        return;
    }
    if (now.playlist != before.playlist && !now.playlist.empty()) {
        playback.play({.playlist = playback.playlists.get(now.playlist).name}, logFailure);
    }
    if (now == before || !now.playlist.empty()) {
        return;
    }
    Output& output = playback.output();
    Selection selection = playback.resolver().resolve(now, output.mainSlot().effect());
    const Descriptor& declared = selection.effect->descriptor;
    Follows follows = selection.follows.value_or(output.scene.remembered().follows[declared.id]);
    // What is no longer set goes back to its default.
    for (const SettingText& setting : before.set) {
        if (const Param* param = declared.findParam(idSetBy(setting))) {
            selection.values.emplace(param->id, param->initial);
        }
    }
    for (const SettingText& follow : before.follow) {
        if (std::ranges::count(now.follow, idSetBy(follow), idSetBy) == 0) {
            follows.erase(idSetBy(follow));
        }
    }
    selection.follows = follows;
    const Done chosen = playback.chosenBy(Playback::Chooser::owner, logFailure);
    if (before.isScene()) {
        output.scene.show(SceneSelection::of(selection), chosen);
    } else if (selection.effect == output.mainSlot().effect()) {
        output.mainSlot().set(selection.values, follows, chosen);
    } else {
        output.mainSlot().select(selection, chosen);
    }
}

} // namespace glow
