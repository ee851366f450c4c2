#include "client/panel/layouts.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/widgets.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

#include <QPainter>
#include <QPixmapCache>
#include <QTextLayout>

namespace glow {
namespace {

constexpr std::size_t fewEffects = 12; // with more, the page offers a search

/// Fetches one at a time, and only what is being painted: a show may have hundreds of effects.
class ThumbnailStore {
public:
    ThumbnailStore(Connection& connection, QWidget& page) : connection_(connection), page_(page) {}

    /// Null until it has come, when the page is painted again.
    QPixmap get(const ListedEffect& effect, QSize pixels) {
        const std::string key = effect.descriptor->id + "/" + effect.build;
        const QString sized = QString("thumbnail/%1/%2").arg(toQt(key)).arg(pixels.width());
        QPixmap picture;
        if (!jpegs_.contains(key)) {
            fetch(effect.descriptor->id, key);
        } else if (!QPixmapCache::find(sized, &picture) && picture.loadFromData(jpegs_[key], "JPEG")) {
            picture = picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            QPixmapCache::insert(sized, picture);
        }
        return picture;
    }

private:
    void fetch(const std::string& id, const std::string& key) {
        if (!connection_.connected() || std::exchange(busy_, true)) {
            return;
        }
        connection_.call("effect.thumbnail", {{"id", id}},
                         [this, key](const Json& result, const Outcome& outcome) {
                             const bool settled = !outcome || outcome->kind == Failure::Kind::effect ||
                                                  outcome->kind == Failure::Kind::overtaken;
                             if (settled) {
                                 jpegs_[key] = QByteArray::fromBase64(textOf(result, "jpeg").toLatin1());
                             }
                             QTimer::singleShot(settled ? 0 : 2000, &page_, [this] {
                                 busy_ = false;
                                 page_.update();
                             });
                         });
    }

    Connection& connection_;
    QWidget& page_;
    std::map<std::string, QByteArray> jpegs_;
    bool busy_ = false;
};

/// Wraps it, and ends the last line that fits with an ellipsis.
void paintParagraph(QPainter& painter, const QRect& box, const QString& text) {
    const QFontMetrics metrics = painter.fontMetrics();
    QTextLayout layout(text, painter.font());
    layout.beginLayout();
    const int lines = box.height() / metrics.lineSpacing();
    for (int index = 0; index < lines; ++index) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(box.width());
        const QString part = text.mid(line.textStart(), index + 1 < lines ? line.textLength() : -1).trimmed();
        painter.drawText(box.left(), box.top() + metrics.ascent() + index * metrics.lineSpacing(),
                         metrics.elidedText(part, Qt::ElideRight, box.width()));
    }
    layout.endLayout();
}

class EffectCard final : public Button {
public:
    EffectCard(ShowMirror& show, ThumbnailStore& thumbnails, const ListedEffect& effect)
        : Button(labelOr(effect.descriptor->name, effect.descriptor->id), [this] { select(); }), show_(show),
          thumbnails_(thumbnails), effect_(effect) {
        setCheckable(true);
        setFixedHeight(184);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setAccessibleDescription(toQt(effect.descriptor->description));
        setPlainToolTip(*this, accessibleDescription());
        watch(this, show.switched, [this] { setChecked(show_.effect == effect_.descriptor); });
    }

private:
    void select() {
        if (isChecked() || std::exchange(starting_, true)) {
            return;
        }
        show_.changeLook("effect.select", {{"id", effect_.descriptor->id}}, this, [this](const Json&) {
            starting_ = false;
            update();
        });
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.setOpacity(isEnabled() ? 1 : 0.4);
        painter.setPen(hasFocus()    ? QPen(theme::ink, 2)
                       : isChecked() ? QPen(theme::accent, 2)
                                     : QPen(Qt::NoPen));
        painter.setBrush(underMouse() ? theme::raised : theme::card);
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 14, 14);

