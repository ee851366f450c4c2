#include "display/terminal/cell_picture.hpp"
#include "support/suite.hpp"

#include <map>

using namespace glow;

class TerminalPicture : public QObject {
    Q_OBJECT

    static constexpr std::uint32_t black = 0xFF000000;
    static constexpr std::uint32_t white = 0xFFFFFFFF;

    static std::shared_ptr<Frame> pixelFrame(Size size, std::uint32_t color) {
        return std::make_shared<Frame>(
            Frame{FrameKind::pixels, size, false, std::vector(size.area(), color)});
    }

    static Capabilities capabilitiesOf(std::map<std::string, std::string> variables) {
        return capabilitiesFrom([&](const char* name) { return variables[name]; });
    }

private Q_SLOTS:
    void pixelsBecomeHalfBlocks() {
        const auto frame = pixelFrame({2, 2}, black);
        frame->pixels[0] = 0xFF102030;
        const Frame cells = cellsOf({frame}, {2, 1}, GlyphSet::unicode);
        QCOMPARE(cells.cells[0], (Cell{U'▀', 0xFF102030, black}));
        QCOMPARE(cells.cells[1], (Cell{' ', black, black}));
    }

    void aFlatColourStaysExactAtAnyScale() {
        for (const Size size : {Size{1, 1}, Size{7, 300}, Size{641, 17}}) {
            for (const std::uint32_t color : {white, 0xFF070707, 0xFFCF5353}) {
                for (const Cell& cell :
                     cellsOf({pixelFrame(size, color)}, {13, 5}, GlyphSet::unicode).cells) {
                    QCOMPARE(cell, (Cell{' ', color, color}));
                }
            }
        }
    }

    void aThinLineShowsWhereverItIs() {
        for (int x = 0; x < 100; ++x) {
            const auto frame = pixelFrame({100, 1}, black);
            frame->pixels[x] = white;
            const auto cells = cellsOf({frame}, {23, 1}, GlyphSet::unicode).cells;
            QVERIFY((std::ranges::max(cells, {}, &Cell::background).background & 255) >= 85);
        }
    }

    void cellsOfAnotherSizeAreStretched() {
        const auto frame =
            std::make_shared<Frame>(Frame{FrameKind::cells, {2, 1}, false, {}, {{'a'}, {'b'}}});
        std::u32string glyphs;
        for (const Cell& cell : cellsOf({frame}, {4, 2}, GlyphSet::unicode).cells) {
            glyphs += cell.glyph;
        }
        QVERIFY(glyphs == U"aabbaabb");
    }

    void aFadeGoesFromOneKindOfFrameToTheOther() {
        const Cell letter{'x', white, black};
        const auto text = std::make_shared<Frame>(Frame{FrameKind::cells, {1, 1}, false, {}, {letter}});
        const auto red = pixelFrame({4, 4}, 0xFFC80000);
        const auto at = [&](double mix) {
            return cellsOf({text, red, mix}, {1, 1}, GlyphSet::unicode).cells[0];
        };
        QCOMPARE(at(0).background, 0xFFC80000);
        QCOMPARE(at(0.75).glyph, U'x');
        QCOMPARE(at(0.75).background, 0xFF320000);
        QCOMPARE(at(1), letter);
    }

    void theOutputHasSquarePixelsAndAModestSize() {
        QCOMPARE(terminalOutput({80, 24}, {}), (OutputFormat{{400, 240}, {80, 24}, true, true}));
        QCOMPARE(terminalOutput({200, 50}, {}).pixels, (Size{400, 200}));
        QCOMPARE(terminalOutput({80, 24}, {800, 600}).pixels, (Size{320, 240}));
        QCOMPARE(terminalOutput({80, 24}, {640, 1}).pixels, (Size{400, 240}));
        QVERIFY(isFrameSize(FrameKind::pixels, terminalOutput({2048, 1}, {2048, 1}).pixels));
    }

    void theEnvironmentTellsTheColours() {
        using enum ColorDepth;
        QCOMPARE(capabilitiesOf({{"TERM", "xterm-256color"}, {"COLORTERM", "truecolor"}}).colors, direct);
        QCOMPARE(capabilitiesOf({{"TERM", "xterm-kitty"}}).colors, direct);
        QCOMPARE(capabilitiesOf({{"TERM", "tmux-256color"}, {"NO_COLOR", ""}}).colors, indexed256);
        QCOMPARE(
            capabilitiesOf({{"TERM", "screen.xterm-256color"}, {"COLORTERM", "24bit"}, {"STY", "1"}}).colors,
            indexed256);
        QCOMPARE(capabilitiesOf({{"TERM", "xterm"}}).colors, ansi16);
        QCOMPARE(capabilitiesOf({{"TERM", "xterm"}, {"XTERM_VERSION", "XTerm(379)"}}).colors, direct);
        QCOMPARE(capabilitiesOf({{"TERM", "linux"}, {"COLORTERM", "truecolor"}}).colors, console);
        QCOMPARE(capabilitiesOf({{"TERM", "vt100"}}).colors, none);
        const Capabilities plain =
            capabilitiesOf({{"TERM", "xterm"}, {"COLORTERM", "truecolor"}, {"NO_COLOR", "0"}});
        QCOMPARE(plain.colors, none);
        QVERIFY(!plain.mayBeDirect);
    }

    void theLocaleTellsTheGlyphs() {
        QCOMPARE(capabilitiesOf({{"LANG", "de_DE.utf8@euro"}}).glyphs, GlyphSet::unicode);
        QCOMPARE(capabilitiesOf({}).glyphs, GlyphSet::unicode);
        QCOMPARE(capabilitiesOf({{"LANG", "en_GB.UTF-8"}, {"LC_ALL", "C"}}).glyphs, GlyphSet::ascii);
        QCOMPARE(capabilitiesOf({{"LC_CTYPE", "fr_FR.ISO-8859-1"}}).glyphs, GlyphSet::ascii);
        QCOMPARE(capabilitiesOf({{"LANG", "C.UTF-8"}, {"TERM", "linux"}}).glyphs, GlyphSet::console);
    }
};

IDLEGLOW_SUITE(TerminalPicture)
#include "picture_test.moc"
