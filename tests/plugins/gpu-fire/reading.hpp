// Reads the fire's textures back from the GPU.
#pragma once

#include "fire.hpp"

#include <QImage>

namespace gpu_fire {

/// A heat map on the CPU, with y growing downwards.
struct Heats {
    Size size;
    std::vector<double> cells;

    /// Reads clamp at the edges.
    double at(int x, int y) const;
    double meanOfRow(int y) const;
};

Heats readHeats(const Target& target);
QImage readPicture(const Fire& fire);

} // namespace gpu_fire
