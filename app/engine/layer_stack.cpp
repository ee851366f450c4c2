#include "engine/layer_stack.hpp"

#include "engine/stacking.hpp"

#include <algorithm>

namespace glow {

namespace {

std::vector<Plane> planesOf(std::span<const LayerPtr> layers) {
    std::vector<Plane> planes;
    for (const LayerPtr& layer : layers) {
        planes.push_back(layer->plane());
    }
    return planes;
}

void tellFiltersFrom(const Layers& layers, std::size_t first) {
    for (; first < layers.size(); ++first) {
        layers[first]->source().inputChanged();
    }
}

} // namespace

void drawInOrder(const Layers& layers, const Done& done) {
    std::vector<Task> tasks;
    for (const LayerPtr& layer : layers) {
        tasks.emplace_back([weak = std::weak_ptr(layer)](const Done& drawn) {
            if (const LayerPtr each = weak.lock(); each && each->style().visible) {
                each->draw(drawn);
            } else {
                drawn({});
            }
        });
    }
    runInOrder(tasks, done);
}

LayerStack::LayerStack(SceneContext& context, std::function<void(const Rect&)> present)
    : context_(context), present_(std::move(present)),
      disposal_(context.clock.makeTimer([this] { std::exchange(retired_, {}).clear(); })) {}

LayerStack::~LayerStack() = default;

Layers LayerStack::active() const {
    Layers active;
    std::vector<Plane> covers;
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
        const LayerStyle& style = (*layer)->style();
        const bool hidden = !style.visible || (style.opacity <= 0 && !style.opacityFollow);
        if (hidden ||
            std::ranges::any_of(covers, [&](const Plane& cover) { return hides(cover, style.place); })) {
            continue;
        }
        active.insert(active.begin(), *layer);
        if ((*layer)->filtersBelow()) {
            covers.clear();
        } else if (layer + 1 != layers_.rend()) {
            covers.push_back((*layer)->plane());
        }
    }
    return active;
}

void LayerStack::replace(Layers layers, const Fade::Plan& fade, std::size_t fadingIn) {
    endFade();
    outgoing_ = std::exchange(layers_, std::move(layers));
    std::erase_if(outgoing_, [&](const LayerPtr& each) { return std::ranges::count(layers_, each) > 0; });
    if (fade.seconds > 0 &&
        std::ranges::any_of(outgoing_, [](const LayerPtr& each) { return each->plane().frame != nullptr; })) {
        fadingIn_ = fadingIn;
        const auto sides = [this] {
            return std::vector<InputPicture>{{pictureOf(outgoing_)},
                                             {pictureOf(std::span(layers_).first(fadingIn_))}};
        };
        fade_ = std::make_unique<Fade>(context_, context_.format, fade, sides, [this] { fadeMoved(); });
    } else {
        endFade();
    }
    tellFiltersFrom(layers_, 0);
    if (fade_) {
        fadeMoved();
    }
    unpresented_ = Rect();
    presentChanges();
}

void LayerStack::endFade() {
    fade_.reset();
    outgoingPicture_ = {};
    outgoingFlattener_ = {};
    fadingIn_ = 0;
    for (const LayerPtr& layer : std::exchange(outgoing_, {})) {
        retire(layer);
    }
}

void LayerStack::retire(const SlotPtr& slot) {
    retired_.push_back(slot);
    disposal_->start({});
    slot->shutDown();
}

void LayerStack::retire(const LayerPtr& layer) {
    retired_.push_back(layer);
    for (const std::vector<SlotPtr>& some : {layer->rollBack(), layer->allSlots()}) {
        for (const SlotPtr& slot : some) {
            retire(slot);
        }
    }
}

Picture LayerStack::pictureOf(std::span<const LayerPtr> layers) const {
    return stacked(planesOf(layers), context_.format.pixels);
}

Picture LayerStack::pictureOfLowest(std::size_t count) const {
    std::vector<Plane> planes = planesOf(std::span(layers_).first(count));
    if (fade_ && count >= fadingIn_) {
        const auto above = planes.begin() + static_cast<std::ptrdiff_t>(fadingIn_);
        if (const auto transition = fade_->frame()) {
            planes.insert(planes.erase(planes.begin(), above), {.frame = transition});
        } else {
            planes.insert(above, {.frame = outgoingPicture_.frame,
                                  .under = outgoingPicture_.under,
                                  .mix = outgoingPicture_.mix,
                                  .opacity = 1 - fade_->mix()});
        }
    }
    return stacked(planes, context_.format.pixels);
}

std::optional<Picture> LayerStack::below(const Layer& layer) const {
    const auto found = std::ranges::find(layers_, &layer, &LayerPtr::get);
    if (found == layers_.end() || found == layers_.begin()) {
        return below(layer, outgoing_);
    }
    return pictureOfLowest(found - layers_.begin());
}

