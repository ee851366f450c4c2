// A terminal's screen, kept by libvterm.
#pragma once

#include "model/frame.hpp"

#include <QString>

#include <memory>

struct VTerm;

namespace testing {

class Emulator {
public:
    /// Stands for the terminal's own foreground or background.
    static constexpr std::uint32_t defaultColor = 0x01000000;

    explicit Emulator(glow::Size size);
    Emulator(const Emulator&) = delete;

    /// Returns what the terminal says in reply.
    std::string feed(std::string_view bytes);
    void resize(glow::Size size);

    glow::Size size() const;
    /// A colour is 0xFFRRGGBB, an index, or `defaultColor`. The second half of a wide glyph is 0.
    glow::Cell at(int x, int y) const;
    QString row(int y) const;
    QString text() const;

    bool alternateScreen = false;
    bool cursorVisible = true;
    bool reportsMouse = false;

private:
    std::unique_ptr<VTerm, void (*)(VTerm*)> terminal_;
    std::string replies_;
};

} // namespace testing
