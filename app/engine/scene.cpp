#include "engine/scene.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glow {

Scene::Scene(EngineContext context, const OutputFormat& format, std::uint64_t seed)
    : context_{{std::move(context)}, format, seed},
      deferred_(context_.clock,
                [this] {
                    using enum DeferredActions::Wait;
                    return !change_ ? no : change_->wanted.transient ? briefly : yes;
                }),
      stack_(context_, [this](const Rect& part) { drew.notify(part); }) {
    stack_.replace({makeLayer(mainLayerId, {})});
    mainLayer()->source().remembers = mainLayer()->source().fallsBack = true;
}

Scene::~Scene() = default;

LayerPtr Scene::makeLayer(const std::string& id, const LayerStyle& style) {
    return std::make_shared<Layer>(
        context_, id, style,
        Layer::Links{
            .currentInput =
                [this](const Layer& layer) { return router_.heldOn(layer, players_.currentInput()); },
            .below = [this](const Layer& layer) { return below(layer); },
            .drew = [this](const Layer& layer, std::optional<Rect> part) { stack_.layerDrew(layer, part); },
            .changed = [this] { layersChanged(); },
            .progressed = [this] { progressed.notify(); }});
}

const LayerPtr& Scene::mainLayer() const {
    const auto rank = [](const LayerPtr& layer) {
        return !layer->source().effect() ? 0 : layer->id() == mainLayerId ? 2 : 1;
    };
    return *std::ranges::max_element(layers(), {}, rank);
}

EffectSlot& Scene::slot(const std::string& id) const {
    std::vector<std::string> ids;
    EffectSlot* filter = nullptr;
    for (const LayerPtr& layer : layers()) {
        if (id.empty() ? layer == mainLayer() : layer->id() == id) {
            return layer->source();
        }
        ids.push_back(layer->id());
        for (const SlotPtr& each : layer->filters()) {
            ids.push_back(layer->id() + "/" + each->id);
            filter = ids.back() == id || (each->id == id && filter == nullptr) ? each.get() : filter;
        }
    }
    if (filter == nullptr) {
        throw Failure::invalid(unknownName("layer", id, ids));
    }
    return *filter;
}

const Layer& Scene::layerOf(const EffectSlot& slot) const {
    return **std::ranges::find_if(layers(), [&](const LayerPtr& layer) {
        return std::ranges::count(layer->allSlots(), &slot, &SlotPtr::get) > 0;
    });
}

std::vector<LayerSelection> Scene::selections() const {
    std::vector<LayerSelection> all;
    for (const LayerPtr& layer : layers()) {
        all.push_back(layer->selection());
    }
    return all;
}

bool Scene::isPlain() const {
    const Layer& first = *layers().front();
    return &first == mainLayer().get() && first.style() == LayerStyle() && first.filters().empty() &&
           !first.source().missing && first.source().problem().empty() &&
           std::all_of(layers().begin() + 1, layers().end(),
                       [](const LayerPtr& each) { return each->style().pinned; });
}

void Scene::layersChanged() {
    for (const LayerPtr& layer : layers()) {
        // Only the picture under all the others is worth replacing by another effect.
        layer->source().fallsBack = layer == layers().front() &&
                                    (layer == mainLayer() || layers().size() == 1) &&
                                    !layer->source().missing;
    }
    changed.notify();
}

Layers Scene::everyLayer() const {
    Layers all = layers();
    for (const ChangePtr& change : {change_, preloaded_}) {
        for (const LayerPtr& layer : change ? change->layers : Layers()) {
            if (std::ranges::count(all, layer) == 0) {
                all.push_back(layer);
            }
        }
    }
    return all;
}

std::optional<Picture> Scene::below(const Layer& layer) const {
    for (const ChangePtr& change : {change_, preloaded_}) {
        if (change && std::ranges::count(change->layers, &layer, &LayerPtr::get) > 0 &&
            std::ranges::count(layers(), &layer, &LayerPtr::get) == 0) {
            return stack_.below(layer, change->layers);
        }
    }
    return stack_.below(layer);
}

void Scene::setFormat(const OutputFormat& format) {
    context_.format = format;
    stack_.applyFormat();
    for (const LayerPtr& layer : everyLayer()) {
        layer->applyFormat();
    }
}

