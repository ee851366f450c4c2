// The panel's colours, style sheet and icons, in keeping with the phone page.
#pragma once

#include <QColor>

class QPainter;
class QRectF;
class QWidget;

namespace glow::theme {

constexpr QColor ground{0x0C, 0x0B, 0x0F};
constexpr QColor card{0x1A, 0x18, 0x1F};
constexpr QColor raised{0x2A, 0x27, 0x31};
constexpr QColor high{0x3B, 0x37, 0x44};
constexpr QColor ink{0xF5, 0xF2, 0xF8};
constexpr QColor dim{0xAC, 0xA6, 0xB8};
constexpr QColor faint{0x6B, 0x66, 0x76};
constexpr QColor accent{0xFF, 0xB4, 0x5C};
constexpr QColor onAccent{0x17, 0x12, 0x0C};
constexpr QColor good{0x5F, 0xE3, 0x9A};
constexpr QColor bad{0xFF, 0x90, 0x87};

/// Styles one window and its children, and leaves the rest of the program alone.
void apply(QWidget& window);
/// Chooses among the style sheet's `[kind=...]` rules.
void setKind(QWidget& widget, const char* kind);

enum class Icon {
    none,
    play,
    pause,
    previous,
    next,
    down,
    close,
    check,
    reset,
    trash,
    upload,
    file,
    bolt,
    copy
};

void paintIcon(QPainter& painter, Icon icon, const QRectF& box, const QColor& color);

} // namespace glow::theme
