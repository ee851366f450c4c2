// The part of Scene that replaces and edits its layers.
#include "engine/scene.hpp"

#include <algorithm>

namespace glow {
namespace {

Selection plainSelectionOf(const SceneSelection& scene) {
    Selection selection = scene.layers.front().selection;
    selection.fade = scene.fade;
    selection.transition = scene.transition;
    selection.transient = scene.transient;
    return selection;
}

/// Why none of these layers shows anything, if none does.
Outcome failureOfAll(const Layers& layers) {
    std::string reason = "its effects are missing";
    for (const LayerPtr& layer : layers) {
        if (layer->source().effect()) {
            return std::nullopt;
        }
        reason = layer->source().problem().empty() ? reason : layer->source().problem();
    }
    return Failure::effect("no layer of the scene can be shown: " + reason);
}

} // namespace

void Scene::show(const SceneSelection& selection, const Done& done) {
    if (!selection.plain || !isPlain()) {
        begin(change_, selection, false, done);
        return;
    }
    select(mainLayer()->source(), plainSelectionOf(selection), [this, done](const Outcome& outcome) {
        if (!outcome) {
            becomePlain();
        }
        done(outcome);
    });
}

void Scene::edit(const SceneSelection& selection, const Done& done) { begin(change_, selection, true, done); }

void Scene::select(EffectSlot& slot, const Selection& selection, const Done& done) {
    const bool pinned = layerOf(slot).style().pinned;
    const ChangePtr overtaken = pinned ? nullptr : change_;
    // Before the change is cancelled, so that actions that wait for it go on to wait for this selection.
    slot.select(selection, [this, pinned, done](const Outcome& outcome) {
        if (!outcome && !pinned && !std::exchange(name_, {}).empty()) {
            changed.notify();
        }
        done(outcome);
    });
    if (overtaken && overtaken == change_ && slot.selecting()) {
        cancel(change_, Failure::overtaken(selection.effect->descriptor.id +
                                           " was selected before the scene had started"));
        deferred_.run();
    }
}

void Scene::becomePlain() {
    name_.clear();
    layers().front()->source().remembers = true;
}

void Scene::preload(const SceneSelection& selection, const Done& done) {
    dropPreloaded();
    if (selection.plain && isPlain()) {
        preloadingLayer_ = mainLayer();
        mainLayer()->source().preload(plainSelectionOf(selection), done);
    } else {
        begin(preloaded_, selection, false, done);
    }
}

bool Scene::showPreloaded() {
    if (selecting()) {
        return false;
    }
    if (const LayerPtr layer = preloadingLayer_.lock()) {
        const bool shown = isPlain() && layer == mainLayer() && layer->source().showPreloaded();
        if (shown) {
            becomePlain();
        }
        return shown;
    }
    if (!preloaded_ || !preloaded_->ready || failureOfAll(preloaded_->layers)) {
        return false;
    }
    commit(*std::exchange(preloaded_, nullptr));
    return true;
}

void Scene::dropPreloaded() {
    if (const LayerPtr layer = std::exchange(preloadingLayer_, {}).lock()) {
        layer->source().dropPreloaded();
    }
    cancel(preloaded_, Failure::refused("it was no longer wanted"));
}

void Scene::cancelTransientSelection() {
    const std::string reason = "it was stopped before it had started";
    if (change_ && change_->wanted.transient) {
        cancel(change_, Failure::overtaken(reason));
        deferred_.run();
    }
    if (mainLayer()->source().selectingTransient()) {
        mainLayer()->source().cancelSelection(reason);
    }
}

void Scene::whenSettled(const std::function<void()>& action) {
    deferred_.add([this, action] {
        mainLayer()->source().whenSettled([this, action] {
            if (selecting()) {
                whenSettled(action);
            } else {
                action();
            }
        });
    });
}

void Scene::begin(ChangePtr& into, SceneSelection wanted, bool edits, const Done& done) {
    // The new change is in place first, so that what waits for the old one goes on waiting.
    const auto change =
        std::make_shared<Change>(Change{.wanted = std::move(wanted), .done = done, .edits = edits});
    ChangePtr overtaken = std::exchange(into, change);
    cancel(overtaken, Failure::overtaken("something else was selected before the scene had started"));
    if (&into == &change_ && !edits) {
        mainLayer()->source().cancelSelection("a scene was selected before the effect had started");
    }
    if (into != change) {
        return;
    }

    std::vector<Task> starts;
    std::vector<Task> changes;
    std::map<EffectPtr, std::uint64_t> uses;
    for (LayerSelection& each : change->wanted.layers) {
        const auto same = std::ranges::find(layers(), each.id, &Layer::id);
        if (change->wanted.plain) {
            each.id += same != layers().end() && (*same)->style().pinned ? "-below" : "";
            each.selection.transient = change->wanted.transient;
        }
        const bool kept = edits && same != layers().end() && canKeep((*same)->source(), each.selection);
        const LayerPtr& layer = change->layers.emplace_back(kept ? *same : makeLayer(each.id, each.style));
        if (const std::uint64_t earlier = uses[each.selection.effect]++; !kept) {
            layer->source().seedOffset = earlier;
        }
        Layer::Preparation work = layer->prepare(each, change->wanted.lenient);
        std::ranges::move(work.starts, std::back_inserter(starts));
        std::ranges::move(work.changes, std::back_inserter(changes));
    }

    const std::weak_ptr weak(change);
    const auto step = [weak](const Task& task) -> Task {
        return [weak, task](const Done& ended) {
            if (const ChangePtr still = weak.lock(); still && still->done) {
                task(ended);
            } else {
                ended({});
            }
        };
    };
    // A filter that started beside its source has not seen that yet.
    const Task redraw = [this, weak](const Done& drawn) {
        const ChangePtr self = weak.lock();
        const bool filters = std::ranges::any_of(self->wanted.layers, [](const LayerSelection& each) {
            return !each.filters.empty() ||
                   (each.selection.effect && each.selection.effect->descriptor.role == EffectRole::filter);
        });
        for (std::size_t index = 0; !self->edits && index < self->layers.size(); ++index) {
            self->layers[index]->commit(self->wanted.layers[index].style);
        }
        drawInOrder(filters && !self->edits && format().live ? self->layers : Layers(),
                    [drawn](const Outcome&) { drawn({}); });
    };
    runInOrder({[starts](const Done& started) { runTogether(starts, started); },
                step([changes](const Done& set) { runTogether(changes, set); }), step(redraw)},
               [this, weak](const Outcome& outcome) {
                   if (const ChangePtr still = weak.lock(); still && still->done) {
                       prepared(still, outcome);
                   }
               });
}

void Scene::prepared(const ChangePtr& change, Outcome outcome) {
    const bool isPreload = change == preloaded_;
    outcome = outcome ? outcome : failureOfAll(change->layers);
    if (outcome) {
        cancel(isPreload ? preloaded_ : change_, *outcome);
    } else {
        change->ready = true;
        if (!isPreload) {
            change_.reset();
            commit(*change);
        }
        std::exchange(change->done, nullptr)({});
    }
    deferred_.run();
}

void Scene::commit(const Change& change) {
    const SceneSelection& wanted = change.wanted;
    Layers next = change.layers;
    std::vector<SlotPtr> spare;
    for (std::size_t index = 0; change.edits && index < next.size(); ++index) {
        std::ranges::move(next[index]->commit(wanted.layers[index].style), std::back_inserter(spare));
    }
    const std::size_t fadingIn = next.size();
    std::ranges::copy_if(layers(), std::back_inserter(next), [&](const LayerPtr& old) {
        return !change.edits && old->style().pinned &&
               std::ranges::count(change.layers, old->id(), &Layer::id) == 0;
    });
    name_ = wanted.name;
    next.front()->source().remembers = next.front()->source().remembers || wanted.plain;
    stack_.replace(next,
                   change.edits ? Fade::Plan()
                                : Fade::Plan::of(context_, wanted.fade, wanted.transition, wanted.transient),
                   fadingIn);
    for (const SlotPtr& slot : spare) {
        stack_.retire(slot);
    }
    if (wanted.plain && !wanted.transient) {
        layers().front()->source().keep();
    }
    layersChanged();
    progressed.notify();
}

void Scene::cancel(ChangePtr& change, const Failure& why) {
    const ChangePtr cancelled = std::exchange(change, nullptr);
    if (!cancelled) {
        return;
    }
    const Done done = std::exchange(cancelled->done, nullptr);
    for (const LayerPtr& layer : cancelled->layers) {
        if (std::ranges::count(layers(), layer) == 0) {
            stack_.retire(layer);
            continue;
        }
        for (const SlotPtr& slot : layer->rollBack()) {
            stack_.retire(slot);
        }
    }
    progressed.notify();
    if (done) {
        done(why);
    }
}

} // namespace glow
