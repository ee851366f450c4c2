#include "desk.hpp"

#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QTextDocumentFragment>

using namespace desk;

/// The Adjust page, against a real show.
class PanelControls : public QObject {
    Q_OBJECT

    static QPoint along(const QWidget* slider, double position) {
        return {qRound(10 + position * (slider->width() - 20)), slider->height() / 2};
    }

    static void drop(const QString& path, QWidget* target) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(target, &enter);
        QApplication::sendEvent(target, &release);
    }

private slots:
    void eachTypeOfControlSetsItsParameter() {
        CardDesk card("Adjust");
        click("Smooth");
        click("Checks");
        type("Level", "0,75");
        QTest::keyClick(find<QSlider>("Rows"), Qt::Key_Right);
        type("Text", "<b>two</b>↵lines");
        type("Color", "#10203080");
        QTest::mouseClick(find<QWidget>("Point"), Qt::LeftButton, {}, {1, 1});
        type("Point y", "0.5");
        const QJsonObject wanted{{"smooth", true},
                                 {"pattern", "checks"},
                                 {"level", 0.75},
                                 {"rows", 5},
                                 {"text", "<b>two</b>\nlines"},
                                 {"color", "#10203080"},
                                 {"point", QJsonArray{-1, 0.5}},
                                 {"image", ""}};
        EVENTUALLY(card.owner.state["params"] == wanted);
        click("Fire");
        click("Fire");
        EVENTUALLY(card.readout("fired") == 2);

        click("Reset Level");
        EVENTUALLY(card.value("level") == 0.5);
        QVERIFY(seen("Reset Level") == nullptr);
        click("Reset all");
        EVENTUALLY(card.value("smooth") == false && !find("Smooth")->isChecked() &&
                   find("Plain")->isChecked());
    }

    void aColourKeepsItsHueThroughBlackAndHasAnOpacity() {
        CardDesk card("Adjust");
        type("Color", "#008000");
        click("Mix Color");
        QTest::keyClick(find<QSlider>("Color: Brightness"), Qt::Key_Home);
        EVENTUALLY(card.value("color") == "#000000");
        QTest::keyClick(find<QSlider>("Color: Brightness"), Qt::Key_End);
        QTest::keyClick(find<QSlider>("Color: Opacity"), Qt::Key_Home);
        EVENTUALLY(card.value("color") == "#00ff0000");
    }

    void whatIsHeldOrBeingTypedIsNotMovedByOthers() {
        CardDesk card("Adjust");
        auto* slider = find<QSlider>("Level");
        auto* field = find<QLineEdit>("Level");
        QTest::mousePress(slider, Qt::LeftButton, {}, along(slider, 0.1));
        for (int step = 11; step <= 90; ++step) {
            QTest::mouseMove(slider, along(slider, step / 100.0));
            const int held = slider->value();
            QCoreApplication::processEvents();
            QCOMPARE(slider->value(), held);
            QCOMPARE(field->text().toDouble(), step / 100.0);
        }
        EVENTUALLY(card.value("level") == 0.9);
        QTest::keyClicks(find<QLineEdit>("Text"), "mine");
        card.set({{"level", 0.2}, {"text", "theirs"}});
        EVENTUALLY(field->text() == "0.2");
        QCOMPARE(qRound(slider->value() / 100.0), 90);
        QTest::mouseRelease(slider, Qt::LeftButton, {}, along(slider, 0.9));
        QCOMPARE(slider->value(), 2000);
        QCOMPARE(find<QLineEdit>("Text")->text(), "mine");
        QTest::keyClick(find<QLineEdit>("Text"), Qt::Key_Escape);
        QCOMPARE(find<QLineEdit>("Text")->text(), "theirs");

        type("Rows", "2.5");
        VERIFY_HAS(allText(), "Rows takes a whole number from 0 to 500.");
        QCOMPARE(find<QLineEdit>("Rows")->text(), "0");
    }

    void aFileIsUploadedPickedAndDeleted() {
        CardDesk card("Adjust");
        QImage picture(37, 5, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(card.home.path("a & é.png")));
        click("Upload Image");
        chooseFile(card.home.path("a & é.png"));
        VERIFY_HAS(allText(), "Uploading a & é.png");
        EVENTUALLY(card.readout("image_width") == 37);

        drop(card.home.write("notes.doc", "x"), find("Image: a & é.png")->parentWidget());
        VERIFY_HAS(allText(), "takes a file of type png");
        drop(card.home.write("large.png", QByteArray(8 << 20, 'x')),
             find("Image: a & é.png")->parentWidget());
        QVERIFY(seen("Cancel the upload") != nullptr);
        seen("Cancel the upload")->click(); // at once, before it can have ended
        EVENTUALLY(!says("Uploading"));
        QVERIFY(QFile::resize(card.home.path("large.png"), 257 << 20));
        drop(card.home.path("large.png"), find("Image: a & é.png")->parentWidget());
        EVENTUALLY(!says("Uploading"));
        VERIFY_HAS(allText(), "over the limit");
        drop(card.home.write("broken.png", "x"), find("Image: a & é.png")->parentWidget());
        EVENTUALLY(says("broken.png") && !says("Uploading") && seen("Image: a & é.png") != nullptr);

        click("Image: a & é.png");
        click("Delete broken.png");
        click("Delete");
        EVENTUALLY(card.owner.call("media.list").result.toArray().size() == 1 &&
                   seen("broken.png") == nullptr);
        click("None");
        EVENTUALLY(card.readout("image_width") == 0);
        click("Image: none");
        click("a & é.png");
        EVENTUALLY(card.readout("image_width") == 37);
    }

    void aPluginsTextStaysTextAndItsOddControlsWork() {
        AwkwardDesk awkward("Adjust");
        auto* slider = find<QSlider>("<i>Rate</i>");
        QTest::mouseClick(slider, Qt::LeftButton, {}, along(slider, 0.5));
        EVENTUALLY(std::abs(awkward.value("rate").toDouble() - 100) < 3); // it is logarithmic
        find<QPushButton>("A")->menu()->actions().last()->trigger();
        EVENTUALLY(awkward.value("letter") == "m" && seen("M") != nullptr);

        for (const char* text : {"<b>Awkward</b> & co", "<h1>Group</h1>", "<u>Help</u>", "<br>"}) {
            VERIFY_HAS(allText(), text);
        }
        for (const QLabel* label : awkward.open.panel.findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
        QCOMPARE(QTextDocumentFragment::fromHtml(find("Reset <i>Rate</i>")->toolTip()).toPlainText(),
                 "Reset <i>Rate</i>");

        const QString file = ".local/share/idleglow/media/slow.txt";
        awkward.home.write(file, "wait");
        click("Slow: none");
        click("slow.txt");
        EVENTUALLY(says("Reading <slowly>"));
        QCOMPARE(find<QProgressBar>("Progress")->value(), 25);
        awkward.home.write(file, "go");
        EVENTUALLY(!says("Reading") && awkward.value("slow") == "slow.txt");
    }
};

IDLEGLOW_SUITE(PanelControls)
#include "controls_test.moc"
