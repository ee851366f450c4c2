#include "base/text.hpp"
#include "faulty/lab.hpp"
#include "host/catalog.hpp"
#include "support/suite.hpp"

#include <csignal>
#include <elf.h>

using namespace glow;

namespace {

/// A catalog of the folders `first` and `second`, as one start of the program has it.
struct Scanned {
    explicit Scanned(const testing::Lab& lab, const std::vector<Path>& named = {})
        : catalog(lab.runners, lab.path("scans"), lab.path("set-aside.json")) {
        testing::failureOf([&](const Done& done) {
            catalog.scan({named, {lab.path("first"), lab.path("second")}}, [done] { done({}); });
        });
    }

    std::string ids() const {
        std::vector<std::string> all;
        for (const EffectPtr& effect : catalog.effects()) {
            all.push_back(effect->descriptor.id);
        }
        return joined(all, " ");
    }

    std::string whySkipped(const std::string& name) const {
        const auto found = std::ranges::find(catalog.skipped(), name,
                                             [](const auto& each) { return each.file.stem().string(); });
        return found == catalog.skipped().end() ? "" : found->reason;
    }

    testing::LogCapture log;
    Catalog catalog;
};

} // namespace

class Finding : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileThatIsNoPluginIsSkippedWithItsReason() {
        const testing::Lab lab;
        testing::plant(lab.home, "first/good.so", "unruly", {"good"});
        const QByteArray good = lab.home.read("first/good.so");
        const char other = good[18] == EM_X86_64 ? char(EM_AARCH64) : char(EM_X86_64);
        const std::vector<std::tuple<QString, QByteArray, QString>> files{
            {"empty", "", "not a shared library"},
            {"page", "<html>Not found</html>", "not a shared library"},
            {"windows", "MZ\x90", "built for Windows or macOS"},
            {"half", good.left(good.size() / 2), "cut short"},
            {"stub", good.left(20), "cut short"},
            {"foreign", QByteArray(good).replace(18, 1, &other, 1), "wrong architecture: it was built for "},
            {"library", QByteArray(good).replace("idleglow_entry", "something_else"),
             "does not export idleglow_entry"},
            {"needy", QByteArray(good).replace("libc.so.6", "libq.so.6"), "libq.so.6"}};
        for (const auto& [name, bytes, reason] : files) {
            lab.home.write("first/" + name + ".so", bytes);
        }
        lab.home.write("first/README.txt", "not looked at");
        const Scanned scanned(lab);
        QCOMPARE(scanned.ids(), "good");
        QCOMPARE(scanned.catalog.skipped().size(), files.size());
        for (const auto& [name, bytes, reason] : files) {
            VERIFY_HAS(scanned.whySkipped(name.toStdString()), reason);
            QCOMPARE(scanned.log.text().count("skipped " + lab.home.path("first/" + name + ".so")), 1);
        }
    }

    void aWrongDeclarationIsSkippedWithTheRuleThatItBreaks() {
        const testing::Lab lab;
        const std::map<std::string, std::string> mistakes{{"abi", "built for plugin ABI 2"},
                                                          {"none", "it offers no effects"},
                                                          {"twice", "\"twice\" twice"},
                                                          {"size", "set it to sizeof(ig_effect)"},
                                                          {"kind", "its kind must be"},
                                                          {"draw", "no draw callback"},
                                                          {"array", "array of ig_param is missing"},
                                                          {"escape", "has a control character"},
                                                          {"default", "a takes a number from 0 to 1, not 2"},
                                                          {"same-param", "\"a\" is declared twice"},
                                                          {"preset", "preset \"look\""},
                                                          {"key", "\"Escape\" is the host's own"},
                                                          {"Capital", "lower-case"}};
        for (const auto& [mistake, reason] : mistakes) {
            testing::plant(lab.home, testing::asText("first/" + mistake + ".so"), "misdeclared",
                           {mistake, mistake});
        }
        testing::plant(lab.home, "first/pair.so", "misdeclared", {"pair", "pair"});
        const Scanned scanned(lab);
        QCOMPARE(scanned.ids(), "pair second");
        for (const auto& [mistake, reason] : mistakes) {
            VERIFY_HAS(scanned.whySkipped(mistake), reason);
        }
    }

    void whenIdsClashTheEarlierPlaceWinsAndBothAreNamed() {
        const testing::Lab lab;
        const Path first = testing::plant(lab.home, "first/z.so", "unruly", {"second"}).toStdString();
        testing::plant(lab.home, "second/a.so", "misdeclared", {"other", "pair"});
        {
            const Scanned scanned(lab);
            QCOMPARE(scanned.ids(), "other second");
            QCOMPARE(scanned.catalog.get("second")->plugin->path, first);
            QCOMPARE(scanned.whySkipped("a"), "the id \"second\" is taken by " + first.string());
        }
        const Path named = testing::plant(lab.home, "build/mine.so", "unruly", {"second"}).toStdString();
        const Scanned scanned(lab, {named});
        QCOMPARE(scanned.catalog.get("second")->plugin->path, named);
        QVERIFY(scanned.catalog.skipped().empty() && !scanned.log.text().contains("mine.so"));
    }

    void anUnchangedPluginIsNotStartedAgain() {
        const testing::Lab lab;
        const auto scanned = [&](const std::string& author) {
            const Scanned scanned(lab);
            testing::eventually(
                [] { return testing::childrenOf(QCoreApplication::applicationPid()).empty(); });
            return scanned.catalog.get("w")->descriptor.author != author ? "stale"
                   : scanned.log.text().contains("[w.so] entered")       ? "scanned"
                                                                         : "cached";
        };
        testing::plant(lab.home, "first/w.so", "witness", {"w", "Ann"});
        QCOMPARE(scanned("Ann"), "scanned");
        QCOMPARE(scanned("Ann"), "cached");
        testing::plant(lab.home, "first/w.so", "witness", {"w", "Bob"});
        QCOMPARE(scanned("Bob"), "scanned");
        replaceFile(filesIn(lab.path("scans")).at(0), "{\"format\": 1, \"sta");
        QCOMPARE(scanned("Bob"), "scanned");
        QCOMPARE(scanned("Bob"), "cached");
    }

    void aWatchedFolderIsFollowedEvenIfItIsMadeLater() {
        const testing::Lab lab;
        Scanned scanned(lab);
        scanned.catalog.watch();
        testing::plant(lab.home, "second/w.so", "witness", {"w", "Ann"});
        QVERIFY(testing::eventually([&] { return scanned.ids() == "w"; }));

        testing::plant(lab.home, "second/w.so", "unruly", {"w", "crash", "load"});
        QVERIFY(testing::eventually([&] { return !scanned.whySkipped("w").empty(); }));
        QCOMPARE(scanned.whySkipped("w"), "it crashed (SIGSEGV); its last good build stays");
        testing::Driven last(lab, scanned.catalog.get("w"));
        QCOMPARE(last.start(), "");

        QFile::remove(lab.home.path("second/w.so"));
        QVERIFY(testing::eventually([&] { return scanned.ids().empty(); }));
    }

    void aFileThatALinkerIsStillWritingIsNotCalledBroken() {
        const testing::Lab lab;
        lab.home.write("first/junk.so", "junk");
        Scanned scanned(lab);
        scanned.catalog.watch();
        lab.home.write("first/w.so", QByteArray(4096, '\0'));
        int looks = 0;
        QTimer linker; // in step with the catalog's own timer, however busy the machine is
        linker.callOnTimeout([&] {
            if (++looks == 4) {
                testing::plant(lab.home, "first/w.so", "unruly", {"w"});
            }
        });
        linker.start(250);
        QVERIFY(testing::eventually([&] { return scanned.ids() == "w"; }));
        QVERIFY2(!scanned.log.text().contains("w.so"), qPrintable(scanned.log.text()));
    }

    void fiveFailuresInAMinuteSetAnEffectAsideAndAHangCountsTwice() {
        const Effect effect{{"e"}, std::make_shared<PluginBuild>("e.so", "1")};
        const auto failuresNeeded = [&](int secondsApart, bool hung) {
            auto now = std::chrono::steady_clock::time_point();
            SetAside record({}, now);
            const RunnerFailure failure{"why",
                                        hung ? RunnerFailure::Cause::timeout : RunnerFailure::Cause::plugin};
            int count = 1;
            for (; count < 100 && !record.noteFailure(effect, failure, now); ++count) {
                now += std::chrono::seconds(secondsApart);
            }
            return count;
        };
        QCOMPARE(failuresNeeded(1, false), 5);
        QCOMPARE(failuresNeeded(15, false), 5);
        QCOMPARE(failuresNeeded(16, false), 100);
        QCOMPARE(failuresNeeded(3, true), 3);
    }

    void beingSetAsideExpiresAndEachRelapseDoublesIt() {
        using namespace std::chrono_literals;
        const Effect effect{{"e"}, std::make_shared<PluginBuild>("e.so", "1")};
        auto now = std::chrono::steady_clock::time_point();
        SetAside record({}, now);
        const auto secondsAside = [&] {
            while (!record.noteFailure(effect, {"why"}, now)) {
            }
            const auto start = now;
            for (; !record.expire(now); now += 1s) {
                record.noteFailure(effect, {"a failure meanwhile adds nothing"}, now);
            }
            return (now - start) / 1s;
        };
        for (const int seconds : {30, 60, 120, 240, 480, 960, 1800, 1800}) {
            QCOMPARE(secondsAside(), seconds);
        }
        now += 5min;
        QVERIFY(!record.noteFailure(effect, {"why"}, now));
        QCOMPARE(secondsAside(), 30);
    }

    void aScanThatWasKilledIsTriedAgain() {
        const testing::Lab lab;
        testing::plant(lab.home, "first/e.so", "unruly", {"e", "dawdle", "load"});
        QTimer killer;
        killer.callOnTimeout([] {
            for (const qint64 child : testing::childrenOf(QCoreApplication::applicationPid())) {
                ::kill(static_cast<pid_t>(child), SIGKILL);
            }
        });
        killer.start(0);
        Scanned scanned(lab);
        QVERIFY(scanned.catalog.hasTransientFailures() && scanned.ids().empty());
        killer.stop();
        scanned.catalog.watch();
        QVERIFY(testing::eventually([&] { return scanned.ids() == "e"; }));
    }

    void anotherProcessSeesWhatIsSetAsideUntilItIsForgivenOrRebuilt() {
        const testing::Lab lab;
        const auto setAside = [&] {
            Scanned scanned(lab);
            while (!scanned.catalog.noteFailure(*scanned.catalog.get("e"), {"it crashed"})) {
            }
        };
        const auto reason = [&] {
            const Scanned scanned(lab);
            return scanned.catalog.unavailableReason(*scanned.catalog.get("e"));
        };
        testing::plant(lab.home, "first/e.so", "unruly", {"e"});
        setAside();
        QCOMPARE(reason(), "it was set aside, because it kept failing: it crashed");
        testing::plant(lab.home, "first/e.so", "unruly", {"e"});
        QCOMPARE(reason(), "");
        setAside();
        {
            Scanned scanned(lab);
            scanned.catalog.clearFailures(*scanned.catalog.get("e"));
        }
        QCOMPARE(reason(), "");

        for (const QByteArray unreadable : {R"({"format": 3})", R"({"format": 1, "effects": [3]})"}) {
            lab.home.write("set-aside.json", unreadable);
            setAside();
            QCOMPARE(lab.home.read("set-aside.json"), unreadable);
        }
    }
};

IDLEGLOW_SUITE(Finding)
#include "catalog_test.moc"
