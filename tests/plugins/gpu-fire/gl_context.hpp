#pragma once

#include "fire.hpp"

#include <QImage>

namespace gpu_fire {

/// A real context with no display, current for as long as this lives.
class GlContext {
public:
    explicit GlContext(bool gles);
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext();

    std::string header() const { return gles_ ? "#version 300 es\n" : "#version 330 core\n"; }

private:
    bool gles_;
    void* display_;
    void* context_;
};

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
