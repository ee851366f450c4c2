// Moves the camera as people drag, pinch and press keys.
#pragma once

#include "trace/camera.hpp"

#include <idleglow/cpp/values.hpp>

#include <span>
#include <vector>

namespace rays {

struct CameraKey {
    enum class Action { forward, right, rise, yaw, pitch, zoom, reset };

    std::string_view code;
    std::string_view label;
    idleglow::Pad pad;
    Action action;
    double sign;
};

std::span<const CameraKey> cameraKeys();

/// All players share the one camera. Each has fingers of their own, so two people never make one pinch.
class CameraControls {
public:
    /// `aspect` is the picture's width over its height.
    void input(const idleglow::Input& input, double aspect);

    /// After `returnSeconds` with no input the camera drifts home, unless that is 0.
    void advance(double seconds, double returnSeconds);

    void reset() { viewpoint_ = {}; }
    const Viewpoint& viewpoint() const { return viewpoint_; }

private:
    struct Finger {
        std::uint32_t player;
        std::uint32_t pointer;
        glm::dvec2 place; ///< in heights of the picture
        bool pans;
    };
    struct HeldKey {
        std::uint32_t player;
        const CameraKey* key;
    };

    void press(const idleglow::Input& input);
    void drag(Finger& finger, glm::dvec2 place);
    void act(CameraKey::Action action, double amount);
    void pan(glm::dvec2 moved);
    void driftHome(double seconds);

    Viewpoint viewpoint_;
    std::vector<Finger> fingers_;
    std::vector<HeldKey> held_;
    double idleSeconds_ = 0;
};

} // namespace rays
