// Gives a runner the frames that its filter or transition works on.
#pragma once

#include "base/posix_handles.hpp"
#include "host/runner_link.hpp"
#include "model/descriptor.hpp"
#include "model/gpu.hpp"

namespace glow {

/// A runner gets copies in a buffer of its own, so it sees nothing else, and cannot change them for others.
class InputFeed {
public:
    struct Frames {
        std::size_t count = 0;
        double progress = 0;
        /// Fills in one frame, and returns whether it may be transparent.
        std::function<bool(std::size_t index, std::span<std::uint32_t> pixels, Size size)> paint;
        /// The same on the GPU. It is optional.
        std::function<bool(std::size_t index, Gpu& gpu, const SharedImage& target)> draw;
    };

    /// The sample pictures, as many as this role takes.
    static Frames samples(EffectRole role, double progress);

    /// With a count of 0, a filter or a transition that has no file parameter gets the samples.
    void set(Frames frames);
    /// The frames must be painted again.
    void invalidate() { stale_ = true; }
    bool stale() const { return stale_ && sentCount_ + frames_.count > 0; }

    /// Paints what the runner lacks, on the `gpu` if there is one, and then returns its fence. Call it only
    /// while the runner waits for a request.
    FileHandle addTo(wire::Advance& request, const Descriptor& effect, const std::shared_ptr<Gpu>& gpu);
    /// These answer WantInputFrames and WantInputImage. They throw if the runner has no need of them.
    void grant(RunnerLink& runner);
    void grantImage(RunnerLink& runner);
    /// For a new runner.
    void startOver();

private:
    /// Each returns whether the buffers are new.
    bool provideImages(std::size_t count, Size size, const std::shared_ptr<Gpu>& gpu);
    bool provideMemory(std::size_t bytes);

    Frames frames_;
    std::shared_ptr<Gpu> gpu_;
    std::vector<std::shared_ptr<SharedImage>> images_;
    std::size_t imagesSent_ = 0;
    std::uint32_t imageSets_ = 0; ///< how many have been made
    FileHandle unsent_;
    Mapping buffer_;
    Size size_;
    std::size_t sentCount_ = 0;
    bool transparent_ = false;
    bool stale_ = true;
};

} // namespace glow
