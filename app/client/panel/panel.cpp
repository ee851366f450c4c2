#include "client/panel/panel.hpp"

#include "client/panel/layouts.hpp"
#include "client/panel/link_dialog.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/widgets.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

#include <QAction>
#include <QScreen>
#include <QStackedWidget>

namespace glow {
namespace {

constexpr QSize panelSize{1200, 724};
constexpr int tabsWidth = 424;

} // namespace

Panel::Panel(std::unique_ptr<Connection> connection, const PanelLinks& links)
    : connection_(std::move(connection)), show_(std::make_unique<ShowMirror>(*connection_)),
      message_(new Label) {
    theme::apply(*this);
    theme::setKind(*this, "window");
    QWidget* play = playPane(*show_, links);
    QWidget* side = tabs(links);
    auto* main = new QVBoxLayout;
    main->setContentsMargins(0, 0, 14, 0);
    main->setSpacing(14);
    main->addWidget(topBar());
    main->addWidget(banner());
    main->addWidget(play, 1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(20, 16, 6, 16);
    layout->setSpacing(6);
    layout->addLayout(main, 1);
    layout->addWidget(side);
    watch(this, show_->sessionChanged, [this, play, side, wasConnected = false]() mutable {
        const bool connected = connection_->connected();
        play->setEnabled(connected);
        side->setEnabled(connected);
        if (std::exchange(wasConnected, connected) != connected) {
            connected ? play->setFocus()
                      : closePairingDialogs(); // a show that starts again forgets its codes
        }
    });

    message_->setParent(this);
    message_->setAttribute(Qt::WA_TransparentForMouseEvents);
    message_->hide();
    messageLife_.setSingleShot(true);
    messageLife_.callOnTimeout(message_, &QWidget::hide);
    keepWith(this, show_->messages.add([this](const QString& text, bool failure) { flash(text, failure); }));

    auto* leave = new QAction(this);
    leave->setShortcuts({Qt::CTRL | Qt::Key_W, Qt::CTRL | Qt::Key_Q});
    connect(leave, &QAction::triggered, this, &QWidget::close);
    addAction(leave);
    setMinimumSize(780, 520);
    resize(panelSize.boundedTo(screen()->availableSize()));
}

Panel::~Panel() { // the children use the members, and so must go first
    if (QWidget* focused = focusWidget()) {
        focused->clearFocus();
    }
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* Panel::topBar() {
    Label* title = (new Label({}, "title"))->unwrapped();
    Label* where = (new Label({}, "note"))->unwrapped();
    auto* color = new Swatch(34);
    color->setAccessibleName("Your colour");
    const auto transport = [this](theme::Icon icon, const QString& name, Qt::Key key, const Action& action) {
        auto* button = new Button(icon, name, action, icon == theme::Icon::pause ? "primary" : "");
        button->setFixedSize(42, 38);
        button->setShortcut(Qt::CTRL | key);
        return button;
    };
    Button* previous = transport(theme::Icon::previous, "Previous effect", Qt::Key_B,
                                 [this] { show_->changeLook("effect.previous", {}); });
    Button* pause = transport(theme::Icon::pause, "Pause", Qt::Key_P, [this] {
        show_->command("show.pause", {{"paused", !show_->paused}});
    });
    Button* next = transport(theme::Icon::next, "Next effect", Qt::Key_N,
                             [this] { show_->changeLook("effect.next", {}); });
    QWidget* bar = across({color, stacked({title, where}, 1), nullptr, previous, pause, next}, 8);
    const auto update = [=, this] {
        const DescriptorPtr& effect = show_->effect;
        const bool connected = connection_->connected();
        const bool guest = connected && !show_->isOwner();
        title->setPlain(effect ? labelOr(effect->name, effect->id) : "idleglow");
        setWindowTitle(effect ? title->text() + " - idleglow panel" : "idleglow panel");
        where->setPlain((!connected      ? "Not connected"
                         : show_->paused ? "Paused"
                                         : "Live") +
                        (" · " + connection_->page().authority()) +
                        (guest ? " · You play in this colour" : ""));
        color->setColor(QColor(show_->playerColor));
        color->setVisible(guest);
        pause->setFace(show_->paused ? theme::Icon::play : theme::Icon::pause,
                       show_->paused ? "Resume" : "Pause");
        for (Button* button : {previous, pause, next}) {
            button->setVisible(button == pause ? show_->isOwner() : show_->may("select"));
            button->setEnabled(connected);
        }
    };
    watch(bar, show_->stateChanged, update);
    watch(bar, show_->sessionChanged, update);
    return bar;
}

QWidget* Panel::banner() {
    auto* headline = new Label("Connecting…", "strong");
    auto* reason = new Label({}, "note");
    auto* again = new Button(
        "Connect again", [this] { connection_->reconnect(); }, "primary");
    QWidget* row = across({stacked({headline, reason}, 2), again});
    static_cast<QBoxLayout*>(row->layout())->setStretch(0, 1);
    auto* card = new Card{row};
    theme::setKind(*card, "banner");
    reason->hide();
    again->hide();
    keepWith(card, connection_->statusChanged.add([=, this](const Outcome& lost) {
        card->setVisible(lost.has_value());
        if (!lost && !reason->isHidden()) {
            flash("Connected again.", false);
        } else if (lost) {
            headline->setPlain(connection_->retrying() ? "Reconnecting…" : "Disconnected");
            reason->setPlain(sentence(lost->what()));
            reason->show();
            again->setVisible(!connection_->retrying() && !connection_->refused());
        }
    }));
    return card;
}

QWidget* Panel::tabs(const PanelLinks& links) {
    struct Tab {
        const char* name;
        const char* right; ///< that a guest needs
        QWidget* page;
    };
    auto* pages = new QStackedWidget;
    QWidget* buttons = across({}, 2);
    auto* strip = new Card{buttons};
    strip->layout()->setContentsMargins(4, 4, 4, 4);
    QWidget* head = across({strip});
    head->setContentsMargins(0, 0, 14, 0);
    QWidget* side = stacked({head, pages}, 12);
    side->setFixedWidth(tabsWidth);
    const std::vector<Tab> all{{"Effects", "select", effectsPage(*show_)},
                               {"Adjust", "params", adjustPage(*show_)},
                               {"Presets", "select", presetsPage(*show_)},
                               {"Share", "", sharePage(*show_, links)}};
    for (const Tab& tab : all) {
        auto* button = new Button(
            tab.name, [pages, tab] { pages->setCurrentWidget(tab.page); }, "tab");
        button->setCheckable(true);
        button->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + pages->count()));
        buttons->layout()->addWidget(button);
        connect(pages, &QStackedWidget::currentChanged, button,
                [=] { button->setChecked(pages->currentWidget() == tab.page); });
        pages->addWidget(tab.page);
        watch(button, show_->sessionChanged, [=, this] { button->setVisible(show_->may(tab.right)); });
    }
    watch(side, show_->sessionChanged, [=, this] {
        const auto allowed =
            std::ranges::find_if(all, [this](const Tab& tab) { return show_->may(tab.right); });
        if (allowed != all.end() && !show_->may(all[pages->currentIndex()].right)) {
            pages->setCurrentWidget(allowed->page);
        }
        side->setVisible(allowed != all.end());
    });
    return side;
}

void Panel::flash(const QString& message, bool failure) {
    message_->setPlain(message);
    theme::setKind(*message_, failure ? "failure" : "news");
    message_->show();
    message_->raise();
    placeMessage();
    const std::chrono::milliseconds reading(60 * message.size());
    messageLife_.start(std::chrono::seconds(failure ? 6 : 2) + reading);
}

void Panel::placeMessage() {
    const int wide = std::min(message_->fontMetrics().horizontalAdvance(message_->text()) + 40, 620);
    const int high = message_->heightForWidth(wide);
    message_->setGeometry((width() - wide) / 2, height() - high - 24, wide, high);
}

void Panel::resizeEvent(QResizeEvent* /*event*/) { placeMessage(); }

} // namespace glow
