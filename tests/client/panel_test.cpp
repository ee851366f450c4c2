#include "desk.hpp"

#include <QWheelEvent>

using namespace desk;

/// The picture, effects, presets and the connection, against a real show.
class PanelShow : public QObject {
    Q_OBJECT

private slots:
    void thePreviewShowsThePictureAndTakesTheInput() {
        CardDesk card("Presets");
        auto* picture = find<QWidget>("Live picture");
        EVENTUALLY(resembles(middleOf(picture), 0x404080));
        QVERIFY(std::abs(picture->width() / 1.6 - picture->height()) < 2);

        QTest::mouseClick(picture, Qt::LeftButton, {}, {picture->width() / 4, picture->height() * 3 / 4});
        QWheelEvent wheel({9, 9}, {9, 9}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QKeyEvent key(QEvent::KeyPress, Qt::Key_Q, {}, 38, 0, 0); // where a US keyboard has A
        QApplication::sendEvent(picture, &wheel);
        QApplication::sendEvent(picture, &key);
        QTest::mousePress(find("Space"), Qt::LeftButton);
        EVENTUALLY(card.readout("held") == 2 && card.readout("wheel") == 2);
        QVERIFY(std::abs(card.readout("x") - 0.25) < 0.01 && std::abs(card.readout("y") - 0.75) < 0.01);
        QTest::mouseRelease(find("Space"), Qt::LeftButton);
        EVENTUALLY(card.readout("held") == 1);

        card.set({{"level", 0.125}});
        EVENTUALLY(says("0.125") && says(" fps"));
        click("Pause");
        EVENTUALLY(card.owner.state["paused"] == true && says("Paused"));
        click("Resume");
        EVENTUALLY(card.owner.state["paused"] == false);
        card.panel.hide();
        EVENTUALLY(card.owner.call("remote.status")["viewers"] == 0);
    }

    void presetsAreSavedLoadedAndDeleted() {
        CardDesk card("Presets");
        click("Bright");
        EVENTUALLY(card.value("level") == 1 && find("Bright")->isChecked());
        card.set({{"level", 0.25}});
        EVENTUALLY(!find("Bright")->isChecked());
        type("Preset name", "<i>R&B</i>");
        EVENTUALLY(find("<i>R&B</i>")->isChecked());
        QCOMPARE(find("<i>R&B</i>")->text(), "<i>R&&B</i>");
        type("Preset name", "<i>R&B</i>");
        VERIFY_HAS(allText(), "Replace “<i>R&B</i>”?");
        click("Cancel");

        card.owner.call("effect.select", {{"id", "test-card-2"}});
        EVENTUALLY(says("Saved for other effects"));
        click("<i>R&B</i>");
        EVENTUALLY(card.owner.state["effect"] == "test-card" && card.value("level") == 0.25);
        click("Delete <i>R&B</i>");
        click("Delete");
        EVENTUALLY(seen("<i>R&B</i>") == nullptr);
        type("Preset name", QString(500, u'x'));
        EVENTUALLY(says("400"));
    }

    void anEffectThatWasSetAsideSaysWhyAndCanBeRetried() {
        AwkwardDesk awkward("Effects");
        const QString name = "<b>Awkward</b> & co";
        EVENTUALLY(resembles(middleOf(find("Stand-in")), 0x00C000)); // its thumbnail
        click("Stand-in");
        EVENTUALLY(awkward.owner.state["effect"] == "awkward-2" && find("Stand-in")->isChecked());
        click(name);
        EVENTUALLY(find(name)->isChecked());

        QString reason;
        for (int crashes = 0; crashes < 20 && reason.isEmpty(); ++crashes) {
            awkward.owner.call("params.set", {{"values", QJsonObject{{"crash", true}}}});
            for (const QJsonValue effect : awkward.owner.call("effects.list").result.toArray()) {
                reason = effect["id"] == "awkward" ? effect["reason"].toString() : reason;
            }
        }
        VERIFY_HAS(reason, "7");
        EVENTUALLY(says(name + " was set aside") && says(reason.mid(1)));
        click("Try again: " + name);
        EVENTUALLY(!says("was set aside") && find(name)->isChecked());
    }

    void itSaysThatTheShowHasGoneAndComesBackWithIt() {
        CardDesk card("Adjust");
        find("Smooth");
        for (int level = 0; level < 5; ++level) { // so that the next show's revisions are lower
            card.set({{"level", level / 10.0}});
        }
        card.show.stop();
        EVENTUALLY(says("Reconnecting…"));
        QVERIFY(!seen("Smooth")->isEnabled());
        card.connection->locate = []() -> glow::ShowAddress { throw glow::Failure::system("it is away"); };
        card.connection->reconnect();
        VERIFY_HAS(allText(), "It is away.");

        const testing::LiveShow next(
            card.home, {testing::testCard(), "--headless", "--size", "64x36", "--set", "level=0.875"});
        card.connection->locate = [&] { return addressOf(next.port(), next.ownerToken()); };
        EVENTUALLY(says("Connected again.") && !says("Reconnecting…"));
        EVENTUALLY(find<QLineEdit>("Level")->text() == "0.875");
        type("Color", "#ff8000");
        EVENTUALLY(resembles(middleOf(find<QWidget>("Live picture")), 0xFF8000));
    }

    void theCommandSaysWhatItLacks() {
        testing::Home home;
        const testing::Finished blind = home.run({"panel"});
        QCOMPARE(blind.status, 1);
        VERIFY_HAS(blind.err, "the panel needs a display");
        home.environment.insert("QT_QPA_PLATFORM", "offscreen");
        const testing::Finished alone = home.run({"panel"});
        QCOMPARE(alone.status, 1);
        VERIFY_HAS(alone.err, "no show is running here");
    }

    void theCommandKeepsTheTokenThatItsLinkEarnsAndEndsCleanly() {
        testing::CardShow card;
        const QString link = card.owner.call("pair.start", {{"lan", false}})["url"].toString();
        card.home.environment.insert("QT_QPA_PLATFORM", "offscreen");
        QProcess panel;
        panel.setProcessEnvironment(card.home.environment);
        panel.start(testing::programPath(), {"panel", "--url", link, "--token-file", card.home.path("kept")});
        EVENTUALLY(card.owner.call("remote.status")["viewers"] == 1);
        QCOMPARE(testing::Client(card.show.port(), card.home.read("kept").trimmed()).hello["role"], "owner");
        panel.terminate();
        QVERIFY(panel.waitForFinished() && panel.exitStatus() == QProcess::NormalExit &&
                panel.exitCode() == 0);
    }
};

IDLEGLOW_SUITE(PanelShow)
#include "panel_test.moc"