        const QRect frame(6, 6, width() - 12, (width() - 12) * 9 / 16);
        const QPixmap picture = thumbnails_.get(effect_, frame.size() * devicePixelRatioF());
        QBrush brush = picture.isNull() ? QBrush(theme::high) : QBrush(picture);
        brush.setTransform(
            QTransform::fromTranslate(6, 6).scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRoundedRect(frame, 9, 9);

        const auto useFont = [&](int pixels, QFont::Weight weight, const QColor& color) {
            QFont face = font();
            face.setPixelSize(pixels);
            face.setWeight(weight);
            painter.setFont(face);
            painter.setPen(color);
        };
        if (isChecked() || starting_) {
            const QRect badge(12, 12, 74, 20);
            painter.setBrush(starting_ ? theme::ink : theme::accent);
            painter.drawRoundedRect(badge, 10, 10);
            useFont(11, QFont::DemiBold, theme::onAccent);
            painter.drawText(badge, Qt::AlignCenter, starting_ ? "Starting…" : "Showing");
        }
        useFont(13, QFont::DemiBold, theme::ink);
        paintParagraph(painter, {12, frame.bottom() + 10, width() - 24, 22}, accessibleName());
        useFont(11, QFont::Normal, theme::dim);
        paintParagraph(painter, {12, frame.bottom() + 30, width() - 24, 34}, accessibleDescription());
    }

    ShowMirror& show_;
    ThumbnailStore& thumbnails_;
    ListedEffect effect_;
    bool starting_ = false;
};

class EffectsPage final : public Page {
public:
    explicit EffectsPage(ShowMirror& show) : show_(show), thumbnails_(show.connection, *widget()) {
        search_->setPlaceholderText("Search");
        search_->setAccessibleName("Search the effects");
        grid_->setContentsMargins({});
        grid_->setSpacing(8);
        grid_->setColumnStretch(0, 1);
        grid_->setColumnStretch(1, 1);
        column->addWidget(search_);
        column->addLayout(grid_);
        column->addWidget(troubles_);
        search_->hide();
        connect(search_, &QLineEdit::textChanged, this, [this] { invalidate(); });
        watch(this, show.effectsChanged, [this] { invalidate(); });
        watch(this, show.sessionChanged, [this] { invalidate(); });
    }

private:
    void refresh() override {
        search_->setVisible(show_.effects.size() > fewEffects);
        const QString wanted = search_->isHidden() ? QString() : search_->text().trimmed();
        clearLayout(*grid_);
        clearLayout(*troubles_->layout());
        for (const ListedEffect& effect : show_.effects) {
            const Descriptor& about = *effect.descriptor;
            if (!toQt(about.name + " " + about.id + " " + about.description)
                     .contains(wanted, Qt::CaseInsensitive)) {
                continue;
            }
            if (effect.obstacle.empty()) {
                grid_->addWidget(new EffectCard(show_, thumbnails_, effect), grid_->count() / 2,
                                 grid_->count() % 2);
            } else {
                troubles_->layout()->addWidget(trouble(effect));
            }
        }
        if (!wanted.isEmpty() && grid_->count() + troubles_->layout()->count() == 0) {
            troubles_->layout()->addWidget(new Label("No effect matches that.", "note"));
        }
    }

    QWidget* trouble(const ListedEffect& effect) {
        const QString name = labelOr(effect.descriptor->name, effect.descriptor->id);
        QWidget* text =
            stacked({new Label(name + (effect.setAside ? " was set aside" : " cannot run here"), "bad"),
                     new Label(sentence(effect.obstacle), "note")},
                    4);
        if (effect.setAside && show_.isOwner()) {
            auto* retry = new Button(
                "Try again",
                [this, id = effect.descriptor->id] {
                    show_.changeLook("effect.retry", {{"id", id}});
                },
                "", theme::Icon::reset);
            retry->setAccessibleName("Try again: " + name);
            text->layout()->addWidget(across({nullptr, retry}));
        }
        return new Card{text};
    }

    ShowMirror& show_;
    ThumbnailStore thumbnails_;
    QLineEdit* search_ = new QLineEdit;
    QGridLayout* grid_ = new QGridLayout;
    QWidget* troubles_ = stacked({}, 8);
};

} // namespace

QWidget* effectsPage(ShowMirror& show) { return new EffectsPage(show); }

} // namespace glow
