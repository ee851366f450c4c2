// The sky, the lamps and the floor. None of it moves, so a terminal need not send it twice.
#pragma once

#include "trace/shader.hpp"

namespace rays {

template <int exponent>
constexpr float power(float base) {
    if constexpr (exponent == 1) {
        return base;
    } else {
        return power<exponent / 2>(base * base) * (exponent % 2 == 1 ? base : 1);
    }
}

/// All colours here are amounts of light, which add up, and all directions have length 1.
struct Backdrop {
    static constexpr glm::vec3 toKey{-0.48F, 0.8F, 0.36F}; ///< the lamp that casts shadows
    static constexpr glm::vec3 toRim{0.8F, 0.36F, -0.48F}; ///< the one that picks out edges

    glm::vec3 zenith;
    glm::vec3 haze;    ///< the lower sky
    glm::vec3 horizon; ///< a band of light, brightest behind the scene
    glm::vec3 key;
    glm::vec3 rim;
    glm::vec3 darkTile;
    glm::vec3 lightTile;
    glm::vec3 line; ///< the glow of the grid

    static const Backdrop& of(BackdropId id);

    glm::vec3 sky(glm::vec3 direction) const {
        const float low = 1 - std::abs(direction.y);
        const float behind = 0.5F - 0.5F * direction.z;
        return zenith + (haze - zenith) * power<6>(low) +
               horizon * (power<24>(low) * (0.2F + 0.8F * power<12>(behind)));
    }

    /// The lamps as a shiny thing mirrors them.
    glm::vec3 lamps(glm::vec3 direction) const {
        const float front =
            glm::smoothstep(-0.3F, 0.9F, direction.z) * glm::smoothstep(-0.02F, 0.3F, direction.y);
        return key * (0.09F * front + 1.5F * glm::smoothstep(0.86F, 0.93F, glm::dot(direction, toKey))) +
               rim * (1.5F * glm::smoothstep(0.82F, 0.93F, glm::dot(direction, toRim)));
    }

    /// The light of all the surroundings on a surface that faces this way.
    glm::vec3 ambient(glm::vec3 normal) const {
        const glm::vec3 above = (zenith + haze) * 0.5F + key * 0.07F;
        return above * (0.7F + 0.3F * normal.y) + key * (0.06F * std::max(0.0F, normal.z));
    }
};

/// How much of a patch of the floor is a light tile, or a line of the grid: from 0 to 1.
/// Taking the mean over the patch keeps the distance free of moire.
float floorPattern(Floor floor, glm::vec2 place, float width);

} // namespace rays
