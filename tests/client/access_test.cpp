#include "desk.hpp"

using namespace desk;

/// The Share page, and the panel of a guest.
class PanelAccess : public QObject {
    Q_OBJECT

    static QString codeShown() { return find<QLineEdit>("Link")->text().section(u'=', -1); }

private slots:
    void theOwnerPairsAndRevokesADevice() {
        CardDesk card("Share");
        click("Pair…");
        testing::Client phone(card.show.port(), codeShown());
        QCOMPARE(phone.hello["role"], "owner");
        EVENTUALLY(says("“test” now has control"));
        QVERIFY(seen<QLineEdit>("Link") == nullptr);
        click("Close");
        click("Revoke test");
        click("Revoke");
        EVENTUALLY(phone.closed() && seen("Revoke test") == nullptr);
    }

    void aScreenshotAndAnInvitationAreSavedAsPictures() {
        CardDesk card("Share");
        click("Save…");
        chooseFile(card.home.path("shot"));
        QCOMPARE(QImage(card.home.path("shot.png")).size(), QSize(320, 200));
        click("Make…");
        click("Save the code…");
        chooseFile(card.home.path("code.png"));
        QCOMPARE(
            QString(card.home.execute("zbarimg", {"--quiet", "--raw", "--nodbus", "code.png"}).out).trimmed(),
            find<QLineEdit>("Link")->text());
    }

    void theOwnerInvitesLimitsAndRemovesGuests() {
        CardDesk card("Share");
        click("Invite…");
        testing::Client first(card.show.port(), codeShown());
        click("Close");
        click("Make…");
        testing::Client second(card.show.port(), codeShown());
        click("Close");
        EVENTUALLY(says("Playing now · 2") && seen("Revoke Printed invitation") != nullptr);

        click("Guests may choose effects");
        click("Top right");
        EVENTUALLY(find("Guests may choose effects")->isChecked() && find("Top right")->isChecked());
        QCOMPARE(card.owner.call("guests.list")["rights"], QJsonArray{"select"});
        QCOMPARE(card.owner.call("guests.list")["corner"], "top-right");

        click(QString("Remove Player %1").arg(first.hello["player"].toInt()));
        EVENTUALLY(first.closed() && says("Playing now · 1"));
        click("Remove all guests");
        click("Remove all");
        EVENTUALLY(second.closed() && says("No guest is here yet."));
    }

    void aGuestIsOfferedWhatTheOwnerAllowsAndStaysAwayOnceRemoved() {
        testing::CardShow card;
        const OpenPanel guest(card.show.port(), card.invitation());
        const auto offered = [] {
            QStringList names{"Effects", "Adjust",      "Presets",   "Share",
                              "Pause",   "Next effect", "Reset all", "Upload Image"};
            names.removeIf([](const QString& name) { return seen(name) == nullptr; });
            return names.join(u',');
        };
        EVENTUALLY(says("Test card"));
        QVERIFY(resembles(middleOf(find("Your colour")),
                          QColor(card.owner.call("guests.list")["guests"][0]["color"].toString()).rgb()));
        QCOMPARE(offered(), "");
        click("Space");
        EVENTUALLY(card.readout("presses") == 1);

        card.owner.call("guests.allow", {{"params", true}});
        click("Smooth");
        EVENTUALLY(card.owner.state.value("params")["smooth"] == true);
        QCOMPARE(offered(), "Adjust");
        card.owner.call("guests.allow", {{"params", false}, {"select", true}});
        EVENTUALLY(offered() == "Effects,Presets,Next effect" && seen("Smooth") == nullptr);

        card.owner.call("guests.remove");
        EVENTUALLY(says("the owner removed you"));
        QVERIFY(!guest.connection->retrying() && seen("Connect again") == nullptr);
    }

    void aGuestWhoLostTheirPlaceRejoinsOnlyWhenTheyAsk() {
        testing::CardShow card;
        const QString ticket = testing::Client(card.show.port(), card.invitation()).hello["token"].toString();
        const OpenPanel guest(card.show.port(), ticket);
        EVENTUALLY(guest.connection->connected());
        const testing::Client elsewhere(card.show.port(), ticket); // closes the first as idleness would
        EVENTUALLY(says("you joined again elsewhere"));
        QVERIFY(!guest.connection->retrying());
        click("Connect again");
        EVENTUALLY(says("Connected again."));
        card.show.process.kill(); // a loss with no reason must not be taken for the one before
        EVENTUALLY(says("Reconnecting…") && !says("elsewhere"));
    }

    void aWrongTokenIsTriedOnce() {
        const testing::CardShow card;
        const OpenPanel stranger(card.show.port(), "wrong");
        EVENTUALLY(says("That token is wrong"));
        QVERIFY(!stranger.connection->retrying());
    }
};

IDLEGLOW_SUITE(PanelAccess)
#include "access_test.moc"
