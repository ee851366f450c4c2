#include "fingers.hpp"

namespace bouncy {
namespace {

constexpr double fingerRadius = 28;
constexpr double fastestThrow = 48;
constexpr std::size_t ballsSearchedEachStep = 20'000;

} // namespace

void Fingers::press(FingerId id, Vec2 at) { fingers_[id].at = at; }

void Fingers::move(FingerId id, Vec2 to) {
    if (const auto found = fingers_.find(id); found != fingers_.end()) {
        found->second.at = to;
    }
}

void Fingers::lift(FingerId id, Vec2 at) {
    const auto found = fingers_.find(id);
    if (found == fingers_.end()) {
        return;
    }
    const Finger& finger = found->second;
    for (const Grip& grip : finger.grips) {
        const Vec2 speed = (at - finger.trail.front()) * (1.0 / static_cast<double>(finger.trail.size()));
        grip.ball->velocity = limited(speed, fastestThrow);
        grip.ball->held = false;
    }
    fingers_.erase(found);
}

void Fingers::liftAllOf(std::uint32_t player) {
    auto next = fingers_.lower_bound({player, 0});
    while (next != fingers_.end() && next->first.player == player) {
        const auto finger = next++;
        lift(finger->first, finger->second.at);
    }
}

void Fingers::letGo(const Ball* ball) {
    for (auto& entry : fingers_) {
        std::erase_if(entry.second.grips, [ball](const Grip& grip) {
            grip.ball->held = ball != nullptr && grip.ball != ball;
            return !grip.ball->held;
        });
    }
}

void Fingers::grab(Finger& finger, std::span<Ball* const> balls) {
    Ball* nearest = nullptr;
    double nearestGap = fingerRadius;
    for (Ball* ball : balls) {
        const Vec2 offset = ball->position - finger.at;
        const double reach = fingerRadius + ball->shape.radius;
        if (ball->held || dot(offset, offset) > reach * reach) {
            continue;
        }
        const double gap = length(offset) - ball->shape.radius;
        if (gap + 2 * ball->shape.radius <= fingerRadius) {
            finger.grips.push_back({ball, offset});
        }
        if (gap < nearestGap) {
            nearest = ball;
            nearestGap = gap;
        }
    }
    if (finger.grips.empty() && nearest != nullptr) {
        finger.grips.push_back({nearest, {}});
    }
    for (const Grip& grip : finger.grips) {
        grip.ball->held = true;
    }
}

void Fingers::carry(std::span<Ball* const> balls, std::vector<Order>& orders) {
    // Each search reads every ball, so many empty fingers over a great crowd take turns.
    const std::size_t turns = 1 + fingers_.size() * balls.size() / ballsSearchedEachStep;
    std::size_t turn = steps_++;
    for (auto& entry : fingers_) {
        Finger& finger = entry.second;
        const bool maySearch = turn++ % turns == 0 || finger.trail.empty();
        if (finger.grips.empty() && maySearch) {
            grab(finger, balls);
        }
        if (finger.trail.size() == trailSteps) {
            finger.trail.erase(finger.trail.begin());
        }
        finger.trail.push_back(finger.at);
        for (const Grip& grip : finger.grips) {
            orders.push_back({grip.ball, {.carryTo = finger.at + grip.offset}});
        }
    }
}

} // namespace bouncy
