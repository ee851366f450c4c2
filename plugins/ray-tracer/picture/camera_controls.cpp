#include "picture/camera_controls.hpp"

#include <array>
#include <numbers>

namespace rays {
namespace {

using Action = CameraKey::Action;
using idleglow::Pad;

constexpr std::array<CameraKey, 13> keyTable{{
    {"KeyW", "Fly forward", Pad::button, Action::forward, 1},
    {"KeyS", "Fly back", Pad::button, Action::forward, -1},
    {"KeyA", "Fly left", Pad::none, Action::right, -1},
    {"KeyD", "Fly right", Pad::none, Action::right, 1},
    {"KeyE", "Fly up", Pad::none, Action::rise, 1},
    {"KeyQ", "Fly down", Pad::none, Action::rise, -1},
    {"ArrowLeft", "Orbit left", Pad::left, Action::yaw, -1},
    {"ArrowRight", "Orbit right", Pad::right, Action::yaw, 1},
    {"ArrowUp", "Orbit up", Pad::up, Action::pitch, 1},
    {"ArrowDown", "Orbit down", Pad::down, Action::pitch, -1},
    {"Equal", "Zoom in", Pad::none, Action::zoom, 1},
    {"Minus", "Zoom out", Pad::none, Action::zoom, -1},
    {"KeyR", "Reset the view", Pad::button, Action::reset, 1},
}};

constexpr double keyRate = 1.4;      ///< radians, halvings of the distance, or strides, a second
constexpr double strideUnits = 5;    ///< of the scene
constexpr double dragRadians = 3;    ///< for a drag as long as the picture is high
constexpr double panStrides = 2.6;   ///< likewise
constexpr double zoomPerNotch = 0.2; ///< halvings of the distance

} // namespace

std::span<const CameraKey> cameraKeys() { return keyTable; }

void CameraControls::input(const idleglow::Input& input, double aspect) {
    using Type = idleglow::Input::Type;
    const auto same = [&](const Finger& finger) {
        return finger.player == input.player && finger.pointer == input.pointer;
    };
    const glm::dvec2 place(input.x * aspect, input.y);
    switch (input.type) {
    case Type::pointerDown:
        std::erase_if(fingers_, same);
        fingers_.push_back({input.player, input.pointer, place, input.secondary});
        break;
    case Type::pointerMove:
    case Type::pointerUp:
        if (const auto finger = std::find_if(fingers_.begin(), fingers_.end(), same);
            finger != fingers_.end()) {
            drag(*finger, place);
            if (input.type == Type::pointerUp) {
                fingers_.erase(finger);
            }
        }
        break;
    case Type::wheel: act(Action::zoom, input.y * zoomPerNotch); break;
    case Type::keyDown: press(input); break;
    case Type::keyUp:
        std::erase_if(
            held_, [&](HeldKey held) { return held.player == input.player && held.key->code == input.code; });
        break;
    default: return;
    }
    idleSeconds_ = 0;
}

void CameraControls::advance(double seconds, double returnSeconds) {
    // A key does the same whether one player holds it or ten.
    for (const CameraKey& key : keyTable) {
        if (std::any_of(held_.begin(), held_.end(), [&](HeldKey held) { return held.key == &key; })) {
            act(key.action, key.sign * keyRate * seconds);
        }
    }
    idleSeconds_ = held_.empty() && fingers_.empty() ? idleSeconds_ + seconds : 0;
    if (returnSeconds > 0 && idleSeconds_ > returnSeconds) {
        driftHome(std::min(seconds, idleSeconds_ - returnSeconds));
    }
}

void CameraControls::press(const idleglow::Input& input) {
    for (const CameraKey& key : keyTable) {
        if (key.code == input.code) {
            held_.push_back({input.player, &key});
            act(key.action, 0);
        }
    }
}

void CameraControls::drag(Finger& finger, glm::dvec2 place) {
    const glm::dvec2 moved = place - finger.place;
    const auto other = std::find_if(fingers_.begin(), fingers_.end(), [&](const Finger& each) {
        return each.player == finger.player && &each != &finger;
    });
    if (other != fingers_.end()) {
        const auto gap = [&](glm::dvec2 from) { return std::max(glm::distance(from, other->place), 0.02); };
        act(Action::zoom, std::log2(gap(place) / gap(finger.place)));
        pan(moved / 2.0);
    } else if (finger.pans) {
        pan(moved);
    } else {
        act(Action::yaw, -moved.x * dragRadians);
        act(Action::pitch, moved.y * dragRadians);
    }
    finger.place = place;
}

void CameraControls::pan(glm::dvec2 moved) {
    const double strides = panStrides * std::exp2(-viewpoint_.zoom);
    act(Action::right, -moved.x * strides);
    act(Action::rise, moved.y * strides);
}

void CameraControls::act(Action action, double amount) {
    Viewpoint& view = viewpoint_;
    const glm::dvec3 right(std::cos(view.yawRadians), 0, -std::sin(view.yawRadians));
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 forward =
        glm::cross(up, right) * std::cos(view.pitchRadians) - up * std::sin(view.pitchRadians);
    const auto fly = [&](glm::dvec3 way) {
        view.target = glm::clamp(view.target + way * (amount * strideUnits), -60.0, 60.0);
    };
    switch (action) {
    case Action::forward: fly(forward); break;
    case Action::right: fly(right); break;
    case Action::rise: fly(up); break;
    case Action::yaw: view.yawRadians = std::remainder(view.yawRadians + amount, 2 * std::numbers::pi); break;
    case Action::pitch: view.pitchRadians = std::clamp(view.pitchRadians + amount, -1.55, 1.3); break;
    case Action::zoom: view.zoom = std::clamp(view.zoom + amount, -2.5, 4.0); break;
    case Action::reset: reset(); break;
    }
}

void CameraControls::driftHome(double seconds) {
    Viewpoint& view = viewpoint_;
    const double kept = std::exp(-seconds);
    view = {view.yawRadians * kept, view.pitchRadians * kept, view.zoom * kept, view.target * kept};
    // Arriving exactly lets the backdrop stand still again.
    if (std::abs(view.yawRadians) + std::abs(view.pitchRadians) + std::abs(view.zoom) +
            glm::length(view.target) <
        1e-3) {
        reset();
    }
}

} // namespace rays
