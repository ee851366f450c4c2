#include "samples.hpp"

#include <QJsonArray>
#include <QTest>

using namespace testing;

class Slideshows : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itGoesThroughAFolderInOrderAndPassesOverWhatIsBroken() {
        const Home home;
        home.write("photos/0 broken.jpg", "\xFF\xD8\xFF no more");
        savePlain(home, "photos/2.png", 0xFF0000);
        home.write("photos/3.mp4", "");
        savePlain(home, "photos/10.png", 0x00FF00);
        savePlain(home, "photos/trip/1.png", 0x0000FF);
        savePlain(home, "photos/.hidden/1.png", 0xFFFFFF);
        savePlain(home, "private.png", 0xFFFFFF);
        QVERIFY(QFile::link(home.path("private.png"), home.path("photos/link.png")));
        const QString seen = lettersOf(middlesOf(
            home, {"photos/", "--set", "shuffle=false", "--set", "duration=1", "--set", "fade=0"}, 35));
        QCOMPARE(seen, QString(10, 'R') + QString(10, 'G') + QString(10, 'B') + QString(5, 'R'));
    }

    void aClipPlaysToItsEndAndAnyTransitionJoinsThem() {
        const Home home;
        savePlain(home, "photos/a.png", 0xFF0000);
        QVERIFY(runFfmpeg(home, "-f lavfi -i color=blue:64x36:10:2.5 photos/b.mp4"));
        const QStringList show{"photos", "--set", "shuffle=false", "--set", "duration=1"};
        QCOMPARE(lettersOf(middlesOf(home, show + QStringList{"--set", "fade=0"}, 37)),
                 QString(10, 'R') + QString(25, 'B') + "RR");
        const QImage halfway =
            frameAt(home, show + QStringList{"--set", "fade=1", "--set", "transition=wipe"}, 15);
        QCOMPARE(lettersOf({halfway.pixel(1, 18), halfway.pixel(62, 18)}).count('?'), 0);
        QVERIFY(halfway.pixel(1, 18) != halfway.pixel(62, 18));
    }

    void aPortraitIsAlwaysWholeOverABlurredCopy() {
        const Home home;
        QImage portrait(90, 160, QImage::Format_RGB32);
        portrait.fill(0x0000FF);
        std::fill_n(reinterpret_cast<QRgb*>(portrait.bits()), 90 * 5, 0xFFFF0000);
        QVERIFY(QDir(home.path()).mkdir("photos") && portrait.save(home.path("photos/a.png")));
        for (const int frame : {0, 45, 89}) {
            const QImage seen = frameAt(home, {"photos", "--set", "motion=1"}, frame, "320x180");
            QList<QRgb> column;
            for (int y = 0; y < 30; ++y) {
                column << seen.pixel(160, y);
            }
            VERIFY_HAS(lettersOf(column), "RRR");
            VERIFY_NEAR(seen.pixel(5, 90), 0x00008C);
        }
    }

    void itFollowsTheFolderAsFilesComeAndGo() {
        const Home home;
        QVERIFY(QDir(home.path()).mkdir("photos"));
        LiveShow show(home, {"photos", "--size", "64x36", "--set", "duration=1", "--set", "fade=0",
                             "--flash-limit", "off"});
        Client owner(show);
        const QJsonValue look = owner.call("state.get")["look"];
        const auto comesToShow = [&](QRgb color) {
            return eventually([&] { return isNear(owner.screenshot().pixel(2, 2), color); });
        };
        savePlain(home, "photos/a.png", 0xFF0000);
        QVERIFY(comesToShow(0xFF0000));
        savePlain(home, "photos/new/b.png", 0x00FF00);
        QVERIFY(comesToShow(0x00FF00));
        QVERIFY(QDir(home.path("photos")).removeRecursively());
        QVERIFY(comesToShow(0x12141C));
        QCOMPARE(owner.call("state.get")["look"], look);
        QCOMPARE(owner.call("stats.get")["restarts"].toInt(), 0);
    }

    void itGoesOnWhileAParameterKeepsChanging() {
        const Home home;
        savePlain(home, "photos/a.png", 0xFF0000);
        savePlain(home, "photos/b.png", 0x00FF00);
        LiveShow show(home, {"photos", "--size", "64x36", "--set", "duration=1", "--set", "fade=0", "--set",
                             "shuffle=false", "--flash-limit", "off"});
        Client owner(show);
        double motion = 0;
        for (const QRgb color : {0x00FF00, 0xFF0000}) {
            QVERIFY(eventually([&] {
                motion = std::fmod(motion + 0.125, 1);
                owner.call("params.set", {{"values", QJsonObject{{"motion", motion}}}});
                return isNear(owner.screenshot().pixel(2, 2), color);
            }));
        }
        QVERIFY(eventually([&] { return owner.call("state.get")["params"]["motion"] == motion; }));
    }

    void aFolderOfOtherWorkIsNotDeletedAsAnAlbum() {
        const Home home;
        const QString notes = home.write(".local/share/idleglow/media/work/drafts/notes.txt", "a");
        LiveShow show(home, {"--size", "64x36"});
        Client owner(show);
        VERIFY_HAS(owner.call("media.delete", {{"id", "work"}}).message, "also holds \"drafts\"");
        VERIFY_HAS(owner.call("album.remove", {{"id", "work"}, {"file", "drafts"}}).message, "is a folder");
        QVERIFY(QFile::exists(notes));
        const QString hidden = home.write(".local/share/idleglow/media/trip/.notes", "a");
        VERIFY_HAS(owner.call("media.delete", {{"id", "trip"}}).message, "\".notes\", which is hidden");
        QVERIFY(QFile::exists(hidden));
        QVERIFY(QFile::rename(hidden, home.path(".local/share/idleglow/media/trip/.DS_Store")));
        QCOMPARE(owner.call("media.delete", {{"id", "trip"}}).error, 0);
    }

    void anAlbumIsUploadedShownKeptAndDeleted() {
        const Home home;
        savePlain(home, "one.png", 0xFF0000);
        savePlain(home, "other/one.png", 0x00FF00);
        {
            LiveShow show(home, {"--size", "64x36"});
            QCOMPARE(home.run({"ctl", "album", "Our trip", "one.png", "other/one.png", "one.png"}).out,
                     "one-2.png\none.png\n");
            VERIFY_HAS(home.run({"ctl", "album", "Our trip", home.write("notes.txt", "a")}).err,
                       "is not a picture or a video");
            VERIFY_HAS(home.run({"ctl", "album", "../up", "one.png"}).err, "is not a media id");
            QCOMPARE(home.run({"ctl", "select", "Our trip", "duration=20"}).status, 0);
            QCOMPARE(show.stop(), 0);
        }
        LiveShow show(home, {"--size", "64x36"});
        Client owner(show);
        QCOMPARE(owner.call("state.get")["params"]["folder"].toString(), "Our trip");
        QCOMPARE(owner.call("state.get")["params"]["duration"], 20);
        QCOMPARE(owner.call("media.list").result[0]["count"].toInt(), 2);
        QCOMPARE(owner.call("album.remove", {{"id", "Our trip"}, {"file", "one.png"}}).result,
                 QJsonArray{"one-2.png"});
        QVERIFY(owner.call("album.remove", {{"id", "Our trip"}, {"file", "../Our trip"}}).error != 0);
        QCOMPARE(owner.call("media.delete", {{"id", "Our trip"}}).result, QJsonArray());
    }
};

IDLEGLOW_SUITE(Slideshows)
#include "slideshow_test.moc"
