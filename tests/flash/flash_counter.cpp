#include "flash_counter.hpp"

#include <array>
#include <cmath>

namespace testing {
namespace {

std::uint32_t colorAt(const glow::Frame& frame, glow::Size screen, int x, int y) {
    const int halfRow = 2 * y * frame.size.height / screen.height;
    const int index = halfRow / 2 * frame.size.width + x * frame.size.width / screen.width;
    if (frame.kind == glow::FrameKind::pixels) {
        return frame.pixels[index];
    }
    const glow::Cell& cell = frame.cells[index];
    return cell.glyph == U'█' || (cell.glyph == U'▀' && halfRow % 2 == 0) ? cell.foreground : cell.background;
}

double linearOf(double level) {
    static const auto table = [] {
        std::array<double, 256> all{};
        for (int index = 0; index < 256; ++index) {
            const double value = index / 255.0;
            all.at(index) = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        }
        return all;
    }();
    return table.at(static_cast<std::size_t>(level));
}

} // namespace

FlashCounter::FlashCounter(glow::Size screen)
    : screen_(screen), general_(screen.area()), red_(screen.area()) {}

void FlashCounter::Plot::add(State state, double threshold, double seconds) {
    if (!peak && !valley) {
        peak = valley = state;
    }
    const auto farFrom = [&](const State& other) {
        return std::abs(state.value - other.value) >= threshold && (state.qualifies || other.qualifies);
    };
    if (peak && state.value > peak->value) {
        peak = state;
    }
    if (valley && state.value < valley->value) {
        valley = state;
    }
    if (peak && farFrom(*peak)) {
        transitions.push_back(seconds);
        peak.reset();
        valley = state;
    } else if (valley && farFrom(*valley)) {
        transitions.push_back(seconds);
        valley.reset();
        peak = state;
    }
}

void FlashCounter::see(const glow::Picture& picture, double seconds) {
    for (int y = 0; y < screen_.height; ++y) {
        for (int x = 0; x < screen_.width; ++x) {
            const std::uint32_t over = colorAt(*picture.frame, screen_, x, y);
            const std::uint32_t under = picture.under ? colorAt(*picture.under, screen_, x, y) : over;
            const auto channel = [&](int shift) {
                const double from = under >> shift & 0xFF;
                return linearOf(from + ((over >> shift & 0xFF) - from) * picture.mix);
            };
            const double r = channel(16);
            const double g = channel(8);
            const double b = channel(0);
            const double luminance = 0.2126 * r + 0.7152 * g + 0.0722 * b;
            const int index = y * screen_.width + x;
            general_[index].add({luminance, luminance < 0.8}, 0.1, seconds);
            red_[index].add({std::max(0.0, r - g - b) * 320, r > 0 && r / (r + g + b) >= 0.8}, 20, seconds);
        }
    }
    failed_ = failed_ || tooWide(general_, seconds) || tooWide(red_, seconds);
}

bool FlashCounter::tooWide(const std::vector<Plot>& plots, double seconds) const {
    const int stride = screen_.width + 1;
    std::vector<int> sums(glow::Size{stride, screen_.height + 1}.area()); // of all above and to the left
    const auto sum = [&](int x, int y) -> int& { return sums[y * stride + x]; };
    const int wide = screen_.width / 3;
    const int high = screen_.height / 3;
    for (int y = 1; y <= screen_.height; ++y) {
        for (int x = 1; x <= screen_.width; ++x) {
            const std::vector<double>& times = plots[(y - 1) * screen_.width + x - 1].transitions;
            const bool flashes = times.size() >= 7 && seconds - times[times.size() - 7] < 1;
            sum(x, y) = (flashes ? 1 : 0) + sum(x - 1, y) + sum(x, y - 1) - sum(x - 1, y - 1);
            if (x >= wide && y >= high &&
                4 * (sum(x, y) - sum(x - wide, y) - sum(x, y - high) + sum(x - wide, y - high)) >
                    wide * high) {
                return true;
            }
        }
    }
    return false;
}

} // namespace testing
