#include "lone_step.hpp"

namespace bouncy {
namespace {

/// Gives the side whose wall was met: -1, 1, or 0 for neither.
double meetWalls(double& position, double& velocity, double low, double high, double bounciness) {
    const double side = position >= high ? 1 : position <= low ? -1 : 0;
    position = std::max(low, std::min(position, high));
    if (velocity * side > 0) {
        velocity *= -bounciness;
    }
    return side;
}

} // namespace

void stepAlone(Body& body, const Laws& laws) {
    body.velocity = (body.velocity + laws.fall(body.weight)) * laws.airFactor();
    body.position += body.velocity;
    const Box room = laws.walls.inset(body.shape.radius);
    const Vec2 met{meetWalls(body.position.x, body.velocity.x, room.min.x, room.max.x, body.bounciness),
                   meetWalls(body.position.y, body.velocity.y, room.min.y, room.max.y, body.bounciness)};
    body.supported = dot(met, laws.floorward()) > 0;
    if (body.supported) {
        dragOnFloor(body, laws);
    }
}

void dragOnFloor(Body& body, const Laws& laws) {
    const Vec2 floorward = laws.floorward();
    if (std::abs(dot(body.velocity, floorward)) <= 1) {
        double& along = floorward.x == 0 ? body.velocity.x : body.velocity.y;
        along -= along * laws.groundDrag;
    }
}

} // namespace bouncy
