#include "display/glyph_masks.hpp"

#include <QFontMetricsF>
#include <QImage>
#include <QPainter>

#include <array>
#include <cmath>

namespace glow {
namespace {

constexpr std::size_t maxMaskBytes = std::size_t{16} << 20;

class MaskPainter {
public:
    explicit MaskPainter(Size cell) : cell_(cell), mask_(cell.area()) {}

    std::vector<std::uint8_t> paint(char32_t glyph) && {
        if (glyph >= 0x2580 && glyph <= 0x259F) {
            block(glyph);
        } else if (glyph >= 0x2800 && glyph <= 0x28FF) {
            braille(glyph - 0x2800);
        } else if (glyph != ' ' && !boxLines(glyph)) {
            fromFont(glyph);
        }
        return std::move(mask_);
    }

private:
    void fill(const Rect& part, std::uint8_t cover = 255) {
        const Rect inside = part.intersected(Rect::of(cell_));
        for (int y = inside.y; y < inside.bottom(); ++y) {
            std::fill_n(&mask_[y * cell_.width + inside.x], inside.width, cover);
        }
    }

    void fillEighths(int left, int top, int right, int bottom) {
        const auto across = [&](int eighths) { return (eighths * cell_.width + 4) / 8; };
        const auto down = [&](int eighths) { return (eighths * cell_.height + 4) / 8; };
        fill({across(left), down(top), across(right) - across(left), down(bottom) - down(top)});
    }

    void block(char32_t glyph) {
        const int index = static_cast<int>(glyph - 0x2580);
        if (glyph == U'▀' || glyph == U'▔') {
            fillEighths(0, 0, 8, glyph == U'▀' ? 4 : 1);
        } else if (glyph <= U'█') {
            fillEighths(0, 8 - index, 8, 8);
        } else if (glyph <= U'▏') {
            fillEighths(0, 0, 16 - index, 8);
        } else if (glyph == U'▐' || glyph == U'▕') {
            fillEighths(glyph == U'▐' ? 4 : 7, 0, 8, 8);
        } else if (glyph <= U'▓') {
            fill(Rect::of(cell_), static_cast<std::uint8_t>((index - 16) * 64));
        } else {
            constexpr std::array<int, 10> quadrants{4, 8, 1, 13, 9, 7, 11, 2, 6, 14}; // bits in reading order
            for (int bit = 0; bit < 4; ++bit) {
                if ((quadrants.at(glyph - U'▖') >> bit & 1) != 0) {
                    fillEighths(bit % 2 * 4, bit / 2 * 4, bit % 2 * 4 + 4, bit / 2 * 4 + 4);
                }
            }
        }
    }

    void braille(unsigned dots) {
        constexpr std::array<std::array<int, 2>, 4> bitAt{{{0, 3}, {1, 4}, {2, 5}, {6, 7}}};
        const double across = cell_.width / 2.0;
        const double down = cell_.height / 4.0;
        const double radius = 0.4 * std::min(across, down);
        for (int y = 0; y < cell_.height; ++y) {
            for (int x = 0; x < cell_.width; ++x) {
                const auto column = static_cast<int>((x + 0.5) / across);
                const auto row = static_cast<int>((y + 0.5) / down);
                const double distance =
                    std::hypot(x + 0.5 - (column + 0.5) * across, y + 0.5 - (row + 0.5) * down);
                if ((dots >> bitAt.at(row).at(column) & 1) != 0) {
                    mask_[y * cell_.width + x] =
                        static_cast<std::uint8_t>(255 * std::clamp(radius + 0.5 - distance, 0.0, 1.0));
                }
            }
        }
    }

    bool boxLines(char32_t glyph) {
        const auto among = [&](std::u32string_view glyphs) {
            return glyphs.find(glyph) != std::u32string_view::npos;
        };
        const int line = std::max(1, cell_.width / 8);
        const int x = (cell_.width - line) / 2;
        const int y = (cell_.height - line) / 2;
        const std::array<std::pair<bool, Rect>, 4> arms{{{among(U"─┐┘┤┬┴┼"), {0, y, x + line, line}},
                                                         {among(U"─┌└├┬┴┼"), {x, y, cell_.width, line}},
                                                         {among(U"│└┘├┤┴┼"), {x, 0, line, y + line}},
                                                         {among(U"│┌┐├┤┬┼"), {x, y, line, cell_.height}}}};
        for (const auto& [has, arm] : arms) {
            fill(has ? arm : Rect{});
        }
        return std::ranges::any_of(arms, [](const auto& arm) { return arm.first; });
    }

    void fromFont(char32_t glyph) {
        QFont font(QStringLiteral("monospace"));
        font.setStyleHint(QFont::Monospace, QFont::NoSubpixelAntialias);
        font.setPixelSize(std::max(1, static_cast<int>(std::min(cell_.height / 1.17, cell_.width / 0.6))));
        QImage image(cell_.width, cell_.height, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setFont(font);
        painter.setPen(Qt::white);
        painter.drawText(image.rect(), Qt::AlignCenter | Qt::TextDontClip, QString::fromUcs4(&glyph, 1));
        painter.end();
        for (int y = 0; y < cell_.height; ++y) {
            for (int x = 0; x < cell_.width; ++x) {
                mask_[y * cell_.width + x] = static_cast<std::uint8_t>(qAlpha(image.pixel(x, y)));
            }
        }
    }

    Size cell_;
    std::vector<std::uint8_t> mask_;
};

} // namespace

const std::vector<std::uint8_t>& GlyphMasks::get(char32_t glyph, Size cell) {
    const std::uint64_t key =
        std::uint64_t{glyph} << 40 | std::uint64_t(cell.width) << 20 | std::uint64_t(cell.height);
    if (const auto found = masks_.find(key); found != masks_.end()) {
        return found->second;
    }
    if (bytes_ > maxMaskBytes) {
        masks_.clear();
        bytes_ = 0;
    }
    bytes_ += cell.area() + 64;
    return masks_[key] = MaskPainter(cell).paint(glyph);
}

} // namespace glow
