#include "fingers.hpp"

#include <algorithm>
#include <cmath>

namespace doom_fire {

namespace {

constexpr double emberCoolingPerStep = 0.6;
/// How much cooler than its middle a brush's rim is.
constexpr double rimCooling = 22;

double radiusInCells(const Brush& brush, const FireGrid& grid) {
    return std::max(1.0, brush.radius * grid.rows());
}

} // namespace

void Fingers::press(FireGrid& grid, Id id, Spot spot, Brush brush) { dab(grid, held_[id] = {spot, brush}); }

void Fingers::move(FireGrid& grid, Id id, Spot spot) {
    const auto found = held_.find(id);
    if (found == held_.end()) {
        return;
    }
    Finger& finger = found->second;
    const Spot from = finger.spot;
    const double cells = std::hypot((spot.x - from.x) * grid.columns(), (spot.y - from.y) * grid.rows());
    const int dabs = 1 + static_cast<int>(2 * cells / radiusInCells(finger.brush, grid));
    for (int index = 1; index <= dabs; ++index) {
        const double along = static_cast<double>(index) / dabs;
        finger.spot = {std::lerp(from.x, spot.x, along), std::lerp(from.y, spot.y, along)};
        dab(grid, finger);
    }
}

void Fingers::burn(FireGrid& grid, double steps) {
    if (embers_) {
        fitEmbers(grid);
        coolingOwed_ += emberCoolingPerStep * steps;
        const auto loss = static_cast<Heat>(coolingOwed_);
        coolingOwed_ -= loss;
        const int rows = grid.rows();
        for (int x = 0; x < grid.columns(); ++x) {
            Heat* heat = grid.column(x);
            Heat* ember = embers_->column(x);
            for (int y = 0; y < rows; ++y) {
                const Heat left = std::max(ember[y], loss) - loss;
                ember[y] = left;
                heat[y] = std::max(heat[y], left);
            }
        }
        hottestEmber_ -= loss;
        if (hottestEmber_ <= 0) {
            embers_.reset();
        }
    }
    for (const auto& [id, finger] : held_) {
        dab(grid, finger);
    }
}

void Fingers::fitEmbers(const FireGrid& grid) {
    if (!embers_) {
        embers_.emplace(grid.columns(), grid.rows());
    } else if (embers_->columns() != grid.columns() || embers_->rows() != grid.rows()) {
        embers_ = embers_->resized(grid.columns(), grid.rows());
    }
}

void Fingers::dab(FireGrid& grid, const Finger& finger) {
    fitEmbers(grid);
    hottestEmber_ = maxHeat;
    const double radius = radiusInCells(finger.brush, grid);
    const double centreX = finger.spot.x * (grid.columns() - 1);
    const double centreY = finger.spot.y * (grid.rows() - 1);
    const int right = std::min(grid.columns() - 1, static_cast<int>(centreX + radius));
    const int bottom = std::min(grid.rows() - 1, static_cast<int>(centreY + radius));
    for (int x = std::max(0, static_cast<int>(centreX - radius)); x <= right; ++x) {
        for (int y = std::max(0, static_cast<int>(centreY - radius)); y <= bottom; ++y) {
            const double out =
                ((x - centreX) * (x - centreX) + (y - centreY) * (y - centreY)) / (radius * radius);
            if (out > 1) {
                continue;
            }
            Heat& ember = embers_->at(x, y);
            if (finger.brush.touch == Touch::douse) {
                grid.at(x, y) = ember = 0;
            } else {
                ember = std::max<Heat>(ember, maxHeat - static_cast<int>(rimCooling * out));
                grid.at(x, y) = std::max(grid.at(x, y), ember);
            }
        }
    }
}

} // namespace doom_fire
