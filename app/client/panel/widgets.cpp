#include "client/panel/widgets.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QTextDocument>

namespace glow {
namespace {

constexpr int longestWord = 30;
constexpr int longestButtonText = 36;
constexpr double iconSide = 17;
constexpr QChar newLineMark = u'↵';

/// A label wraps only between words, and a file's name or a fingerprint may be wider than it is.
QString breakable(const QString& text) {
    QString result;
    int run = 0;
    for (const QChar letter : text) {
        run = letter.isSpace() ? 0 : run + 1;
        if (run > longestWord && letter.isLetterOrNumber()) {
            result += u'\u200B';
            run = 1;
        }
        result += letter;
    }
    return result;
}

} // namespace

Label::Label(const QString& text, const char* kind) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setIndent(0);
    setMinimumWidth(1);
    theme::setKind(*this, kind);
    setPlain(text);
}

void Label::setPlain(const QString& text) { setText(breakable(text)); }

Label* Label::unwrapped() {
    setWordWrap(false);
    return this;
}

void setPlainToolTip(QWidget& widget, const QString& text) {
    widget.setToolTip(text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal));
}

QString withoutShortcut(QString text) { return text.replace(u'&', "&&"); }

Button::Button(const QString& text, const Action& clicked, const char* kind, theme::Icon icon) : icon_(icon) {
    theme::setKind(*this, kind);
    setProperty("withIcon", icon != theme::Icon::none && !text.isEmpty());
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(false);
    setCursor(Qt::PointingHandCursor);
    setMinimumWidth(1);
    setPlain(text);
    if (clicked) {
        connect(this, &QPushButton::clicked, this, clicked);
    }
}

Button::Button(theme::Icon icon, const QString& name, const Action& clicked, const char* kind)
    : Button({}, clicked, kind) {
    setFixedSize(32, 32);
    setFace(icon, name);
}

void Button::setPlain(const QString& text) {
    const bool fits = text.size() <= longestButtonText;
    setText(withoutShortcut(fits ? text : text.left(longestButtonText - 11) + "…" + text.right(10)));
    setAccessibleName(text);
    setPlainToolTip(*this, fits ? QString() : text);
}

void Button::setFace(theme::Icon icon, const QString& name) {
    if (std::exchange(icon_, icon) != icon) {
        setAccessibleName(name);
        setPlainToolTip(*this, name);
        update();
    }
}

void Button::paintEvent(QPaintEvent* event) {
    QPushButton::paintEvent(event);
    const QString kind = property("kind").toString();
    const QColor color = !isEnabled()                        ? theme::faint
                         : kind == u"primary" || isChecked() ? theme::onAccent
                         : kind == u"quiet"                  ? theme::dim
                                                             : theme::ink;
    QPainter painter(this);
    const double left = text().isEmpty() ? (width() - iconSide) / 2 : 11;
    theme::paintIcon(painter, icon_, {left, (height() - iconSide) / 2, iconSide, iconSide}, color);
}

Switch::Switch(const QString& name, std::function<void(bool)> asked) : asked_(std::move(asked)) {
    setAccessibleName(name);
    setFixedSize(42, 26);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void Switch::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    painter.setPen(hasFocus() ? QPen(theme::ink, 1.5) : QPen(Qt::NoPen));
    painter.setBrush(isChecked() ? theme::accent : theme::high);
    painter.drawRoundedRect(QRectF(1, 1, 40, 24), 12, 12);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isChecked() ? theme::onAccent : theme::dim);
    painter.drawEllipse(QPointF(isChecked() ? 29 : 13, 13), 8.5, 8.5);
}

TypedField::TypedField(const QString& name, const std::function<void(const QString&)>& typed) {
    setAccessibleName(name);
    connect(this, &QLineEdit::editingFinished, this, [this, typed] {
        if (isModified()) {
            setModified(false);
            typed(text().replace(newLineMark, u'\n'));
            display(shown_);
        }
    });
}

void TypedField::display(const QString& text) {
    shown_ = QString(text).replace(u'\n', newLineMark);
    if (!isModified() && QLineEdit::text() != shown_) {
        setText(shown_);
        setCursorPosition(0);
    }
}

void TypedField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        setText(shown_);
    } else if (event->keyCombination() == (Qt::SHIFT | Qt::Key_Return)) {
        insert(newLineMark);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

Swatch::Swatch(int side) {
    setFixedSize(side, side);
    setFocusPolicy(Qt::NoFocus);
}

void Swatch::setColor(const QColor& color) {
    if (std::exchange(color_, color) != color) {
        update();
    }
}

void Swatch::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hasFocus() ? theme::ink : theme::high, 1.5));
    for (const QBrush& brush : {chequer(), QBrush(color_)}) {
        painter.setBrush(brush);
        painter.drawEllipse(rect().adjusted(1, 1, -1, -1));
    }
}

QBrush chequer() {
    QImage tile(10, 10, QImage::Format_RGB32);
    tile.fill(theme::high);
    QPainter painter(&tile);
    painter.fillRect(0, 0, 5, 5, theme::dim);
    painter.fillRect(5, 5, 5, 5, theme::dim);
    painter.end();
    return tile;
}

} // namespace glow
