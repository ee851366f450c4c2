// A layer's effect, or one of its filters: its values, its recovery, and the fade to the next.
#pragma once

#include "base/failure.hpp"
#include "engine/context.hpp"
#include "engine/deferred_actions.hpp"
#include "engine/fade.hpp"
#include "engine/selection.hpp"
#include "model/frame_sink.hpp"

namespace glow {

class SlideChanger;
class SlotRecovery;

class EffectSlot {
public:
    struct Links {
        /// What brings an effect that has just started up to date.
        std::function<std::vector<Input>()> currentInput;
        /// What a filter in this slot works on. Nothing if it runs by itself.
        std::function<std::optional<InputPicture>(const EffectSlot&)> filterInput;
        /// Its runner has answered. `part` of picture() has changed, or without one, any of it may have.
        std::function<void(const EffectSlot&, std::optional<Rect> part)> drew;
        /// Its effect, values, follows or problem have changed.
        std::function<void()> changed;
        std::function<void()> progressed;
    };

    /// `context` must outlive it.
    EffectSlot(SceneContext& context, std::string name, const OutputFormat& format, Links links);
    ~EffectSlot();

    /// `done` is called once the effect has drawn. On failure the old one stays. A later selection cancels
    /// this.
    void select(const Selection& selection, const Done& done);
    bool selecting() const { return loading_ != nullptr; }
    bool selectingTransient() const { return loading_ && loading_->transient; }
    void cancelSelection(const std::string& reason);

    /// `wanted` has failed, and is tried again later and when it is rebuilt. Meanwhile the slot shows any
    /// effect that works if it `fallsBack`, and otherwise nothing.
    void fallBack(const Selection& wanted, const std::string& reason = {});

    /// Ends its runners, and answers all that waits for it. It may be destroyed from the event loop
    /// afterwards.
    void shutDown();

    /// The next effect that can be shown, forwards or backwards. Null if there is none.
    EffectPtr neighbour(int direction) const;

    /// Starts an effect unseen, in place of any that was preloaded before. `done` is called once it has
    /// drawn.
    void preload(const Selection& selection, const Done& done);
    /// Fades to that effect at once. False if there is none, or it has died meanwhile.
    bool showPreloaded();
    void dropPreloaded();

    /// Calls `action` now, or else as soon as the selection under way has ended.
    void whenSettled(const std::function<void()>& action) { deferred_.add(action); }
    /// The same, but it waits two seconds at most for a transient selection.
    void whenSettledOrSoon(const std::function<void()>& action) { deferred_.addWithTimeout(action); }
    /// True while a selection, or several changes, wait for a runner.
    bool backlogged() const;

    /// All on one frame, or none.
    void set(const Values& values, const Done& done);
    /// The same, and if the effect takes the values, its follows are replaced too.
    void set(const Values& values, const Follows& follows, const Done& done);
    /// Live, for values that change many times a second: they go with the next frame, and cause no other.
    void setSoon(const Values& values);
    /// For when no frame is coming. Values that come faster than the effect takes them are merged.
    void sendComingValues();
    /// The parameter's value, counting those.
    Value comingValue(const std::string& param) const;
    void setFollows(const Follows& follows);
    /// Remembers what is showing, even if it was transient.
    void keep();

    /// Input that Players has accepted.
    void give(const std::vector<Input>& inputs);
    /// Counts the input as play, if the effect takes it.
    void noteTouch(const Input& input);
    /// True while so much input waits that no more should begin.
    bool congested() const;
    /// Of the slot's time, since anyone last held, gave or changed something that the effect answers.
    double untouchedSeconds() const;

    /// Live. A fade goes on even in a pause.
    void tick(double seconds, double budgetSeconds);
    /// Live: a filter's input has changed.
    void inputChanged();
    /// Whether a frame is on its way.
    bool drawing() const { return current_ && current_->running.queued() > 0; }

    /// Not live: moves to the scene's time.
    void seek();
    void draw(const Done& done);

    void setFormat(const OutputFormat& format);
    void drawIfPaused();
    bool takes(const Input& input) const;

    /// In a fade it has two frames. It has none until the first effect has started.
    Picture picture() const;
    bool fading() const { return outgoing_ != nullptr; }
    /// Null until the first effect has started.
    EffectPtr effect() const;
    /// The effect that a fallback has replaced, or else effect().
    EffectPtr wantedEffect() const;
    /// What the slot should show, as it now is: the effect that is on, or else the one that is left out.
    Selection selection() const;
    /// Why its effect is left out. Empty if it is not, or if that is `missing`.
    const std::string& problem() const { return problem_; }
    Values values() const;
    Follows follows() const;
    Readings readings() const;
    /// What its effect shows on this player's phone.
    Phone phoneOf(PlayerId player) const;
    /// What the effect says of itself. A slideshow has no length.
    wire::Pacing pacing() const;
    Warnings warnings() const;
    std::optional<Progress> progress() const;
    /// Differs whenever another effect or preset has come on, and from one run to the next.
    std::uint64_t look() const { return look_; }
    /// Counts a preset that was put on without a selection.
    void countLook() { ++look_; }
    int runnerPid() const;
    /// What draws the effect, if that is a gl one.
    std::optional<wire::Renderer> renderer() const;
    int restarts() const;
    /// When it last drew, or was right not to.
    Clock::Time lastHealthy() const;

    const std::string id;
    bool fallsBack = false;
    bool remembers = false;       ///< its values become those that its effect next starts with
    std::uint64_t seedOffset = 0; ///< so that two of one effect differ
    std::shared_ptr<const MissingEffect> missing; ///< until an effect comes on

private:
    friend class SlideChanger;
    friend class SlotRecovery;
    enum class Look { another, same };

    InstancePtr instantiate(const Selection& selection);
    Outcome checkAvailable(const Effect& effect) const;
    /// As select(), but for any effect, and recovery goes on.
    void load(const Selection& selection, const Done& done);
    /// Fades to an effect that was started unseen, and takes it. False if it has died meanwhile.
    bool showStarted(InstancePtr& started, const Fade::Plan& plan);
    void fadeTo(const InstancePtr& instance, const Fade::Plan& plan, Look look = Look::another);
    void drawInstances(const Done& done);
    void leaveOut(const std::string& reason);
    void instanceDrew(const EffectInstance& instance, const Rect& part);
    void announce();

    SceneContext& context_;
    OutputFormat format_;
    Links links_;

    InstancePtr current_;
    InstancePtr outgoing_; ///< during a fade
    InstancePtr loading_;  ///< selected, and not yet drawn
    InstancePtr preloaded_;
    Fade::Plan preloadedFade_;
    std::unique_ptr<Fade> fade_;
    DeferredActions deferred_;
    std::string problem_;

    std::optional<double> touchedAt_;
    Clock::Time drewAt_;
    std::uint64_t look_;
    std::unique_ptr<SlotRecovery> recovery_;
    std::unique_ptr<SlideChanger> slides_;
};

} // namespace glow
