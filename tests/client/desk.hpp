// The real panel, and a user who finds its widgets as a screen reader would.
#pragma once

#include "client/panel/panel.hpp"
#include "display/window/window_input.hpp"
#include "support/card_show.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>

#define EVENTUALLY(condition) \
    QVERIFY2(testing::eventually([&] { return condition; }), qPrintable(desk::allText()))

namespace desk {

/// Of every label that can be seen.
inline QString allText() {
    QStringList texts;
    for (QWidget* widget : QApplication::allWidgets()) {
        if (auto* label = qobject_cast<QLabel*>(widget); label != nullptr && label->isVisible()) {
            texts << label->text().remove(u'\u200B');
        }
    }
    return texts.join(" | ");
}

inline bool says(const QString& text) { return allText().contains(text); }

/// Null unless it can be seen now.
template <class Widget = QAbstractButton>
Widget* seen(const QString& name) {
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->isVisible() && widget->accessibleName() == name &&
            qobject_cast<Widget*>(widget) != nullptr) {
            return static_cast<Widget*>(widget);
        }
    }
    return nullptr;
}

/// Waits until it can be used.
template <class Widget = QAbstractButton>
Widget* find(const QString& name) {
    Widget* found = nullptr;
    QCoreApplication::processEvents(); // so that it has its place
    if (!testing::eventually([&] { return (found = seen<Widget>(name)) != nullptr && found->isEnabled(); })) {
        qWarning("there is no \"%s\" among: %s", qPrintable(name), qPrintable(allText()));
        throw std::runtime_error("a widget is missing"); // which, unlike an abort, stops the show
    }
    return found;
}

inline void click(const QString& name) { find(name)->click(); }

inline void type(const QString& name, const QString& text) {
    auto* field = find<QLineEdit>(name);
    field->selectAll();
    field->insert(text);
    QTest::keyClick(field, Qt::Key_Return);
}

inline void chooseFile(const QString& path) {
    QDialog* chooser = nullptr;
    QVERIFY(testing::eventually([&] { return (chooser = seen<QFileDialog>({})) != nullptr; }));
    chooser->findChild<QLineEdit*>()->setText(path);
    chooser->accept();
}

inline QRgb middleOf(QWidget* widget) { return widget->grab().toImage().pixel(widget->rect().center()); }

inline bool resembles(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b)) < 24;
}

inline glow::ShowAddress addressOf(int port, const QString& token) {
    return glow::ShowAddress::parse(QString("127.0.0.1:%1/#token=%2").arg(port).arg(token).toStdString());
}

struct OpenPanel {
    OpenPanel(int port, const QString& token, const QString& tab = {})
        : connection(new glow::Connection(addressOf(port, token), "Desk", true)),
          panel(std::unique_ptr<glow::Connection>(connection), {[](QWidget& widget, glow::CommandSink& sink) {
                    return std::make_shared<glow::WindowInput>(widget, sink);
                }}) {
        panel.show();
        if (!tab.isEmpty()) {
            click(tab);
        }
    }
    OpenPanel(const testing::LiveShow& show, const QString& tab)
        : OpenPanel(show.port(), show.ownerToken(), tab) {}

    glow::Connection* connection;
    glow::Panel panel;
};

/// The test card, with its owner's panel open at a tab.
struct CardDesk : testing::CardShow, OpenPanel {
    explicit CardDesk(const QString& tab) : CardShow({"--fps", "30"}), OpenPanel(show, tab) {}

    QJsonValue value(const char* id) const { return owner.state["params"][id]; }
};

struct AwkwardDesk {
    explicit AwkwardDesk(const QString& tab) : open(show, tab) {}

    QJsonValue value(const char* id) const { return owner.state["params"][id]; }

    testing::Home home;
    testing::LiveShow show{home,
                           {testing::buildPath("tests/awkward/awkward.so"), "--headless", "--size", "64x36",
                            "--fade", "0", "--fps", "30"}};
    testing::Client owner{show};
    OpenPanel open;
};

} // namespace desk
