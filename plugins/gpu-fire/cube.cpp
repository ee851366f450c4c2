#include "cube.hpp"

#include <algorithm>
#include <cmath>

namespace gpu_fire {

namespace {

void turn(double& first, double& second, double radians) {
    const double turned = first * std::cos(radians) - second * std::sin(radians);
    second = first * std::sin(radians) + second * std::cos(radians);
    first = turned;
}

} // namespace

std::array<Segment, 12> cubeEdges(double seconds, Size map, double share) {
    constexpr double eye = 5; // from the centre of a cube whose corners are at -1 and 1
    const double widest = std::sqrt(3 / (eye * eye - 3));
    const double radius = share * std::min(map.width, map.height) / 2;
    const double middle = 0.5 + 0.3 * (1 - share); // leaves more room above, for the flames

    std::array<Spot, 8> corners;
    for (int index = 0; index < 8; ++index) {
        double x = (index & 1) != 0 ? 1 : -1;
        double y = (index & 2) != 0 ? 1 : -1;
        double z = (index & 4) != 0 ? 1 : -1;
        turn(x, z, 0.5 + 0.55 * seconds);
        turn(y, z, 0.4 + 0.31 * seconds);
        const double scale = radius / widest / (eye + z);
        corners[index] = {static_cast<float>(0.5 + x * scale / map.width),
                          static_cast<float>(middle + y * scale / map.height)};
    }

    std::array<Segment, 12> edges;
    Segment* edge = edges.data();
    for (int index = 0; index < 8; ++index) {
        for (const int axis : {1, 2, 4}) {
            if ((index & axis) == 0) {
                *edge++ = {corners[index], corners[index | axis]};
            }
        }
    }
    return edges;
}

} // namespace gpu_fire
