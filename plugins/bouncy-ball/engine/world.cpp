#include "world.hpp"

#include "lone_step.hpp"

#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

namespace bouncy {
namespace {

constexpr std::uint64_t stepsToRest = stepsPerSecond / 2;
constexpr std::uint64_t stepsBetweenWatches = 3;
constexpr double stillDistance = 0.05;
constexpr double wedgedSpeed = 6;      // a body that rises faster than this is on its way out of a pile
constexpr double floorDistance = 0.01; // the solver's rounding can leave a body this far off the floor

Float2 narrowed(Vec2 value) { return {static_cast<float>(value.x), static_cast<float>(value.y)}; }

/// Also flushes a tiny velocity to zero, before it becomes a denormal and slows the processor.
Vec2 widened(Float2 value) {
    return {std::abs(value.x) < 1e-9F ? 0 : value.x, std::abs(value.y) < 1e-9F ? 0 : value.y};
}

Particles particlesOf(std::span<Body* const> bodies, std::size_t moving) {
    const std::size_t slots = bodies.size() + 2;
    const std::vector<Float2> points(slots);
    const std::vector<float> numbers(slots);
    Particles particles{moving, bodies.size(), points, points, numbers, numbers, numbers, numbers};
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const Body& body = *bodies[slot];
        particles.position[slot] = narrowed(body.position);
        particles.radius[slot] = static_cast<float>(body.shape.radius);
        particles.mass[slot] = static_cast<float>(body.mass());
        particles.bounciness[slot] = static_cast<float>(body.bounciness);
        particles.weight[slot] = body.fixed ? 0 : static_cast<float>(body.weight);
    }
    return particles;
}

MovingBodies summaryOf(std::span<Body* const> moving) {
    MovingBodies bodies{.count = moving.size(), .smallestRadius = worldHeight};
    for (const Body* body : moving) {
        bodies.smallestRadius = std::min(bodies.smallestRadius, body->shape.radius);
        bodies.greatestWeight = std::max(bodies.greatestWeight, body->weight);
    }
    return bodies;
}

} // namespace

Body& World::adopt(std::unique_ptr<Body> body) {
    if (members_.size() >= mostBodies) {
        throw std::length_error("a world holds at most " + std::to_string(mostBodies) + " bodies");
    }
    reshaped();
    members_.push_back({.body = std::move(body), .movedAt = age_});
    return *members_.back().body;
}

void World::removeIf(const std::function<bool(const Body&)>& unwanted) {
    if (std::erase_if(members_, [&](const Member& member) { return unwanted(*member.body); }) > 0) {
        reshaped();
    }
}

void World::setLaws(const Laws& laws) {
    if (laws.walls != laws_.walls) {
        reshaped();
    } else if (laws != laws_) {
        wake();
    }
    laws_ = laws;
}

void World::wake() {
    resting_ = false;
    wokenAt_ = age_;
}

void World::reshaped() {
    prepared_ = false;
    wake();
}

void World::step(std::span<const Order> orders) {
    if (resting_) {
        return;
    }
    ++age_;
    if (!prepared_) {
        prepareCrowd();
    }
    if (movingBodies_.count == 1 && members_.size() == 1) {
        pace_ = {};
        stepAlone(*members_.front().body, laws_);
    } else if (movingBodies_.count > 0) {
        stepCrowd();
    }
    for (const Order& order : orders) {
        order.body->answer(order.controls, laws_);
    }
    if (age_ % stepsBetweenWatches == 0) {
        watchForRest();
    }
}

void World::prepareCrowd() {
    std::vector<Slot> slotsNow(bySlot_.size(), Solver::gone);
    bySlot_.clear();
    const auto enrol = [&](bool fixed) {
        for (Member& member : members_) {
            if (member.body->fixed == fixed) {
                const Slot former = std::exchange(member.slot, static_cast<Slot>(bySlot_.size()));
                if (former != Solver::gone) {
                    slotsNow[former] = member.slot;
                }
                bySlot_.push_back(member.body.get());
            }
        }
    };
    enrol(false);
    movingBodies_ = summaryOf(bySlot_);
    enrol(true);
    if (movingBodies_.count > 0) {
        solver_.reset(particlesOf(bySlot_, movingBodies_.count), laws_.walls, slotsNow);
    } else {
        solver_ = {};
    }
    prepared_ = true;
}

void World::stepCrowd() {
    Particles& particles = solver_.particles();
    for (std::size_t slot = 0; slot < particles.moving; ++slot) {
        const Body& body = *bySlot_[slot];
        particles.position[slot] = narrowed(laws_.walls.inset(body.shape.radius).nearest(body.position));
        particles.velocity[slot] = narrowed(body.velocity);
    }
    pace_ = paceFor(movingBodies_, laws_);
    solver_.step(laws_, pace_);

    const Vec2 floorward = laws_.floorward();
    const double floor = std::max(dot(laws_.walls.min, floorward), dot(laws_.walls.max, floorward));
    const double fall = dot(laws_.fall(pace_.gravityShare), floorward);
    const double airFactor = laws_.airFactor();
    for (std::size_t slot = 0; slot < particles.moving; ++slot) {
        Body& body = *bySlot_[slot];
        const Vec2 freeVelocity = body.velocity * airFactor;
        body.position = {particles.position[slot].x, particles.position[slot].y};
        body.velocity = widened(particles.velocity[slot]);
        const bool supported = dot(body.velocity - freeVelocity, floorward) < 0.5 * fall * body.weight - 1e-3;
        const bool wedged = solver_.pressed(slot) && dot(body.velocity, floorward) > -wedgedSpeed;
        body.supported = supported || wedged;
        if (dot(body.position, floorward) + body.shape.radius > floor - floorDistance) {
            body.supported = true;
            dragOnFloor(body, laws_);
        }
    }
    for (const Hit& hit : solver_.hits()) {
        bySlot_[hit.fixed]->struck(*bySlot_[hit.moving], age_);
    }
}

void World::watchForRest() {
    // Under faint gravity, a body at the top of its flight must not pass for one at rest.
    const double fall = length(laws_.fall(movingBodies_.greatestWeight * pace_.gravityShare));
    const double apexDrop = fall * stepsToRest * stepsToRest / 16;
    const double still = fall > 0 ? std::min(stillDistance, apexDrop) : stillDistance;
    awake_ = 0;
    for (Member& member : members_) {
        const Vec2 drift = member.body->position - member.spot;
        if (dot(drift, drift) > still * still) {
            member.spot = member.body->position;
            member.movedAt = age_;
        }
        awake_ += !member.body->fixed && age_ - member.movedAt < stepsToRest ? 1 : 0;
    }
    resting_ = awake_ == 0 && age_ - wokenAt_ >= stepsToRest;
}

void World::draw(Canvas& canvas) const {
    for (const Member& member : members_) {
        member.body->draw(canvas, age_);
    }
}

std::vector<const Body*> World::bodies() const {
    std::vector<const Body*> all;
    all.reserve(members_.size());
    for (const Member& member : members_) {
        all.push_back(member.body.get());
    }
    return all;
}

std::uint64_t World::stateHash() const {
    std::uint64_t hash = members_.size();
    for (const Member& member : members_) {
        const Body& body = *member.body;
        for (const double value : {body.position.x, body.position.y, body.velocity.x, body.velocity.y}) {
            hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
        }
    }
    return hash ^ hash >> 32;
}

} // namespace bouncy
