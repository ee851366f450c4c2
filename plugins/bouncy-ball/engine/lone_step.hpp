// The classic rules, for a body with nothing to meet but the walls.
#pragma once

#include "body.hpp"

namespace bouncy {

/// Gravity, air, the move and the walls, in that order.
void stepAlone(Body& body, const Laws& laws);

/// Slows a body that touches the floor, unless it is bouncing off it.
void dragOnFloor(Body& body, const Laws& laws);

} // namespace bouncy
