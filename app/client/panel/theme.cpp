#include "client/panel/theme.hpp"

#include <QPainter>
#include <QPainterPath>
#include <QStyle>
#include <QWidget>

#include <array>

namespace glow::theme {
namespace {

constexpr const char* styleSheet = R"(
* { color: @ink; font-size: 13px; outline: 0; selection-background-color: @accent; selection-color: @onAccent; }
*:disabled { color: @faint; }
QDialog, [kind=window] { background: @ground; }
QDialog { border: 1px solid @high; }
QScrollArea, [kind=clear] { background: transparent; border: 0; }
[kind=card] { background: @card; border-radius: 14px; }
[kind=rule] { background: #14ffffff; min-height: 1px; max-height: 1px; }
[kind=banner] { background: #33241a; border-radius: 12px; }

QLabel[kind=title] { font-size: 20px; font-weight: 600; }
QLabel[kind=strong] { font-weight: 600; }
QLabel[kind=figure] { font-size: 16px; font-weight: 600; }
QLabel[kind=heading] { color: @dim; font-size: 12px; font-weight: 600; padding: 8px 0 0 2px; }
QLabel[kind=note] { color: @dim; font-size: 12px; }
QLabel[kind=note]:disabled, QLabel[kind=heading]:disabled { color: @faint; }
QLabel[kind=bad] { color: @bad; font-weight: 600; }
QLabel[kind=warning] { background: #33241a; color: #ffd9a8; font-size: 12px; border-radius: 10px; padding: 10px; }
QLabel[kind=cap] { background: @high; border-radius: 5px; font-size: 11px; font-weight: 600; padding: 2px 3px; }
QLabel[kind=news], QLabel[kind=failure] { background: @high; border-radius: 12px; padding: 12px 16px; }
QLabel[kind=failure] { background: #47201f; color: #ffd9d5; border: 1px solid @bad; }

QPushButton, QToolButton { background: @raised; border: 1px solid transparent; border-radius: 9px; padding: 7px 13px; }
QToolButton { padding: 4px; }
QPushButton:hover, QPushButton:pressed, QToolButton:hover { background: @high; }
QPushButton[kind=quiet], QPushButton[kind=tab] { background: transparent; }
QPushButton[kind=quiet]:hover { background: @high; }
QPushButton[kind=primary], QPushButton:checked, QPushButton[kind=key]:pressed { background: @accent; color: @onAccent; }
QPushButton[kind=primary]:hover { background: #ffc683; }
QPushButton[kind=primary]:disabled, QPushButton:checked:disabled { background: @high; color: @dim; }
QPushButton[kind=danger] { background: @bad; color: @onAccent; }
QPushButton[kind=chip] { padding: 5px 11px; border-radius: 13px; font-size: 12px; }
QPushButton[kind=choice] { text-align: left; }
QPushButton[kind=key] { background: @card; }
QPushButton[kind=key]:hover:!pressed { background: @raised; }
QPushButton[kind=tab] { color: @dim; font-weight: 600; padding: 8px 6px; border-radius: 10px; }
QPushButton[kind=tab]:hover { color: @ink; }
QPushButton[kind=tab]:checked { background: @high; color: @ink; }
QPushButton[withIcon=true] { padding-left: 35px; }
QPushButton:focus { border-color: @ink; }
QPushButton::menu-indicator { width: 0; }

QLineEdit, QComboBox { background: @raised; border: 1px solid transparent; border-radius: 9px; padding: 7px 8px; }
QLineEdit[kind=number] { padding: 3px 5px; border-radius: 7px; }
QLineEdit:focus { border-color: @accent; }
QProgressBar { background: @high; border: 0; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }

QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @high; border-radius: 3px; margin: 2px; }
QScrollBar::handle:disabled { background: transparent; }
QScrollBar::handle:vertical { min-height: 32px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }

QMenu { background: @raised; border: 1px solid @high; padding: 4px; menu-scrollable: 1; }
QMenu::item { padding: 6px 18px; border-radius: 6px; }
QMenu::item:selected { background: @high; color: @ink; }
QToolTip { background: @raised; color: @ink; border: 1px solid @high; padding: 4px; }
QAbstractItemView, QHeaderView::section { background: @card; border: 0; }
)";

/// In the order of Icon: lines through points on a grid of 24, with ";" between lines.
constexpr std::array<const char*, 14> iconLines{
    "",
    "8 5 8 19 19 12 8 5",
    "7.5 5.5 9.5 5.5 9.5 18.5 7.5 18.5 7.5 5.5;14.5 5.5 16.5 5.5 16.5 18.5 14.5 18.5 14.5 5.5",
    "6 6 6 18;18 6 18 18 9.5 12 18 6",
    "18 6 18 18;6 6 6 18 14.5 12 6 6",
    "6 9 12 15 18 9",
    "6 6 18 18;18 6 6 18",
    "5 12.5 9.5 17 19 7.5",
    "4.5 4.5 4.5 9.5 9.5 9.5",
    "4 7 20 7;9.5 7 9.5 4 14.5 4 14.5 7;6 7 7 20 17 20 18 7;10 11 10 16;14 11 14 16",
    "12 15 12 4;7.5 8.5 12 4 16.5 8.5;4 15 4 20 20 20 20 15",
    "13.5 3 5.5 3 5.5 21 18.5 21 18.5 8 13.5 3 13.5 8 18.5 8",
    "13.5 2.5 5 13.5 11 13.5 10.5 21.5 19 10.5 13 10.5 13.5 2.5",
    "8.5 8.5 20 8.5 20 20 8.5 20 8.5 8.5;15.5 4 4 4 4 15.5"};

} // namespace

void apply(QWidget& window) {
    QString sheet = styleSheet;
    for (const auto& [name, color] :
         std::initializer_list<std::pair<const char*, QColor>>{{"@ground", ground},
                                                               {"@card", card},
                                                               {"@raised", raised},
                                                               {"@high", high},
                                                               {"@ink", ink},
                                                               {"@dim", dim},
                                                               {"@faint", faint},
                                                               {"@accent", accent},
                                                               {"@onAccent", onAccent},

                                                               {"@bad", bad}}) {
        sheet.replace(name, color.name());
    }
    window.setStyleSheet(sheet);
}

void setKind(QWidget& widget, const char* kind) {
    widget.setProperty("kind", QString(kind));
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
        widget.update();
    }
}

void paintIcon(QPainter& painter, Icon icon, const QRectF& box, const QColor& color) {
    QPainterPath path;
    for (const QByteArray& line : QByteArray(iconLines.at(static_cast<std::size_t>(icon))).split(';')) {
        const QList<QByteArray> numbers = line.split(' ');
        for (qsizetype index = 0; index + 1 < numbers.size(); index += 2) {
            const QPointF point(numbers[index].toDouble(), numbers[index + 1].toDouble());
            index == 0 ? path.moveTo(point) : path.lineTo(point);
        }
    }
    if (icon == Icon::reset) {
        const QRectF ring(4.3, 4.3, 15.4, 15.4);
        path.arcMoveTo(ring, 160);
        path.arcTo(ring, 160, -315);
    }
    const bool solid = icon >= Icon::play && icon <= Icon::next;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.topLeft());
    painter.scale(box.width() / 24, box.height() / 24);
    painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(solid ? QBrush(color) : QBrush());
    painter.drawPath(path);
    painter.restore();
}

} // namespace glow::theme
