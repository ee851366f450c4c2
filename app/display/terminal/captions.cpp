#include "display/terminal/captions.hpp"

#include "base/text.hpp"
#include "display/terminal/glyph_fit.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace glow {
namespace {

// Black is a solid colour in every palette. Any other background would be dithered in some.
constexpr std::uint32_t captionPaper = 0xFF000000;
constexpr std::uint32_t captionInk = 0xFFD8D8D8;
constexpr std::uint32_t captionAccent = 0xFFFFD040;
constexpr std::uint32_t captionRule = 0xFF808080;
constexpr std::uint32_t qrLight = 0xFFFFFFFF;
constexpr int qrMargin = 2; // modules; phones manage with half of what the standard asks

/// A row of text, with an element for each column.
using TextRow = std::u32string;

TextRow columnsFor(const std::string& text, GlyphSet glyphSet) {
    const std::string safe = printable(text);
    TextRow row;
    for (std::string_view rest = safe; !rest.empty();) {
        const char32_t glyph = takeCodePoint(rest).value_or('?');
        const int columns = columnsOf(glyph);
        if (columns == 2 && glyphSet == GlyphSet::unicode) {
            row += {glyph, wideTail};
        } else if (columns > 0) {
            row += fitted({glyph}, glyphSet).glyph;
        }
    }
    return row;
}

/// Breaks at a space where it can, so that a link stays whole if a row can hold it.
std::vector<TextRow> wrapped(std::span<const std::string> lines, int width, GlyphSet glyphSet) {
    const auto room = static_cast<std::size_t>(std::max(width, 2));
    std::vector<TextRow> rows;
    for (const std::string& line : lines) {
        TextRow rest = columnsFor(line, glyphSet);
        while (rest.size() > room) {
            const std::size_t space = rest.rfind(' ', room);
            const bool atSpace = space != TextRow::npos && space > 0;
            const std::size_t end = atSpace ? space : room - (rest[room] == wideTail ? 1 : 0);
            rows.push_back(rest.substr(0, end));
            rest.erase(0, end + (atSpace ? 1 : 0));
        }
        rows.push_back(rest);
    }
    return rows;
}

class CaptionWriter {
public:
    CaptionWriter(Frame& frame, GlyphSet glyphSet) : frame_(frame), grid_(frame.size), glyphSet_(glyphSet) {}

    void status(const Captions& captions, bool atTop) {
        std::vector<TextRow> rows = wrapped(captions.status, grid_.width - 2, glyphSet_);
        // The smallest terminals keep all of their picture, and a QR code is never covered.
        const std::size_t room = std::min(grid_.height / 3, grid_.height - qrHeight_);
        if (captions.progress) {
            rows.insert(rows.begin(), progressRow(*captions.progress));
        }
        rows.resize(std::min(rows.size(), room));
        int y = atTop ? 0 : grid_.height - static_cast<int>(rows.size());
        for (const TextRow& row : rows) {
            text(0, y++, U' ' + row + U' ', captionInk);
        }
    }

    void qr(const std::vector<std::string>& rows, Corner corner, Size size) {
        qrHeight_ = size.height;
        const int left =
            corner == Corner::topLeft || corner == Corner::bottomLeft ? 0 : grid_.width - size.width;
        const int top =
            corner == Corner::topLeft || corner == Corner::topRight ? 0 : grid_.height - size.height;
        const auto color = [&](int x, int y) {
            const auto column = static_cast<std::size_t>(x - qrMargin);
            const auto row = static_cast<std::size_t>(y - qrMargin);
            return row < rows.size() && column < rows[row].size() && rows[row][column] == '1' ? captionPaper
                                                                                              : qrLight;
        };
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                put(left + x, top + y,
                    glyphSet_ == GlyphSet::ascii ? halfBlock(color(x / 2, y), color(x / 2, y))
                                                 : halfBlock(color(x, 2 * y), color(x, 2 * y + 1)));
            }
        }
    }

    void panel(const std::vector<std::string>& lines) {
        std::vector<TextRow> rows = wrapped(std::span(lines).subspan(1), grid_.width - 4, glyphSet_);
        rows.resize(std::min<std::size_t>(rows.size(), std::max(grid_.height - 2, 1)));
        const TextRow title = columnsFor(' ' + lines.front() + ' ', glyphSet_);
        std::size_t width = title.size();
        for (const TextRow& row : rows) {
            width = std::max(width, row.size());
        }
        const int left = std::max(0, (grid_.width - static_cast<int>(width) - 4) / 2);
        int y = (grid_.height - static_cast<int>(rows.size()) - 2) / 2;
        const TextRow rule(width + 2, line(U'─'));
        text(left, y, line(U'┌') + rule + line(U'┐'), captionRule);
        text(left + 2, y++, title, captionAccent);
        for (const TextRow& row : rows) {
            text(left, y, line(U'│') + TextRow(width + 2, ' ') + line(U'│'), captionRule);
            text(left + 2, y++, row, captionInk);
        }
        text(left, y, line(U'└') + rule + line(U'┘'), captionRule);
    }

