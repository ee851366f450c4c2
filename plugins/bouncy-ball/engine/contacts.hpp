// The pairs of bodies that touch or soon may, grouped so that four can be solved at once.
#pragma once

#include "particles.hpp"

#include <span>

namespace bouncy {

/// Four pairs that share no moving body. Of a pair, only `b` can be fixed.
struct Batch {
    Slots a;
    Slots b;
    Floats reach; ///< the sum of the radii; negative in an unused lane
    Floats share; ///< how much of a change in their relative velocity falls to `a`
    Floats bounciness;
    Floats load;   ///< the speed at which the contact parted them in the last substep
    Points normal; ///< from `a` to `b`
    Floats gap;    ///< negative when they overlap
};

class Contacts {
public:
    /// No moving body is twice in one layer, so the order within it changes nothing.
    struct Layer {
        std::vector<Batch> batches;
        std::size_t pairs = 0;
    };

    void clear(const Particles& particles);
    void add(const Particles& particles, Slot a, Slot b);
    /// Removes the pairs whose gap, with the bodies at `centres`, is `margin` or more.
    void dropDistant(std::span<const Float2> centres, float margin);

    std::span<Layer> layers() { return {layers_.data(), used_}; }
    std::span<const Layer> layers() const { return {layers_.data(), used_}; }

private:
    /// The layer for pairs that fit no other. Its batches hold one pair each.
    static constexpr std::size_t overflow = 64;

    static std::size_t pairsPerBatch(std::size_t layer) { return layer == overflow ? 1 : laneCount; }
    void remove(std::size_t index, Batch& batch, int lane);

    std::array<Layer, overflow + 1> layers_;
    std::size_t used_ = 0;
    std::vector<std::uint64_t> layersOf_; ///< by body, a bit for each layer that it is in
    Slot spare_ = 0;
};

} // namespace bouncy
