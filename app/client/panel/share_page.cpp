#include "client/panel/dialogs.hpp"
#include "client/panel/layouts.hpp"
#include "client/panel/link_dialog.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

#include <QDateTime>

namespace glow {
namespace {

class SharePage final : public Page {
public:
    SharePage(ShowMirror& show, const PanelLinks& links)
        : show_(show), audienceWatches_(links.audienceWatches) {
        network_ =
            new Card{textRow("Open to the network", "For now, only the show's own machine can connect.",
                             {new Button(
                                 "Open", [this] { show_.command("remote.open", {}); }, "primary")})};
        const auto invite = [this](const QString& text, bool printable) {
            return new Button(
                text, [this, printable] { openInvitationDialog(show_.connection, window(), printable); });
        };
        auto* pairing = new Button("Pair…", [this] { pair(); });
        pairing->setShortcut(Qt::CTRL | Qt::Key_M); // as in the show's window
        for (QWidget* part : std::initializer_list<QWidget*>{
                 network_, new Label("Your devices", "heading"),
                 new Card{textRow("Pair a phone", "Give another device full control.", {pairing})}, devices_,
                 new Label("Guests", "heading"),
                 new Card{
                     textRow("Invite guests", "Show a code for friends to scan.", {invite("Invite…", false)}),
                     textRow("An invitation to print", "It lasts until you revoke it.",
                             {invite("Make…", true)}),
                     cornerRow(), rightRow("select", "Guests may choose effects", "And load presets."),
                     rightRow("params", "Guests may adjust settings", "All but files.")},
                 printed_, playing_, nobody_, crowd_, new Label("The picture", "heading"),
                 new Card{textRow("Save a screenshot", "The show as it is now, at full size.",
                                  {new Button("Save…", [this] { saveScreenshot(); })})}}) {
            column->addWidget(part);
        }
        for (QWidget* list : std::initializer_list<QWidget*>{network_, devices_, printed_, crowd_}) {
            list->hide();
        }
        watch(this, show.sessionChanged, [this] { invalidate(); });
        keepWith(this, show.connection.notifications.add([this](const std::string& name, const Json&) {
            name == "access.changed" ? invalidate() : void();
        }));
    }

private:
    void refresh() override {
        askParty("guests.list", {});
        show_.command("devices.list", {}, this, [this](const Json& list) { takeDevices(list); });
    }

    void askParty(const char* method, const Json& params) {
        show_.command(method, params, this, [this](const Json& party) { takeParty(party); });
    }

    QWidget* cornerRow() {
        QWidget* chips = flowing(6);
        for (const std::string corner : {"off", "top-left", "top-right", "bottom-left", "bottom-right"}) {
            auto* chip = new Button(
                titleOf(corner),
                [this, corner] {
                    askParty("guests.show", {{"corner", corner}});
                },
                "chip");
            chip->setCheckable(true);
            chips->layout()->addWidget(corners_[corner] = chip);
        }
        return stacked(
            {textRow("Code on the show", "Pick a corner, and anyone who sees it can join."), chips});
    }

    QWidget* rightRow(const char* right, const QString& title, const QString& detail) {
        rights_[right] = new Switch(title, [this, right](bool on) {
            askParty("guests.allow", {{right, on}});
        });
        return textRow(title, detail, {rights_[right]});
    }

    void takeParty(const Json& party) {
        network_->setVisible(!party.value("reachable", true));
        for (const auto& [corner, chip] : corners_) {
            chip->setChecked(party.value("corner", "") == corner);
        }
        const auto granted = party.value("rights", std::vector<std::string>());
        for (const auto& [right, toggle] : rights_) {
            toggle->setChecked(std::ranges::count(granted, right) > 0);
        }
        takeGuests(party.at("guests"));
    }

    /// Only those who came or went are touched, so that a crowd at the door cannot keep the panel busy.
    void takeGuests(const Json& guests) {
        auto gone = std::exchange(guestRows_, {});
        for (const Json& guest : guests) {
            const std::string key = dumpJson(guest);
            if (auto kept = gone.extract(key)) {
                guestRows_.insert(std::move(kept));
            } else {
                guests_->layout()->addWidget(guestRows_[key] = guestRow(guest));
            }
        }
        for (const auto& entry : gone) {
            entry.second->hide();
            entry.second->deleteLater();
        }
        playing_->setPlain(guests.empty() ? "Playing now" : QString("Playing now · %1").arg(guests.size()));
        nobody_->setVisible(guests.empty());
        crowd_->setVisible(!guests.empty());
    }