private:
    char32_t line(char32_t glyph) const { return fitted({glyph}, glyphSet_).glyph; }

    TextRow progressRow(const Progress& progress) const {
        if (progress.fraction < 0) {
            return columnsFor(progress.what + "...", glyphSet_);
        }
        const double fraction = std::min(progress.fraction, 1.0);
        TextRow bar(static_cast<std::size_t>(std::min(grid_.width / 4, 24)), line(U'─'));
        std::fill_n(bar.begin(), std::lround(fraction * static_cast<double>(bar.size())),
                    glyphSet_ == GlyphSet::ascii ? U'#' : U'█');
        const std::string percent = std::to_string(static_cast<int>(fraction * 100));
        return bar + columnsFor(' ' + percent + "% " + progress.what, glyphSet_);
    }

    void text(int x, int y, const TextRow& row, std::uint32_t color) {
        for (std::size_t at = 0; at < row.size(); ++at, ++x) {
            const bool cut = x + 1 == grid_.width && at + 1 < row.size() && row[at + 1] == wideTail;
            put(x, y, {cut ? U' ' : row[at], color, captionPaper});
        }
    }

    /// Half of a wide character is never left behind.
    void put(int x, int y, const Cell& cell) {
        if (x >= grid_.width || y < 0 || y >= grid_.height) {
            return;
        }
        Cell* row = &frame_.cells[static_cast<std::size_t>(y) * grid_.width];
        if (row[x].glyph == wideTail) {
            row[x - 1].glyph = ' ';
        }
        if (x + 1 < grid_.width && row[x + 1].glyph == wideTail) {
            row[x + 1].glyph = ' ';
        }
        row[x] = cell;
    }

    Frame& frame_;
    Size grid_;
    GlyphSet glyphSet_;
    int qrHeight_ = 0;
};

Size qrCells(const std::vector<std::string>& qr, GlyphSet glyphSet) {
    const int modules = static_cast<int>(qr.size()) + 2 * qrMargin;
    return glyphSet == GlyphSet::ascii ? Size{2 * modules, modules} : Size{modules, (modules + 1) / 2};
}

} // namespace

bool qrFits(const std::vector<std::string>& qr, Size grid, const Capabilities& capabilities) {
    const Size size = qrCells(qr, capabilities.glyphs);
    const bool solid = capabilities.glyphs != GlyphSet::ascii || (capabilities.colors != ColorDepth::none &&
                                                                  capabilities.colors != ColorDepth::console);
    return !qr.empty() && solid && size.width <= grid.width && size.height <= grid.height;
}

void drawCaptions(const Captions& captions, const Capabilities& capabilities, Frame& frame) {
    CaptionWriter writer(frame, capabilities.glyphs);
    const bool withQr = qrFits(captions.qr, frame.size, capabilities);
    if (withQr) {
        writer.qr(captions.qr, captions.qrCorner, qrCells(captions.qr, capabilities.glyphs));
    }
    const bool qrAbove = captions.qrCorner == Corner::topLeft || captions.qrCorner == Corner::topRight;
    writer.status(captions, !(withQr && qrAbove)); // flames and balls are at the bottom
    if (!captions.help.empty()) {
        writer.panel(captions.help);
    }
}

} // namespace glow
