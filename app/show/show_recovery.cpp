// What a live show does when an effect dies, is rebuilt, or is removed.
#include "model/param_values.hpp"
#include "show/performance.hpp"
#include "show/show.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr std::chrono::milliseconds restartGrace{500};
constexpr std::chrono::seconds rebuildProbation{5};

/// By its id, or else, since an author may change the id too, the one effect that its file now has.
EffectPtr newestBuild(const Catalog& catalog, const Effect& effect) {
    const std::vector<EffectPtr> offered = catalog.offeredBy(effect.plugin->path);
    const EffectPtr same = catalog.find(effect.descriptor.id);
    return same || offered.size() != 1 ? same : offered.front();
}

/// Another build, with the values that the user has given the one on stage. Defaults are each build's own.
Show::Selection asShownBy(const Show& show, const Performance& stage, const EffectPtr& build) {
    Values values = valuesThatFit(build->descriptor, show.values());
    std::erase_if(values, [&](const auto& entry) {
        return !stage.passing && entry.second == show.effect()->descriptor.param(entry.first).initial;
    });
    return {build, values, 0.0, true, show.follows(), stage.passing};
}

} // namespace

void Show::died(Performance& performance, const std::string& reason, bool hung) {
    if (!output_.live) {
        return;
    }
    const EffectPtr failed = performance.running.effectPtr();
    const bool setAside = catalog_.noteFailure(*failed, reason, hung);
    if (&performance != current_.get()) {
        return; // whoever selected it is told
    }
    if (const EffectPtr earlier = performance.earlierBuild;
        earlier && !performance.probation.hasExpired() && !incoming_) {
        logLine("the new build of " + failed->descriptor.id + " failed: " + reason +
                "; going back to the one before");
        select(asShownBy(*this, performance, earlier), [this, failed](const Outcome& outcome) {
            if (outcome && !incoming_) {
                standIn(failed);
            }
        });
        return;
    }
    logLine(failed->descriptor.id + " failed: " + reason +
            (setAside ? "; it keeps failing, and is set aside" : "; restarting it"));
    if (setAside) {
        standIn(failed);
    } else {
        restart();
    }
    if (hung && !setAside) {
        coverIfStuck();
    }
    announce(); // it may have lost its newest values
}

/// The picture has been still for two seconds already, and a restart that hangs too would add five.
void Show::coverIfStuck() {
    const auto usual = std::chrono::ceil<std::chrono::milliseconds>(current_->running.startupTime());
    QTimer::singleShot(std::max(restartGrace, 3 * usual),
                       [this, weak = std::weak_ptr(current_), attempt = restarts_] {
                           const Stage stage = weak.lock();
                           if (stage && stage == current_ && attempt == restarts_ && !incoming_ &&
                               !stage->running.hasDrawn() && !stage->running.progress()) {
                               const EffectPtr stuck = effect();
                               standIn(stuck);
                               bringBack(stuck, 2);
                           }
                       });
}

void Show::bringBack(const EffectPtr& wanted, int tries) {
    whenSettled([this, wanted, tries] {
        if (displaced_ != wanted || effect() == wanted || tries == 0 || !catalog_.obstacle(*wanted).empty()) {
            return;
        }
        select({wanted}, [this, wanted, tries](const Outcome& outcome) {
            if (outcome && !incoming_) {
                logLine(outcome->what());
                displaced_ = wanted;
                bringBack(wanted, tries - 1);
            }
        });
    });
}

void Show::restart() {
    ++restarts_;
    current_->running.forgiveValues();
    current_->start([this] { return players_.recap(); },
                    [this, weak = std::weak_ptr(current_), before = values(),
                     attempt = restarts_](const Outcome& outcome) {
                        // A death has been dealt with by now. Any other failure would only come again.
                        if (outcome && weak.lock() == current_ && attempt == restarts_ && !incoming_) {
                            logLine(outcome->what());
                            standIn(effect());
                        } else if (values() != before) {
                            announce();
                        }
                    });
}

void Show::standIn(const EffectPtr& wanted) {
    whenSettled([this, wanted] {
        if (current_ && effect()->descriptor.id != wanted->descriptor.id) {
            return; // something else has been selected meanwhile
        }
        std::vector<EffectPtr> candidates = catalog_.effects();
        std::erase_if(candidates,
                      [&](const EffectPtr& each) { return each->descriptor.id == wanted->descriptor.id; });
        std::stable_partition(candidates.begin(), candidates.end(),
                              [](const auto& each) { return each->descriptor.id == defaultEffect; });
        tryInstead(candidates);
        displaced_ = wanted;
    });
}

void Show::tryInstead(std::vector<EffectPtr> candidates) {
    std::erase_if(candidates, [&](const EffectPtr& each) { return !catalog_.obstacle(*each).empty(); });
    if (candidates.empty()) {
        logLine("there is no other effect to show");
        return;
    }
    const EffectPtr wanted = displaced_;
    const EffectPtr first = candidates.front();
    candidates.erase(candidates.begin());
    select({first}, [this, candidates](const Outcome& outcome) {
        if (outcome && !incoming_) {
            logLine(outcome->what());
            tryInstead(candidates);
        }
    });
    displaced_ = wanted;
}

void Show::catalogChanged() {
    whenSettled([this] {
        const EffectPtr wanted = displaced_ ? displaced_ : effect();
        const EffectPtr newest = wanted ? newestBuild(catalog_, *wanted) : nullptr;
        if (current_ && !newestBuild(catalog_, *effect())) {
            logLine(effect()->descriptor.id + " has been removed");
            standIn(effect());
        } else if (newest && newest != wanted && std::exchange(reloadTried_, newest) != newest) {
            const EffectPtr displaced = displaced_;
            Selection again{newest, {}, 0.0, true};
            if (!displaced) { // what is remembered is under another id, or is not what is passing
                again = asShownBy(*this, *current_, newest);
            }
            select(again, [this, wanted, newest, displaced](const Outcome& outcome) {
                if (!outcome && !displaced && effect() == newest) {
                    current_->earlierBuild = wanted;
                    current_->probation.setRemainingTime(rebuildProbation);
                }
                logLine(outcome ? "the new build of " + std::string(outcome->what())
                                : "reloaded " + newest->descriptor.id);
                displaced_ = outcome && !incoming_ ? displaced : displaced_;
            });
        }
    });
}

} // namespace glow
