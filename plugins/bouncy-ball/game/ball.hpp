// The body that players steer, carry and throw.
#pragma once

#include "engine/body.hpp"
#include "look.hpp"

namespace bouncy {

class Ball : public Body {
public:
    /// The look must outlast the ball.
    explicit Ball(const Look& look) : look_(look) {}

    void draw(Canvas& canvas, std::uint64_t now) const override;
    void answer(const Controls& controls, const Laws& laws) override;

    /// The house ball and the players' balls have one. The rest take the palette's, by their tone.
    std::optional<Rgb> ownColor;
    float tone = 0;
    float luck = 0;      ///< 0 to 1, drawn once: its tone when that is left to chance
    float smallness = 0; ///< 0 to 1, drawn once: how much `variety` shrinks it
    bool held = false;
    bool placed = false; ///< false until it has been found a spot
    bool leaving = false;

private:
    const Look& look_;
};

} // namespace bouncy
