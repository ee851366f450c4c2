#include "engine/render_scale.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

constexpr double fewestPixels = 320 * 180;
constexpr double aimedLoad = 0.75; // of the budget; between the two limits below, nothing changes
constexpr double heavyLoad = 1.0;
constexpr double lightLoad = 0.5;
constexpr std::size_t framesToJudge = 9;

Size scaledSize(Size size, double by) {
    return {std::max(1, static_cast<int>(std::lround(size.width * by))),
            std::max(1, static_cast<int>(std::lround(size.height * by)))};
}

} // namespace

OutputFormat RenderScale::apply(const OutputFormat& full) const {
    const double scale = std::sqrt(pixels_ / static_cast<double>(full.pixels.area()));
    OutputFormat output = full;
    if (scale < 0.95) {
        output.pixels = scaledSize(full.pixels, scale);
    }
    return output;
}

OutputFormat withinShare(OutputFormat output, const OutputFormat& full, double share) {
    output.pixels = std::min(output.pixels, scaledSize(full.pixels, share),
                             [](Size one, Size other) { return one.area() < other.area(); });
    output.cells = full.terminal ? full.cells : scaledSize(full.cells, std::max(share, 0.5));
    return output;
}

void RenderScale::sharpen(const OutputFormat& full, double seconds) {
    constexpr double stillFrameSeconds = 0.15;
    const auto now = static_cast<double>(apply(full).pixels.area());
    const double affordable = now * stillFrameSeconds / std::max(seconds, 1e-3);
    if (affordable > 1.5 * now) {
        pixels_ = std::min(static_cast<double>(full.pixels.area()), affordable);
    }
}

void RenderScale::observe(const OutputFormat& full, double seconds, double budgetSeconds) {
    loads_.push_back(seconds / budgetSeconds);
    if (loads_.size() < framesToJudge) {
        return;
    }
    std::ranges::sort(loads_);
    const double load = loads_[loads_.size() / 2]; // the median, so that one stall changes nothing
    loads_.clear();
    if (load > heavyLoad || load < lightLoad) {
        const auto now = static_cast<double>(apply(full).pixels.area());
        pixels_ = std::max(fewestPixels, now * std::min(aimedLoad / load, 2.0));
    }
}

} // namespace glow
