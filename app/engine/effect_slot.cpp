#include "engine/effect_slot.hpp"

#include "base/tasks.hpp"
#include "engine/effect_instance.hpp"
#include "engine/slide_changer.hpp"
#include "engine/slot_recovery.hpp"
#include "model/param_values.hpp"
#include "model/renderer.hpp"

#include <algorithm>
#include <limits>
#include <random>
#include <utility>

namespace glow {
namespace {

Picture pictureOf(const InstancePtr& instance) {
    const bool drawn = instance && !instance->running.frame()->size.empty();
    return {.frame = drawn ? instance->running.frame() : nullptr};
}

void abandon(const InstancePtr& instance) {
    if (instance) {
        instance->running.abandon(Failure::refused("another effect was selected first"));
    }
}

} // namespace

EffectSlot::EffectSlot(SceneContext& context, std::string name, const OutputFormat& format, Links links)
    : id(std::move(name)), context_(context), format_(format), links_(std::move(links)),
      deferred_(context.clock,
                [this] {
                    using enum DeferredActions::Wait;
                    return selectingTransient() ? briefly : loading_ ? yes : no;
                }),
      look_(format.live ? std::random_device()() : 0), recovery_(std::make_unique<SlotRecovery>(*this)),
      slides_(std::make_unique<SlideChanger>(*this)) {}

EffectSlot::~EffectSlot() = default;

InstancePtr EffectSlot::instantiate(const Selection& selection) {
    const Descriptor& declared = selection.effect->descriptor;
    RunningEffect::Setup setup{.effect = selection.effect,
                               .values = selection.values,
                               .seed = context_.seedsEachStart ? std::random_device()()
                                                               : context_.seed + seedOffset,
                               .output = format_};
    setup.values.merge(context_.remembered.valuesFor(declared));
    setup.slide = slides_->pick(declared, setup.values);
    setup.lenient = selection.lenient || selection.values.empty();
    if (!format_.live) {
        setup.frameTimeout = timeout::offline;
        setup.startDeadline = setup.changeDeadline = deadline::offline;
    } else if (selection.unattended || selection.transient) {
        setup.startDeadline = deadline::unattended;
    }
    auto instance = std::make_shared<EffectInstance>(
        context_, setup,
        EffectInstance::Listener{
            .drew = [this](EffectInstance& which, const Rect& part) { instanceDrew(which, part); },
            .died =
                [this](EffectInstance& which, const RunnerFailure& failure) {
                    if (!slides_->died(which, failure)) {
                        recovery_->died(which, failure);
                    }
                },
            .progressed = links_.progressed,
            .inputs =
                [this, filters = declared.role == EffectRole::filter] {
                    const auto input = filters ? links_.filterInput(*this) : std::nullopt;
                    return input ? std::vector{*input} : std::vector<InputPicture>();
                },
            .valuesCame =
                [this](EffectInstance& which, const Values& values) {
                    if (&which == current_.get()) {
                        set(values, [](const Outcome&) {});
                    }
                }});
    instance->follower.follows =
        followsThatFit(declared, selection.follows.value_or(context_.remembered.follows[declared.id]));
    instance->transient = selection.transient;
    return instance;
}

Outcome EffectSlot::checkAvailable(const Effect& effect) const {
    const std::string reason = context_.effects.unavailableReason(effect);
    if (reason.empty() || !format_.live) { // a render finds out by trying
        return std::nullopt;
    }
    return Failure::effect(effect.descriptor.id + " is unavailable: " + reason);
}

void EffectSlot::select(const Selection& selection, const Done& done) {
    if (const Outcome unavailable = checkAvailable(*selection.effect)) {
        done(unavailable);
        return;
    }
    load(selection, [this, done](const Outcome& outcome) {
        if (!outcome) {
            recovery_->cancel();
        }
        done(outcome);
    });
}

void EffectSlot::cancelSelection(const std::string& reason) {
    if (const InstancePtr cancelled = std::exchange(loading_, nullptr)) {
        cancelled->running.abandon(Failure::overtaken(reason));
    }
}

void EffectSlot::fallBack(const Selection& wanted, const std::string& reason) {
    recovery_->fallBack(wanted, reason);
}

void EffectSlot::shutDown() {
    fallsBack = false;
    recovery_->cancel();
    cancelSelection("its layer was removed");
    dropPreloaded();
    slides_->dropNext();
    abandon(outgoing_);
    abandon(current_);
    fade_.reset();
    outgoing_.reset();
}

void EffectSlot::leaveOut(const std::string& reason) {
    const std::array gone{std::exchange(current_, nullptr), std::exchange(outgoing_, nullptr)};
    fade_.reset();
    problem_ = reason;
    std::ranges::for_each(gone, abandon);
    links_.drew(*this, {});
    links_.changed();
}

EffectPtr EffectSlot::neighbour(int direction) const {
    const InstancePtr& from = loading_ ? loading_ : current_;
    return context_.effects.neighbour(from ? from->running.effect().descriptor.id : "", direction);
}

void EffectSlot::load(const Selection& selection, const Done& done) {
    const InstancePtr instance = instantiate(selection);
    if (const InstancePtr cancelled = std::exchange(loading_, instance)) {
        cancelled->running.abandon(Failure::overtaken(selection.effect->descriptor.id +
                                                      " was selected before the effect had started"));
    }
    const auto fade = Fade::Plan::of(context_, selection.fade, selection.transition, selection.transient);
    instance->start(links_.currentInput,
                    [this, weak = std::weak_ptr(instance), fade, done](const Outcome& outcome) {
                        if (const InstancePtr loaded = weak.lock(); loaded && loaded == loading_) {
                            if (!outcome) {
                                fadeTo(loaded, fade);
                            }
                            loading_.reset();
                        }
                        links_.progressed();
                        done(outcome);
                        deferred_.run();
                        recovery_->scheduleRetry();
                    });
}

void EffectSlot::preload(const Selection& selection, const Done& done) {
    dropPreloaded();
    if (const Outcome unavailable = checkAvailable(*selection.effect)) {
        done(unavailable);
        return;
    }
    preloaded_ = instantiate(selection);
    preloadedFade_ = Fade::Plan::of(context_, selection.fade, selection.transition, true);
    preloaded_->start({}, done);
}

bool EffectSlot::showPreloaded() { return showStarted(preloaded_, preloadedFade_); }

void EffectSlot::dropPreloaded() {
    if (const InstancePtr dropped = std::exchange(preloaded_, nullptr)) {
        dropped->running.abandon(Failure::refused("it was no longer wanted"));
    }
}

bool EffectSlot::showStarted(InstancePtr& started, const Fade::Plan& plan) {
    if (!started || loading_ || !started->running.hasDrawn() || started->running.pid() == 0) {
        return false;
    }
    const InstancePtr instance = loading_ = std::exchange(started, nullptr);
    for (const Input& input : links_.currentInput()) {
        instance->give(input);
    }
    recovery_->cancel();
    fadeTo(instance, plan);
    loading_.reset();
    links_.progressed();
    deferred_.run();
    recovery_->followRebuilds(); // it may have been rebuilt while it waited
    return true;
}

void EffectSlot::fadeTo(const InstancePtr& instance, const Fade::Plan& plan, Look look) {
    const InstancePtr leaving = std::exchange(current_, instance);
    const InstancePtr fading = outgoing_;
    if (plan.seconds <= 0) {
        outgoing_.reset();
    } else if (!fading || fade_->mix() >= 0.5) { // it starts from whichever effect shows more
        outgoing_ = leaving;
    }
    fade_.reset();
    if (outgoing_) {
        const auto sides = [this] {
            return std::vector<InputPicture>{{pictureOf(outgoing_)}, {pictureOf(current_)}};
        };
        fade_ = std::make_unique<Fade>(context_, format_, plan, sides, [this] { links_.drew(*this, {}); });
    }
    instance->originSeconds = context_.seconds;
    problem_.clear();
    missing.reset();
    if (look == Look::another) {
        countLook();
        touchedAt_.reset();
    }
    // A render on a machine with no GPU has not fallen back from anything.
    if (const auto used = renderer(); used && (format_.live || used->softwareCause != noGpuCause)) {
        context_.effects.noteRenderer(*used);
    }
    links_.drew(*this, {});
    announce();
    for (const InstancePtr& gone : {leaving, fading}) {
        if (gone != outgoing_) {
            abandon(gone);
        }
    }
}

bool EffectSlot::backlogged() const {
    constexpr std::size_t severalJobs = 8;
    return loading_ || (current_ && current_->running.queued() >= severalJobs);
}

void EffectSlot::set(const Values& values, const Done& done) {
    touchedAt_ = context_.seconds;
    current_->set(values, [this, weak = std::weak_ptr(current_), values, done](const Outcome& outcome) {
        if (const InstancePtr instance = weak.lock(); instance && !outcome) {
            if (remembers) {
                context_.remembered.update(instance->running.effect().descriptor, values);
            }
            announce();
        }
        done(outcome);
    });
}

void EffectSlot::set(const Values& values, const Follows& follows, const Done& done) {
    set(values, [this, before = effect(), follows, done](const Outcome& outcome) {
        if (!outcome && effect() == before && this->follows() != follows) {
            setFollows(follows);
        }
        done(outcome);
    });
}

void EffectSlot::setSoon(const Values& values) {
    for (const auto& [param, value] : values) {
        current_->comingValues[param] = value;
    }
}

void EffectSlot::sendComingValues() {
    if (current_->comingValues.empty() || backlogged()) {
        return;
    }
    set(std::exchange(current_->comingValues, {}),
        [this, weak = std::weak_ptr(current_)](const Outcome& outcome) {
            if (const InstancePtr instance = weak.lock(); instance && !outcome && instance == current_) {
                sendComingValues();
            }
        });
}

Value EffectSlot::comingValue(const std::string& param) const {
    return current_->comingValues.contains(param) ? current_->comingValues.at(param)
                                                  : current_->running.comingValue(param);
}

void EffectSlot::setFollows(const Follows& follows) {
    const Follows before = std::exchange(current_->follower.follows, follows);
    if (remembers) {
        context_.remembered.updateFollows(effect()->descriptor.id, before, follows);
    }
    touchedAt_ = context_.seconds;
    announce();
}

void EffectSlot::keep() {
    if (current_) {
        current_->transient = false;
    }
    announce();
}

void EffectSlot::announce() {
    if (remembers && current_ && !current_->transient) {
        const Descriptor& declared = effect()->descriptor;
        context_.remembered.follows[declared.id] = follows();
        context_.remembered.values.erase(declared.id);
        context_.remembered.update(declared, values());
    }
    links_.changed();
}

void EffectSlot::give(const std::vector<Input>& inputs) {
    for (EffectInstance* instance : {current_.get(), loading_.get()}) {
        if (instance == nullptr) {
            continue;
        }
        for (const Input& input : inputs) {
            instance->give(input);
        }
    }
    if (congested() && !current_->running.busy()) {
        current_->running.set({}, [](const Outcome&) {}); // no frame is coming to carry the input
    }
}

bool EffectSlot::takes(const Input& input) const {
    return current_ && !isPresence(input) && isTakenBy(effect()->descriptor.controls, input);
}

void EffectSlot::noteTouch(const Input& input) {
    if (takes(input)) {
        touchedAt_ = context_.seconds;
    }
}

bool EffectSlot::congested() const { return current_ && current_->running.congested(); }

double EffectSlot::untouchedSeconds() const {
    const auto isHeld = [this](const Input& input) {
        return input.type != Input::Type::tilt && takes(input);
    };
    if (std::ranges::any_of(links_.currentInput(), isHeld)) {
        return 0;
    }
    return touchedAt_ ? context_.seconds - *touchedAt_ : std::numeric_limits<double>::infinity();
}

void EffectSlot::tick(double seconds, double budgetSeconds) {
    for (const InstancePtr& instance : {current_, outgoing_}) {
        if (instance && !context_.paused) {
            instance->tick(seconds, budgetSeconds);
        }
    }
    if (!context_.paused) {
        slides_->tick();
    }
    if (!fade_) {
        return;
    }
    fade_->tick(seconds, budgetSeconds);
    InstancePtr gone;
    if (fade_->ended()) {
        fade_.reset();
        gone = std::exchange(outgoing_, nullptr);
    }
    if (!fade_ || !fade_->frame()) {
        links_.drew(*this, {});
    }
    abandon(gone);
}

void EffectSlot::inputChanged() {
    for (const InstancePtr& instance : {current_, outgoing_}) {
        if (instance && instance->running.effect().descriptor.role == EffectRole::filter) {
            instance->inputsChanged();
        }
    }
}

void EffectSlot::instanceDrew(const EffectInstance& instance, const Rect& part) {
    if (&instance == current_.get()) {
        drewAt_ = context_.clock.now();
        links_.drew(*this, fade_ ? Rect() : part); // a fade is presented on each tick
    }
}

void EffectSlot::seek() {
    if (fade_) {
        fade_->seek();
    }
    if (fade_ && fade_->ended()) {
        fade_.reset();
        abandon(std::exchange(outgoing_, nullptr));
    }
    for (const InstancePtr& instance : {current_, outgoing_}) {
        if (instance) {
            instance->running.setTime(context_.seconds - instance->originSeconds);
        }
    }
}

void EffectSlot::draw(const Done& done) {
    if (format_.live) {
        drawInstances(done);
    } else {
        slides_->catchUp([this, done](const Outcome&) { drawInstances(done); });
    }
}

void EffectSlot::drawInstances(const Done& done) {
    inputChanged();
    std::vector<Task> tasks;
    for (const InstancePtr& instance : {current_, outgoing_}) {
        if (instance) {
            tasks.emplace_back([instance](const Done& drawn) { instance->draw(drawn); });
        }
    }
    if (fade_ && !format_.live) {
        tasks.emplace_back([this](const Done& drawn) { fade_->draw(drawn); });
    }
    runInOrder(tasks, done);
}

void EffectSlot::setFormat(const OutputFormat& format) {
    if (std::exchange(format_, format) == format) {
        return;
    }
    for (const InstancePtr& instance : {current_, outgoing_, loading_, preloaded_, recovery_->trial()}) {
        if (instance) {
            instance->setFormat(format);
        }
    }
    drawIfPaused();
}

void EffectSlot::drawIfPaused() {
    if (context_.paused && current_) {
        current_->draw();
    }
}

Picture EffectSlot::picture() const {
    if (fade_ && fade_->frame()) {
        return {.frame = fade_->frame()};
    }
    Picture picture = pictureOf(current_);
    if (fade_ && picture.frame) {
        picture.under = pictureOf(outgoing_).frame;
        picture.mix = fade_->mix();
    }
    return picture;
}

Selection EffectSlot::selection() const {
    if (recovery_->wanted()) {
        return *recovery_->wanted();
    }
    return {
        .effect = effect(), .values = values(), .follows = follows(), .transient = true, .missing = missing};
}

EffectPtr EffectSlot::effect() const { return current_ ? current_->running.effectPtr() : nullptr; }

EffectPtr EffectSlot::wantedEffect() const {
    return recovery_->wanted() ? recovery_->wanted()->effect : effect();
}

Values EffectSlot::values() const { return current_ ? current_->running.values() : Values(); }

Follows EffectSlot::follows() const { return current_ ? current_->follower.follows : Follows(); }

Readings EffectSlot::readings() const { return current_ ? current_->running.readings() : Readings(); }

Phone EffectSlot::phoneOf(PlayerId player) const {
    return current_ ? phoneFor(current_->running.phones(), player) : Phone();
}

wire::Pacing EffectSlot::pacing() const {
    return current_ && effect()->descriptor.slidesParam() == nullptr ? current_->running.pacing()
                                                                     : wire::Pacing();
}

Warnings EffectSlot::warnings() const { return current_ ? current_->running.warnings() : Warnings(); }

std::optional<Progress> EffectSlot::progress() const {
    const InstancePtr& instance = loading_ ? loading_ : current_;
    return instance ? instance->running.progress() : std::nullopt;
}

int EffectSlot::runnerPid() const { return current_ ? current_->running.pid() : 0; }

std::optional<wire::Renderer> EffectSlot::renderer() const {
    return current_ ? current_->running.renderer() : std::nullopt;
}

int EffectSlot::restarts() const { return recovery_->restarts(); }

Clock::Time EffectSlot::lastHealthy() const {
    const bool betweenFrames = current_ && !current_->running.busy();
    const bool loadingChange = runnerPid() != 0 && current_->running.loadingChange();
    return betweenFrames || loadingChange ? context_.clock.now() : drewAt_;
}

} // namespace glow