void Scene::limitPixels(double most) {
    context_.sideShare = std::min(1.0, std::sqrt(most / static_cast<double>(format().pixels.area())));
}

void Scene::framePathChanged() {
    for (const LayerPtr& layer : layers()) {
        for (const SlotPtr& each : layer->allSlots()) {
            each->drawIfPaused();
        }
    }
}

void Scene::tick(double seconds, double budgetSeconds) {
    context_.seconds += context_.paused ? 0 : seconds;
    stack_.tick(seconds, budgetSeconds);
}

void Scene::seek(double seconds) {
    context_.seconds = seconds;
    stack_.seek();
}

std::optional<Progress> Scene::progress() const {
    for (const LayerPtr& layer : everyLayer()) {
        const bool unseen = preloaded_ && std::ranges::count(preloaded_->layers, layer) > 0;
        if (const auto progress = layer->source().progress(); progress && !unseen) {
            return progress;
        }
    }
    return std::nullopt;
}

Clock::Time Scene::lastHealthy() const {
    for (const LayerPtr& layer : stack_.active()) {
        if (layer->source().effect() || layer->source().fallsBack) {
            return layer->source().lastHealthy();
        }
    }
    return clock().now();
}

int Scene::restarts() const {
    int count = 0;
    for (const LayerPtr& layer : layers()) {
        for (const SlotPtr& slot : layer->allSlots()) {
            count += slot->restarts();
        }
    }
    return count;
}

PlayerId Scene::addPlayer(bool guest, std::optional<PlayerId> id, const std::string& name) {
    const PlayerId player = players_.add(guest, id, name);
    if (guest) {
        deliver(players_.accept({.type = Input::Type::join, .player = player}));
    }
    return player;
}

void Scene::give(const Input& input) {
    // While nothing takes input, letting only releases through limits what can pile up.
    const bool congested =
        std::ranges::any_of(layers(), [](const LayerPtr& layer) { return layer->source().congested(); });
    const bool stalled = paused() || (congested && players_.isGuest(input.player));
    const bool releases = input.type == Input::Type::keyUp || input.type == Input::Type::pointerUp ||
                          (input.type == Input::Type::stick && input.x == 0 && input.y == 0);
    if (!stalled || releases) {
        deliver(players_.accept(input));
    }
}

void Scene::deliver(const std::vector<Input>& inputs) {
    for (const Input& input : inputs) {
        if (isPresence(input)) {
            for (const LayerPtr& layer : everyLayer()) {
                layer->source().give({input});
            }
        } else if (const LayerPtr layer =
                       router_.route(input, layers().size() > 1 ? stack_.active() : layers(), mainLayer())) {
            layer->source().noteTouch(input);
            layer->source().give({withinBox(input, layer->style().place)});
        }
    }
}

Controls Scene::controls() const {
    Controls all;
    for (const LayerPtr& layer : stack_.active()) {
        const Controls own =
            layer->source().effect() ? layer->source().effect()->descriptor.controls : Controls();
        std::erase_if(all.keys, [&](const Key& below) {
            return own.hasKey(below.code) || (below.pad != Pad::button && below.pad != Pad::none &&
                                              std::ranges::count(own.keys, below.pad, &Key::pad) > 0);
        });
        all.keys.insert(all.keys.end(), own.keys.begin(), own.keys.end());
        all.pointer = all.pointer || own.pointer;
        all.wheel = all.wheel || own.wheel;
        all.tilt = all.tilt || own.tilt;
        all.stick = all.stick || own.stick;
        all.find = all.find || own.find;
        all.away = all.away || own.away;
    }
    return all;
}

Phone Scene::phoneOf(PlayerId player) const {
    for (auto layer = layers().rbegin(); layer != layers().rend(); ++layer) {
        if (Phone phone = (*layer)->source().phoneOf(player); (*layer)->style().visible && phone != Phone()) {
            return phone;
        }
    }
    return {};
}

bool Scene::inRound() const {
    return std::ranges::any_of(stack_.active(), [](const LayerPtr& layer) {
        return !layer->style().pinned && layer->source().pacing().inRound;
    });
}

double Scene::untouchedSeconds() const {
    double least = std::numeric_limits<double>::infinity();
    for (const LayerPtr& layer : layers()) {
        least = layer->style().pinned ? least : std::min(least, layer->source().untouchedSeconds());
    }
    return least;
}

} // namespace glow