    QWidget* guestRow(const Json& guest) {
        const auto player = guest.at("player").get<std::uint32_t>();
        const QString title = QString("Player %1").arg(player);
        QWidget* row = textRow(title, textOf(guest, "name"),
                               {new Button(theme::Icon::close, "Remove " + title, [this, player] {
                                   askParty("guests.remove", {{"player", player}});
                               })});
        auto* dot = new Swatch(22);
        dot->setColor(QColor(textOf(guest, "color")));
        static_cast<QBoxLayout*>(row->layout())->insertWidget(0, dot);
        return row;
    }

    void removeAll() {
        confirm(this, "Remove all guests?",
                "They are disconnected, and the invitation changes. Printed invitations still work.",
                "Remove all", [this] { askParty("guests.remove", {}); });
    }

    void takeDevices(const Json& list) {
        if (std::exchange(devicesShown_, list) == list) {
            return;
        }
        for (Card* card : {devices_, printed_}) {
            clearLayout(*card->layout());
            for (const Json& device : list) {
                if ((textOf(device, "role") == u"guest") == (card == printed_)) {
                    card->add(deviceRow(device, card == printed_));
                }
            }
            card->setVisible(card->layout()->count() > 0);
        }
    }

    QWidget* deviceRow(const Json& device, bool printed) {
        const QString name = textOf(device, "name");
        const bool current = device.value("current", false);
        const QDateTime created = QDateTime::fromString(textOf(device, "created"), Qt::ISODate).toLocalTime();
        const QString presence = current                            ? "This device · "
                                 : device.value("connected", false) ? "Connected · "
                                                                    : "";
        const QString consequence = printed
                                        ? QString("Its code stops working, wherever it hangs.")
                                        : QString(current ? "This is the device that you are using. " : "") +
                                              "It loses control of the show until it is paired again.";
        const auto revoke = [this, name, consequence, id = device.value("id", "")] {
            confirm(this, "Revoke " + inCurlyQuotes(name) + "?", consequence, "Revoke", [this, id] {
                show_.command("devices.revoke", {{"id", id}});
            });
        };
        return textRow(name,
                       presence + (printed ? "Made " : "Paired ") +
                           QLocale().toString(created, "d MMM yyyy, HH:mm"),
                       {new Button(theme::Icon::trash, "Revoke " + name, revoke)});
    }

    void pair() {
        if (audienceWatches_ && audienceWatches_()) {
            show_.complain(
                "Leave full screen first: whoever sees the show could scan the code, and take control.");
        } else {
            openPairingDialog(show_.connection, window(), false);
        }
    }

    void saveScreenshot() {
        show_.command("screenshot.get", {}, this, [this](const Json& shot) {
            savePng(this, show_.effect ? toQt(show_.effect->id) : "idleglow",
                    QByteArray::fromBase64(textOf(shot, "png").toLatin1()),
                    [this](const QString& text, bool failure) { show_.messages.notify(text, failure); });
        });
    }

    ShowMirror& show_;
    std::function<bool()> audienceWatches_;
    QWidget* network_;
    Card* devices_ = new Card;
    Card* printed_ = new Card;
    QWidget* guests_ = stacked({});
    QWidget* nobody_ = new Card{new Label("No guest is here yet.", "note")};
    QWidget* crowd_ =
        new Card{guests_, across({nullptr, new Button("Remove all guests", [this] { removeAll(); })})};
    Label* playing_ = new Label("Playing now", "heading");
    std::map<std::string, Button*> corners_;
    std::map<std::string, Switch*> rights_;
    std::map<std::string, QWidget*> guestRows_;
    Json devicesShown_;
};

} // namespace

QWidget* sharePage(ShowMirror& show, const PanelLinks& links) { return new SharePage(show, links); }

} // namespace glow
