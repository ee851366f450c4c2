#include "client/panel/layouts.hpp"
#include "client/panel/paced_input.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/preview.hpp"
#include "client/panel/widgets.hpp"
#include "client/panel/words.hpp"

#include <QKeyEvent>
#include <QProgressBar>

namespace glow {
namespace {

/// Shows the keys that do one thing, and holds the first down while it is pressed.
class KeyButton final : public Button {
public:
    KeyButton(CommandSink& input, const Key& key) : Button({}, {}, "key") {
        const QString name = key.label.empty() ? keyCap(key.code) : toQt(key.label);
        setAccessibleName(name);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(7, 6, 11, 6);
        layout->setSpacing(4);
        layout->addSpacing(3);
        layout->addWidget((new Label(name, "note"))->unwrapped());
        for (const bool down : {true, false}) {
            connect(this, down ? &Button::pressed : &Button::released, this, [&input, code = key.code, down] {
                input.call("input.key", {{"code", code}, {"down", down}}, {});
            });
        }
    }

    void addCap(const std::string& code) {
        Label* cap = (new Label(keyCap(code), "cap"))->unwrapped();
        cap->setMinimumWidth(20);
        cap->setAlignment(Qt::AlignCenter);
        static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 2, cap);
    }

private:
    QSize sizeHint() const override { return layout()->sizeHint(); }
};

QString inputHint(const Controls& controls) {
    const QString mouse = controls.pointer && controls.wheel ? "Drag and scroll in the picture to play. "
                          : controls.pointer                 ? "Click and drag in the picture to play. "
                          : controls.wheel                   ? "Scroll in the picture to play. "
                                                             : "";
    return controls.keys.empty() ? mouse : mouse + "The keys work once you have clicked the picture.";
}

class PlayPane final : public QWidget {
public:
    PlayPane(ShowMirror& show, const PanelLinks& links) : show_(show), input_(show.connection) {
        auto* preview = new Preview(show);
        setFocusProxy(&preview->picture());
        attached_ = links.attachInput ? links.attachInput(preview->picture(), input_) : nullptr;
        preview->picture().installEventFilter(this);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(12);
        layout->addWidget(preview, 1000);
        auto* details = new Page;
        details->setMinimumHeight(150);
        details->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        details->column->addWidget(stacked({stacked({about_, hint_}, 4), keys_, readouts_}, 12));
        layout->addWidget(details, 1);
        addProgress(preview->picture());
        watch(this, show.switched, [this] { rebuild(); });
        watch(this, show.sessionChanged, [this] { readouts_->setVisible(show_.isOwner()); });
        poll_.callOnTimeout([this] { poll(); });
        poll_.start(std::chrono::seconds(1));
    }

private:
    /// Tab leaves the picture, unless the effect has a use for it.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        return (key == Qt::Key_Backtab ||
                (key == Qt::Key_Tab && !(show_.effect && show_.effect->controls.hasKey("Tab")))) &&
               focusNextPrevChild(key == Qt::Key_Tab);
    }

    /// Over the picture, so that nothing moves when it comes and goes.
    void addProgress(QWidget& picture) {
        auto* what = new Label;
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        bar->setAccessibleName("Progress");
        auto* cancel = new Button(theme::Icon::close, "Cancel the upload", [this] { show_.cancelUpload(); });
        auto* card = new Card{across({stacked({what, bar}, 8), cancel})};
        auto* layout = new QVBoxLayout(&picture);
        layout->setContentsMargins(16, 16, 16, 16);
        layout->setSizeConstraint(QLayout::SetNoConstraint);
        layout->addStretch(1);
        layout->addWidget(card);
        watch(this, show_.stateChanged, [this, what, bar, cancel, card] {
            const auto& progress = show_.uploading ? show_.uploading : show_.loading;
            card->setVisible(progress.has_value());
            cancel->setVisible(show_.uploading.has_value());
            if (progress) {
                what->setPlain(progress->what.empty() ? "Loading…" : toQt(progress->what));
                bar->setMaximum(progress->fraction < 0 ? 0 : 100);
                bar->setValue(qRound(std::clamp(progress->fraction, 0.0, 1.0) * 100));
            }
        });
    }

    void rebuild() {
        clearLayout(*keys_->layout());
        clearLayout(*readouts_->layout());
        figures_.clear();
        if (!show_.effect) {
            return;
        }
        const Controls& controls = show_.effect->controls;
        about_->setPlain(toQt(show_.effect->description));
        setPlainToolTip(*about_, toQt(show_.effect->author + " " + show_.effect->license).trimmed());
        hint_->setPlain(inputHint(controls));
        hint_->setVisible(!hint_->text().isEmpty());
        keys_->setVisible(!controls.keys.empty());
        focusProxy()->setCursor(controls.pointer ? Qt::CrossCursor : Qt::ArrowCursor);
        std::map<std::string, KeyButton*> byLabel;
        for (const Key& key : controls.keys) {
            KeyButton*& button = byLabel[key.label.empty() ? key.code : key.label];
            if (button == nullptr) {
                keys_->layout()->addWidget(button = new KeyButton(input_, key));
            }
            button->addCap(key.code);
        }
        addFigure({{}, "Frame rate", "fps"});
        for (const Readout& readout : show_.effect->readouts) {
            addFigure(readout);
        }
        poll();
    }

    void addFigure(const Readout& readout) {
        const QString label = labelOr(readout.label, readout.id);
        Label* figure = (new Label("–", "figure"))->unwrapped();
        auto* card = new Card{stacked({(new Label(label, "note"))->unwrapped(), figure}, 2)};
        card->setMinimumWidth(112);
        card->layout()->setContentsMargins(12, 9, 12, 9);
        readouts_->layout()->addWidget(card);
        figures_.emplace_back(readout, figure);
    }

    void poll() {
        if (!show_.isOwner() || !isVisible() || window()->isMinimized()) {
            return;
        }
        show_.command("stats.get", {}, this, [this](const Json& stats) {
            for (const auto& [readout, figure] : figures_) {
                figure->setPlain(readingInWords(readout.id.empty()
                                                    ? Json(std::round(stats.value("fps", 0.0)))
                                                    : stats.at("readouts").value(readout.id, Json()),
                                                readout.unit));
            }
        });
    }

    ShowMirror& show_;
    PacedInput input_;
    Subscription attached_;
    Label* about_ = new Label;
    Label* hint_ = new Label({}, "note");
    QWidget* keys_ = flowing(6);
    QWidget* readouts_ = flowing(8);
    std::vector<std::pair<Readout, Label*>> figures_;
    QTimer poll_;
};

} // namespace

QWidget* playPane(ShowMirror& show, const PanelLinks& links) { return new PlayPane(show, links); }

} // namespace glow
