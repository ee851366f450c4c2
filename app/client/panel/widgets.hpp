// The small widgets that every page is made of. None of them ever takes text for markup.
#pragma once

#include "client/panel/theme.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <functional>

namespace glow {

using Action = std::function<void()>;

class Label : public QLabel {
public:
    /// `kind` is one of the style sheet's.
    explicit Label(const QString& text = {}, const char* kind = "");
    void setPlain(const QString& text);
    /// For a word or two that must stay on one line.
    Label* unwrapped();
};

void setPlainToolTip(QWidget& widget, const QString& text);
/// Text for a button or a menu, which would take '&' for the mark of a shortcut.
QString withoutShortcut(QString text);

/// A click leaves the keyboard where it is, which is usually with the effect.
class Button : public QPushButton {
public:
    Button(const QString& text, const Action& clicked, const char* kind = "",
           theme::Icon icon = theme::Icon::none);
    /// An icon alone. `name` is its tool tip, and what a screen reader says.
    Button(theme::Icon icon, const QString& name, const Action& clicked, const char* kind = "quiet");

    void setPlain(const QString& text);
    void setFace(theme::Icon icon, const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Whether it is checked is for the show to say.
    void nextCheckState() override {}

private:
    theme::Icon icon_;
};

class Switch : public QCheckBox {
public:
    /// It moves only by setChecked: a click asks for the other state.
    Switch(const QString& name, std::function<void(bool)> asked);

private:
    void paintEvent(QPaintEvent* event) override;
    bool hitButton(const QPoint& /*place*/) const override { return true; }
    void nextCheckState() override { asked_(!isChecked()); }

    std::function<void(bool)> asked_;
};

/// Shows a value, and takes another on Return or when it is left. Escape takes the typing back.
/// Shift+Return starts a new line, which is shown as an arrow.
class TypedField : public QLineEdit {
public:
    TypedField(const QString& name, const std::function<void(const QString&)>& typed);
    /// Leaves what is being typed alone.
    void display(const QString& text);

private:
    void keyPressEvent(QKeyEvent* event) override;

    QString shown_;
};

/// A disc of one colour, over a chequer that shows its transparency.
class Swatch : public QAbstractButton {
public:
    explicit Swatch(int side);
    void setColor(const QColor& color);

private:
    void paintEvent(QPaintEvent* event) override;

    QColor color_;
};

QBrush chequer();

} // namespace glow
