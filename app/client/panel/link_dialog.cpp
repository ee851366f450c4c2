#include "client/panel/link_dialog.hpp"

#include "client/panel/dialogs.hpp"
#include "client/panel/layouts.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QDeadlineTimer>
#include <QDialog>
#include <QPainter>
#include <QPointer>

namespace glow {
namespace {

constexpr int linkDialogWidth = 720;
constexpr int printedModulePixels = 32;
constexpr std::chrono::seconds invitationRenewal{20};

/// One pixel a module, with the blank border that a scanner needs.
QImage qrImage(const Json& rows) {
    constexpr int border = 4;
    constexpr int mostModules = 177;
    const int count = std::min(static_cast<int>(rows.size()), mostModules);
    QImage image(count + 2 * border, count + 2 * border, QImage::Format_RGB32);
    image.fill(Qt::white);
    for (int y = 0; y < count; ++y) {
        const auto row = rows.at(y).get<std::string>();
        for (int x = 0; x < std::min<int>(count, row.size()); ++x) {
            image.setPixel(x + border, y + border, row[x] == '1' ? 0xFF000000 : 0xFFFFFFFF);
        }
    }
    return image;
}

class QrView final : public QWidget {
public:
    QrView() {
        setFixedSize(296, 296);
        setAccessibleName("QR code of the link");
    }

    void display(const QImage& modules, bool succeeded = false) {
        modules_ = modules;
        succeeded_ = succeeded;
        update();
    }
    const QImage& modules() const { return modules_; }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(modules_.isNull() ? theme::card : QColor(Qt::white));
        painter.drawRoundedRect(rect(), 16, 16);
        if (succeeded_) {
            theme::paintIcon(painter, theme::Icon::check, rect().adjusted(80, 80, -80, -80), theme::good);
        } else if (!modules_
                        .isNull()) { // in whole device pixels, so that every module is as sharp and as large
            const double ratio = devicePixelRatioF();
            const int side = modules_.width() * static_cast<int>((width() - 10) * ratio / modules_.width());
            QImage sharp = modules_.scaled(side, side);
            sharp.setDevicePixelRatio(ratio);
            const int margin = static_cast<int>((width() - side / ratio) / 2);
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.drawImage(margin, margin, sharp);
        }
    }

    QImage modules_;
    bool succeeded_ = false;
};

class LinkDialog : public QDialog {
public:
    LinkDialog(CommandSink& show, QWidget* parent, const QString& title, const QString& lead)
        : QDialog(parent), show_(show), title_(new Label(title, "title")), lead_(new Label(lead)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        theme::apply(*this);
        link_->setReadOnly(true);
        link_->setAccessibleName("Link");
        link_->setFocusPolicy(Qt::ClickFocus);
        linkRow_ = across({link_, copy_}, 8);
        buttons_ = across({nullptr, new Button("Close", [this] { close(); })}, 8);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(24, 24, 24, 24);
        layout->setSpacing(24);
        layout->addWidget(code_, 0, Qt::AlignTop);
        layout->addWidget(stacked({title_, lead_, linkRow_, status_, warning_, nullptr, buttons_}, 12), 1);
        withdraw();
        setFocus();
    }

protected:
    void ask(const char* method, const Json& params, const std::function<void(const Json&)>& take) {
        show_.call(method, params,
                   [self = QPointer<LinkDialog>(this), take](const Json& result, const Outcome& outcome) {
                       if (self && outcome) {
                           self->withdraw();
                           self->tell(sentence(outcome->what()), true);
                       } else if (self) {
                           take(result);
                       }
                   });
    }

    void display(const Json& link) {
        code_->display(qrImage(link.at("qr")));
        if (link_->text() != textOf(link, "url")) {
            link_->setText(textOf(link, "url"));
            link_->setCursorPosition(0);
            copy_->setFace(theme::Icon::copy, "Copy the link");
        }
        linkRow_->show();
        warning_->setPlain(textOf(link, "warning"));
        warning_->setVisible(link.contains("warning"));
        tell({}, false);
    }

    void withdraw() {
        clock_.stop();
        code_->display({});
        link_->clear();
        linkRow_->hide();
        warning_->hide();
        tell({}, false);
    }

    void tell(const QString& text, bool failure) {
        status_->setPlain(text);
        status_->setVisible(!text.isEmpty());
        theme::setKind(*status_, failure ? "bad" : "note");
        ensurePolished();
        setFixedSize(linkDialogWidth, layout()->totalHeightForWidth(linkDialogWidth));
    }

