#include "emulator.hpp"

#include <utility>
#include <vterm.h>

namespace testing {
namespace {

int propertyChanged(VTermProp property, VTermValue* value, void* user) {
    auto& emulator = *static_cast<Emulator*>(user);
    if (property == VTERM_PROP_ALTSCREEN) {
        emulator.alternateScreen = value->boolean != 0;
    } else if (property == VTERM_PROP_CURSORVISIBLE) {
        emulator.cursorVisible = value->boolean != 0;
    } else if (property == VTERM_PROP_MOUSE) {
        emulator.reportsMouse = value->number != VTERM_PROP_MOUSE_NONE;
    }
    return 1;
}

std::uint32_t colorCode(const VTermColor& color) {
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) {
        return Emulator::defaultColor;
    }
    return VTERM_COLOR_IS_INDEXED(&color)
               ? color.indexed.idx
               : 0xFF000000 | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

} // namespace

Emulator::Emulator(glow::Size size) : terminal_(vterm_new(size.height, size.width), vterm_free) {
    static const VTermScreenCallbacks callbacks{.settermprop = propertyChanged};
    vterm_set_utf8(terminal_.get(), 1);
    vterm_output_set_callback(
        terminal_.get(),
        [](const char* bytes, std::size_t count, void* replies) {
            static_cast<std::string*>(replies)->append(bytes, count);
        },
        &replies_);
    VTermScreen* screen = vterm_obtain_screen(terminal_.get());
    vterm_screen_set_callbacks(screen, &callbacks, this);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

std::string Emulator::feed(std::string_view bytes) {
    vterm_input_write(terminal_.get(), bytes.data(), bytes.size());
    return std::exchange(replies_, {});
}

void Emulator::resize(glow::Size size) { vterm_set_size(terminal_.get(), size.height, size.width); }

glow::Size Emulator::size() const {
    glow::Size size;
    vterm_get_size(terminal_.get(), &size.height, &size.width);
    return size;
}

glow::Cell Emulator::at(int x, int y) const {
    VTermScreenCell cell{};
    vterm_screen_get_cell(vterm_obtain_screen(terminal_.get()), {y, x}, &cell);
    const char32_t glyph = cell.chars[0] == 0 ? ' ' : cell.chars[0] == ~0U ? 0 : cell.chars[0];
    return {glyph, colorCode(cell.fg), colorCode(cell.bg)};
}

QString Emulator::row(int y) const {
    std::u32string glyphs;
    for (int x = 0; x < size().width; ++x) {
        glyphs += at(x, y).glyph;
    }
    std::erase(glyphs, 0);
    return QString::fromStdU32String(glyphs);
}

QString Emulator::text() const {
    QString all;
    for (int y = 0; y < size().height; ++y) {
        all += row(y) + '\n';
    }
    return all;
}

} // namespace testing
