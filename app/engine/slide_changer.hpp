// Takes a slot through a folder, with a new instance of its effect for each file. See the SDK's
// IG_PARAM_SLIDES.
#pragma once

#include "engine/effect_instance.hpp"
#include "engine/slide_order.hpp"
#include "host/folder_tree.hpp"

namespace glow {

class EffectSlot;

/// A file that is broken, or that ends its runner, is passed over until it is saved again.
class SlideChanger {
public:
    explicit SlideChanger(EffectSlot& slot) : slot_(slot) {}

    /// For an instance that is about to start. Empty if it shows no slides, or there are none.
    Path pick(const Descriptor& effect, const Values& values);
    /// Live: starts the next slide unseen, and shows it when its time comes.
    void tick();
    /// Not live: shows each slide whose time has come.
    void catchUp(const Done& done);
    /// Returns whether the instance was showing a slide, which then counts as broken.
    bool died(const EffectInstance& instance, const RunnerFailure& failure);
    void dropNext();

private:
    /// Of the slide that is on. Nothing if the slot shows no slides.
    std::optional<double> secondsLeft();
    /// Returns false if there is nothing else to show.
    bool startNext(const Done& done);
    void showNext();
    void noteIfBroken(const EffectInstance& instance);
    void noteBroken(const Path& slide, const std::string& reason);

    EffectSlot& slot_;
    FolderTree tree_;
    std::map<Path, SlideOrder> orders_;  ///< by folder, so that a playlist's next visit goes on from there
    std::map<Path, std::string> broken_; ///< each with its stamp
    InstancePtr next_;
    std::weak_ptr<EffectInstance> nextFollows_;
    bool nextReady_ = false;
    double lookAgainAt_ = 0;
    std::string unknownTransition_; ///< the last one that was logged
};

} // namespace glow