std::optional<Picture> LayerStack::below(const Layer& layer, const Layers& among) const {
    const auto found = std::ranges::find(among, &layer, &LayerPtr::get);
    if (found == among.end() || found == among.begin()) {
        return std::nullopt;
    }
    return pictureOf({among.begin(), found});
}

bool LayerStack::fading() const {
    return fade_ || std::ranges::any_of(layers_, [](const LayerPtr& layer) {
               return std::ranges::any_of(layer->allSlots(),
                                          [](const SlotPtr& slot) { return slot->fading(); });
           });
}

void LayerStack::layerDrew(const Layer& layer, std::optional<Rect> part) {
    if (!context_.format.live) {
        return;
    }
    const bool shown = std::ranges::count(layers_, &layer, &LayerPtr::get) > 0;
    const Layers& among = shown ? layers_ : outgoing_;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(among, &layer, &LayerPtr::get) - among.begin());
    if (!part || !part->empty()) {
        tellFiltersFrom(among, index + 1);
        if (shown) {
            unpresented_ = unpresented_.value_or(Rect()).united(partShowing(picture(), layer.plane(), part));
        }
    }
    // Layers that answer within one tick are presented together. One that is slower waits for the next, and
    // does not delay the others.
    const bool othersDue = !context_.paused && std::ranges::any_of(layers_, [&](const LayerPtr& other) {
        return other.get() != &layer &&
               std::ranges::any_of(other->allSlots(), [](const SlotPtr& slot) { return slot->drawing(); });
    });
    if (!othersDue) {
        presentChanges();
    }
}

void LayerStack::fadeMoved() {
    if (fade_ && !fade_->frame()) {
        const Picture going = pictureOf(outgoing_);
        Rect all = Rect::of(going.frame->size);
        Gpu* gpu = context_.framePath->gpu.get();
        outgoingPicture_ = gpu != nullptr && !going.planes.empty()
                               ? Picture{gpu->snapshot(going, context_.format.pixels)}
                               : outgoingFlattener_.flatten(going, context_.format.pixels, all);
    }
    if (context_.format.live) {
        tellFiltersFrom(layers_, fadingIn_);
        unpresented_ = Rect::of(picture().frame->size);
        presentChanges();
    }
}

void LayerStack::presentChanges() {
    const bool started = std::ranges::any_of(layers_, [](const LayerPtr& layer) {
        return layer->source().effect() || !layer->source().problem().empty();
    });
    if (const std::optional<Rect> part = std::exchange(unpresented_, std::nullopt); part && started) {
        present_(*part);
    }
}

void LayerStack::tick(double seconds, double budgetSeconds) {
    presentChanges();
    const Layers awake = active();
    for (const LayerPtr& layer : Layers(layers_)) {
        layer->tick(seconds, budgetSeconds, std::ranges::count(awake, layer) == 0);
    }
    for (const LayerPtr& layer : Layers(outgoing_)) {
        layer->tick(seconds, budgetSeconds, !layer->style().visible);
    }
    if (!fade_) {
        return;
    }
    fade_->tick(seconds, budgetSeconds);
    if (fade_->ended()) {
        endFade();
    }
    if (!fade_ || !fade_->frame()) {
        fadeMoved();
    }
}

void LayerStack::seek() {
    if (fade_) {
        fade_->seek();
    }
    if (fade_ && fade_->ended()) {
        endFade();
    }
    for (const Layers* layers : {&layers_, &outgoing_}) {
        for (const LayerPtr& layer : *layers) {
            layer->seek();
        }
    }
}

void LayerStack::draw(const Done& done) {
    const auto above = layers_.begin() + static_cast<std::ptrdiff_t>(fadingIn_);
    runInOrder({[this](const Done& drawn) { drawInOrder(outgoing_, drawn); },
                [this, above](const Done& drawn) {
                    drawInOrder({layers_.begin(), above}, drawn);
                },
                [this](const Done& drawn) {
                    if (fade_) {
                        fade_->draw(drawn);
                    } else {
                        drawn({});
                    }
                },
                [this, above](const Done& drawn) {
                    fadeMoved();
                    drawInOrder({above, layers_.end()}, drawn);
                }},
               [this, done](const Outcome& outcome) {
                   present_(Rect::of(picture().frame->size));
                   done(outcome);
               });
}

void LayerStack::applyFormat() {
    for (const LayerPtr& layer : outgoing_) {
        layer->applyFormat();
    }
    for (const LayerPtr& layer : layers_) {
        layer->applyFormat();
    }
}

} // namespace glow
