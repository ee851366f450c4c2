#include "client/panel/link_dialog.hpp"
#include "desk.hpp"
#include "model/json.hpp"

#include <QClipboard>

using namespace desk;

/// The pairing dialog, and where it may appear.
class Pairing : public QObject {
    Q_OBJECT

    /// A real show, whose codes are said to last a second.
    struct HastyShow : glow::Connection {
        using Connection::Connection;
        void call(const std::string& method, const glow::Json& params, glow::Answer answer) override {
            Connection::call(method, params, [answer](glow::Json result, const glow::Outcome& outcome) {
                if (result.contains("expires_in")) {
                    result["expires_in"] = 1;
                }
                answer(result, outcome);
            });
        }
    };

    /// An X server with a window manager, and a user at it.
    struct Screen {
        Screen() {
            server.offerTo(home);
            manager.setProcessEnvironment(home.environment);
            manager.start("openbox", {"--startup", "touch " + home.path("managed")});
            testing::eventually([&] { return QFile::exists(home.path("managed")); });
        }
        ~Screen() {
            manager.terminate();
            manager.waitForFinished();
        }

        QString window(const QString& title) const {
            return home.execute("xdotool", {"search", "--onlyvisible", "--name", title})
                .out.split('\n')
                .first();
        }
        void press(const QString& title, const QString& keys) const {
            testing::eventually([&] { return !window(title).isEmpty(); });
            home.execute("xdotool", {"windowactivate", "--sync", window(title), "key", keys});
        }
        /// What a camera would read from the screen.
        QString scan() const {
            server.capture().save(home.path("screen.bmp"));
            return home
                .execute("zbarimg",
                         {"--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", "screen.bmp"})
                .out.trimmed();
        }
        bool has(QRgb color) const {
            const QImage image = server.capture();
            const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
            return std::count(pixels, pixels + image.sizeInBytes() / 4, color) > 1000;
        }
        bool filledByShow() const { return server.capture().pixel(1278, 798) == 0xFFFFFF00; }

        testing::XServer server{1280, 800};
        testing::Home home;
        QProcess manager;
    };

    static QStringList windowed(const QStringList& flags) {
        return QStringList{testing::testCard(), "--surface", "raster", "--size", "320x200", "--fps", "5"} +
               flags;
    }

    const QString dialogTitle = "^Pair a phone";
    const QString showTitle = "Test card - idleglow$";
    const QString panelTitle = "Test card - idleglow panel";

private slots:
    void theDialogWarnsCountsDownAndRenewsItsCode() {
        const testing::CardShow card;
        HastyShow show(addressOf(card.show.port(), card.show.ownerToken()), "Desk", false);
        QWidget parent;
        glow::openPairingDialog(show, &parent, false);
        VERIFY_HAS(allText(), "Not connected to the show.");
        EVENTUALLY(show.connected());
        glow::openPairingDialog(show, &parent, false);
        const QString first = find<QLineEdit>("Link")->text();
        VERIFY_HAS(allText(), "could read the token");
        VERIFY_HAS(allText(), "0:01");
        click("Copy the link");
        QCOMPARE(QGuiApplication::clipboard()->text(), first);
        EVENTUALLY(find<QLineEdit>("Link")->text() != first);
        QCOMPARE(testing::Client(card.show.port(), find<QLineEdit>("Link")->text().section(u'=', -1))
                     .hello["role"],
                 "owner");
    }

    void withLanTheWindowShowsACodeThatPairsAPhone() {
        const Screen screen;
        const testing::LiveShow show(screen.home, windowed({"--lan"}));
        QString link;
        EVENTUALLY((link = screen.scan()).contains("#pair="));
        QCOMPARE(QUrl(link).port(), show.port());
        QCOMPARE(testing::Client(show.port(), link.section(u'=', -1)).hello["role"], "owner");
        EVENTUALLY(screen.scan().isEmpty() && screen.has(0xFF5FE39A)); // the tick
    }

    void aFullScreenShowNeverHasAnOwnersCodeOnIt() {
        const Screen screen;
        testing::LiveShow show(screen.home, windowed({"--lan", "--fullscreen"}));
        EVENTUALLY(screen.filledByShow());
        QCOMPARE(screen.window(dialogTitle), "");

        screen.press(showTitle, "ctrl+m"); // leaves full screen first
        EVENTUALLY(screen.scan().contains("#pair=") && !screen.filledByShow());
        screen.press(showTitle, "F11");
        EVENTUALLY(screen.filledByShow() && screen.window(dialogTitle).isEmpty());
        QCOMPARE(screen.scan(), "");

        screen.press(showTitle, "ctrl+k");
        screen.press(panelTitle, "ctrl+4");
        EVENTUALLY((screen.press(panelTitle, "ctrl+m"), screen.scan().contains("#pair=")));
        screen.press(showTitle, "F11");
        EVENTUALLY(screen.filledByShow() && screen.window(dialogTitle).isEmpty());
        screen.press(panelTitle, "ctrl+m");
        EVENTUALLY(screen.has(0xFF47201F)); // the panel's refusal
        QCOMPARE(screen.window(dialogTitle), "");

        QCOMPARE(testing::Client(show).call("devices.list").result,
                 QJsonArray()); // the panel is no new device
        QCOMPARE(show.stop(), 0);
    }
};

IDLEGLOW_SUITE(Pairing)
#include "pairing_test.moc"
