#include "client/panel/layouts.hpp"

#include "client/panel/widgets.hpp"

#include <QScrollBar>

namespace glow {
namespace {

QWidget* boxed(QBoxLayout::Direction direction, std::initializer_list<QWidget*> widgets, int spacing) {
    auto* box = new QWidget;
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        widget != nullptr ? layout->addWidget(widget) : layout->addStretch(1);
    }
    return box;
}

class FlowLayout final : public QLayout {
public:
    using QLayout::QLayout;
    ~FlowLayout() override { qDeleteAll(items_); }

    void addItem(QLayoutItem* item) override { items_.append(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? items_.takeAt(index) : nullptr; }
    Qt::Orientations expandingDirections() const override { return {}; }
    QSize sizeHint() const override { return {0, 0}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    void setGeometry(const QRect& area) override {
        QLayout::setGeometry(area);
        arrange(area, true);
    }

private:
    /// Returns the height that they take.
    int arrange(const QRect& area, bool move) const {
        QPoint place;
        int bottom = 0;
        for (QLayoutItem* item : items_) {
            const QSize size = item->sizeHint().boundedTo({area.width(), QWIDGETSIZE_MAX});
            if (place.x() + size.width() > area.width()) {
                place = {0, bottom + spacing()};
            }
            if (move) {
                item->setGeometry({area.topLeft() + place, size});
            }
            bottom = std::max(bottom, place.y() + size.height());
            place.rx() += size.width() + spacing();
        }
        return bottom;
    }

    QList<QLayoutItem*> items_;
};

} // namespace

QWidget* across(std::initializer_list<QWidget*> widgets, int spacing) {
    return boxed(QBoxLayout::LeftToRight, widgets, spacing);
}

QWidget* stacked(std::initializer_list<QWidget*> widgets, int spacing) {
    return boxed(QBoxLayout::TopToBottom, widgets, spacing);
}

QWidget* textRow(const QString& title, const QString& detail, std::initializer_list<QWidget*> buttons) {
    QWidget* text =
        detail.isEmpty() ? new Label(title) : stacked({new Label(title), new Label(detail, "note")}, 2);
    QWidget* row = across(buttons);
    static_cast<QBoxLayout*>(row->layout())->insertWidget(0, text, 1);
    return row;
}

QWidget* flowing(int spacing) {
    auto* box = new QWidget;
    auto* layout = new FlowLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return box;
}

void clearLayout(QLayout& layout) {
    while (layout.count() > 0) {
        const std::unique_ptr<QLayoutItem> item(layout.takeAt(0));
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
    layout.invalidate();
}

Card::Card(std::initializer_list<QWidget*> rows) {
    theme::setKind(*this, "card");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->setSpacing(11);
    for (QWidget* row : rows) {
        add(row);
    }
}

void Card::add(QWidget* row) {
    if (layout()->count() > 0) {
        auto* rule = new QFrame;
        theme::setKind(*rule, "rule");
        layout()->addWidget(rule);
    }
    layout()->addWidget(row);
}

Page::Page() {
    QWidget* items = stacked({}, 8);
    column = static_cast<QVBoxLayout*>(items->layout());
    QWidget* content = stacked({items, nullptr}, 0);
    content->setContentsMargins(0, 0, 4, 0);
    theme::setKind(*content, "clear");
    theme::setKind(*viewport(), "clear");
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that nothing shifts when it becomes needed
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int /*min*/, int max) { verticalScrollBar()->setEnabled(max > 0); });
    soon_.setSingleShot(true);
    soon_.callOnTimeout([this] { refresh(); });
}

void Page::invalidate() {
    if (isVisible() && !soon_.isActive()) {
        soon_.start(std::chrono::milliseconds(40));
    }
}

void Page::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

} // namespace glow