    void addButton(Button* button) { static_cast<QBoxLayout*>(buttons_->layout())->insertWidget(1, button); }

    CommandSink& show_;
    Label* title_;
    Label* lead_;
    QrView* code_ = new QrView;
    QTimer clock_;

private:
    QLineEdit* link_ = new QLineEdit;
    Button* copy_ = new Button(
        theme::Icon::copy, "Copy the link",
        [this] {
            QGuiApplication::clipboard()->setText(link_->text());
            copy_->setFace(theme::Icon::check, "Copied");
        },
        "");
    Label* status_ = new Label;
    Label* warning_ = new Label({}, "warning");
    QWidget* linkRow_;
    QWidget* buttons_;
};

class PairingDialog final : public LinkDialog {
public:
    PairingDialog(CommandSink& show, QWidget* parent, bool forceLan)
        : LinkDialog(show, parent, "Pair a phone",
                     "Scan this with the phone's camera, on the same network. The phone then has full "
                     "control of the show."),
          params_(forceLan ? Json{{"lan", true}} : Json::object()) {
        clock_.callOnTimeout([this] { countDown(); });
        ask("devices.list", {}, [this](const Json& devices) {
            for (const Json& device : devices) {
                known_ << textOf(device, "id");
            }
            changes_ = show_.notifications.add([this](const std::string& name, const Json& /*params*/) {
                if (name == "access.changed") {
                    ask("devices.list", {}, [this](const Json& now) { lookForNewcomer(now); });
                }
            });
            renew();
        });
    }

private:
    void renew() {
        withdraw();
        ask("pair.start", params_, [this](const Json& link) {
            if (changes_) {
                display(link);
                expiry_.setRemainingTime(std::chrono::seconds(std::max(link.value("expires_in", 0), 1)));
                clock_.start(std::chrono::milliseconds(500));
                countDown();
            }
        });
    }

    void countDown() {
        const qint64 seconds = (expiry_.remainingTime() + 999) / 1000;
        if (seconds == 0) {
            renew();
            return;
        }
        tell(QString("It works once. A new code comes in %1:%2.")
                 .arg(seconds / 60)
                 .arg(seconds % 60, 2, 10, QChar(u'0')),
             false);
    }

    void lookForNewcomer(const Json& devices) {
        for (const Json& device : devices) {
            if (textOf(device, "role") == u"owner" && !known_.contains(textOf(device, "id"))) {
                changes_.reset();
                title_->setPlain("Paired");
                lead_->setPlain(
                    inCurlyQuotes(textOf(device, "name")) +
                    " now has control of the show. You can revoke that in the remote, under Share.");
                withdraw();
                code_->display({}, true);
            }
        }
    }

    Json params_;
    QStringList known_;
    QDeadlineTimer expiry_;
    Subscription changes_; ///< until a device has paired
};

class InvitationDialog final : public LinkDialog {
public:
    InvitationDialog(CommandSink& show, QWidget* parent, bool printable)
        : LinkDialog(show, parent, printable ? "Printable invitation" : "Invite guests",
                     printable
                         ? "It works until you revoke it. The code is shown only now, so save it or keep "
                           "its link."
                         : "Anyone who scans this can watch and play, each in a colour of their own.") {
        const auto fetch = [this, printable] {
            ask("guests.invite", {{"printable", printable}}, [this, printable](const Json& link) {
                display(link);
                printable ? addButton(new Button(
                                "Save the code…", [this] { save(); }, "primary"))
                          : clock_.start(invitationRenewal);
            });
        };
        clock_.callOnTimeout(fetch);
        fetch();
    }

private:
    void save() {
        QBuffer png;
        code_->modules().scaled(code_->modules().size() * printedModulePixels).save(&png, "PNG");
        savePng(this, "invitation", png.data(),
                [this](const QString& text, bool failure) { tell(text, failure); });
    }
};

} // namespace

void openPairingDialog(CommandSink& show, QWidget* parent, bool forceLan) {
    closePairingDialogs();
    (new PairingDialog(show, parent, forceLan))->show();
}

void closePairingDialogs() {
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (dynamic_cast<PairingDialog*>(window) != nullptr) {
            window->close();
        }
    }
}

void openInvitationDialog(CommandSink& show, QWidget* parent, bool printable) {
    (new InvitationDialog(show, parent, printable))->show();
}

} // namespace glow
