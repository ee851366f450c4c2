// Ways to put widgets together.
#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QScrollArea>
#include <QTimer>

namespace glow {

/// A null widget is a stretch.
QWidget* across(std::initializer_list<QWidget*> widgets, int spacing = 10);
QWidget* stacked(std::initializer_list<QWidget*> widgets, int spacing = 10);
/// A title over a line of detail, and then its buttons. The text takes the spare room.
QWidget* textRow(const QString& title, const QString& detail, std::initializer_list<QWidget*> buttons = {});

/// A widget whose layout sets its children out like words in a paragraph.
QWidget* flowing(int spacing);

/// Takes every widget out. They go later, since one of them may be handling the click that led here.
void clearLayout(QLayout& layout);

/// Rows on a rounded ground, with a line between each two.
class Card : public QFrame {
public:
    Card(std::initializer_list<QWidget*> rows = {});
    void add(QWidget* row);
};

/// A column that scrolls, and is brought up to date only while it can be seen.
class Page : public QScrollArea {
public:
    Page();

    QVBoxLayout* column;

protected:
    virtual void refresh() {}
    /// Has refresh() called soon, once for a burst of changes.
    void invalidate();
    void showEvent(QShowEvent* event) override;

private:
    QTimer soon_;
};

} // namespace glow
