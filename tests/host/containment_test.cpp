#include "base/text.hpp"
#include "faulty/lab.hpp"
#include "host/silence_meter.hpp"
#include "support/live.hpp"
#include "support/suite.hpp"

#include <QThreadPool>

using namespace glow;
using testing::Driven;

namespace {

const testing::Orders everyMoment{"load",  "entry", "create", "set_param", "layout",
                                  "input", "step",  "draw",   "destroy"};

/// Takes one plugin through its whole life, without waiting, and keeps the first failure.
class Life {
public:
    Life(const testing::Lab& lab, const QString& plugin, const testing::Orders& orders) {
        const Path file =
            testing::plant(lab.home, testing::asText(orders[0]) + ".so", plugin, orders).toStdString();
        const auto build = std::make_shared<PluginBuild>(file, "");
        scanner_ = scanPlugin(lab.runners, build->file(), [this, &lab, build](const ScanResult& scanned) {
            if (scanned.problem.empty()) {
                run(lab, std::make_shared<Effect>(Effect{scanned.effects.front(), build}));
            } else {
                ending = "scan: " + scanned.problem;
            }
        });
    }

    std::optional<std::string> ending; ///< "" if all went well

private:
    void run(const testing::Lab& lab, const EffectPtr& effect) {
        running_.emplace(lab.runners, RunningEffect::Setup{effect, {}, 0, OutputFormat::forPixels({8, 4})},
                         RunningEffect::Listener{});
        const auto note = [this](const Outcome& outcome) {
            ending = ending || !outcome ? ending : outcome->what();
        };
        running_->start(note);
        running_->give({Input::Type::join});
        running_->setTime(1);
        running_->draw([note](const Rect&, const Outcome& outcome) { note(outcome); });
        running_->stop([this, note](const Outcome& outcome) {
            note(outcome);
            ending = ending.value_or("");
        });
    }

    RunnerProcess::Handle scanner_;
    std::optional<RunningEffect> running_;
};

/// How each of these plugins ends, when all run at once.
std::vector<std::string> endingsOf(const testing::Lab& lab, const QString& plugin, const std::string& fault,
                                   const testing::Orders& moments, const std::string& detail = {}) {
    std::deque<Life> lives;
    for (const std::string& moment : moments) {
        lives.emplace_back(lab, plugin,
                           testing::Orders{"p" + std::to_string(lives.size()), fault, moment, detail});
    }
    std::vector<std::string> endings;
    for (const Life& life : lives) {
        testing::eventually([&] { return life.ending.has_value(); });
        endings.push_back(life.ending.value_or("it never ended"));
    }
    return endings;
}

std::string inHex(const wire::Reply& reply) {
    return QByteArray::fromStdString(wire::encode(reply)).toHex().toStdString();
}

} // namespace

/// Whatever a plugin does, and whenever, the host gets a reason and goes on.
class Containment : public QObject {
    Q_OBJECT

    testing::Lab lab_;
    std::optional<testing::LogCapture> log_;

private Q_SLOTS:
    void init() { log_.emplace(); }

    void cleanup() {
        QVERIFY(testing::eventually(
            [] { return testing::childrenOf(QCoreApplication::applicationPid()).empty(); }));
    }

    void withNoFaultItsLifeEndsWell() {
        QCOMPARE(endingsOf(lab_, "unruly", "", {"draw"}).front(), "");
        QCOMPARE(endingsOf(lab_, "thrower", "exception", {"never"}).front(), "");
    }

    void aFaultAtAnyMomentIsNamed_data() {
        QTest::addColumn<QString>("reason");
        QTest::newRow("crash") << "it crashed (SIGSEGV)";
        QTest::newRow("overflow") << "it crashed (SIGSEGV)";
        QTest::newRow("abort") << "it aborted (SIGABRT)";
        QTest::newRow("exit") << "it exited with status 0";
        QTest::newRow("close") << "it closed its connection";
        QTest::newRow("sleep") << "it hung";
    }

    void aFaultAtAnyMomentIsNamed() {
        QFETCH(QString, reason);
        const auto endings = endingsOf(lab_, "unruly", QTest::currentDataTag(), everyMoment);
        for (std::size_t index = 0; index < endings.size(); ++index) {
            VERIFY_HAS(endings[index], (index < 2 ? "scan: " : QString("p%1 failed: ").arg(index)) + reason);
            const QString name = QString(index < 2 ? "p%1.so" : "p%1").arg(index);
            VERIFY_HAS(log_->text(), "idleglow: [" + name + "] last words\n");
        }
    }

    void aCrashNamesItsCallbackAndWhatThatWasGiven() {
        for (const char* fault : {"crash", "overflow", "abort"}) {
            const auto endings = endingsOf(lab_, "unruly", fault, everyMoment);
            for (std::size_t index = 2; index < endings.size(); ++index) {
                VERIFY_HAS(endings[index], ") in its " + everyMoment[index] + " callback");
            }
            VERIFY_HAS(endings[5], "callback, given IG_INPUT_JOIN from player 0");
        }
    }

    void aCallbackThatFailsGivesItsOwnReason() {
        for (const std::string& ending :
             endingsOf(lab_, "unruly", "fail",
                       {"entry", "create", "set_param", "layout", "input", "step", "draw"})) {
            VERIFY_HAS(ending, "it was told to fail");
        }
    }

    void anExceptionGivesItsMessage() {
        const testing::Orders moments{"entry", "create", "layout", "input", "step", "draw"};
        for (const std::string& ending : endingsOf(lab_, "thrower", "exception", moments)) {
            VERIFY_HAS(ending, "it was told to throw");
        }
        VERIFY_HAS(endingsOf(lab_, "thrower", "number", {"draw"}).front(), "not a std::exception");
        VERIFY_HAS(endingsOf(lab_, "thrower", "exception", {"load"}).front(), "it aborted");
        VERIFY_HAS(log_->text(), "[p0.so]   what():  it was told to throw");
        VERIFY_HAS(endingsOf(lab_, "thrower", "exception", {"destroy"}).front(), "it aborted");
    }

    void aSpinIsAHangAndSoIsAStopInTheEnd() {
        testing::Lab lab;
        lab.runners.starvationFactor = 3;
        for (const std::string fault : {"spin", "stop"}) {
            auto setup = Driven::setupFor(lab.effect("unruly", {"stuck", fault}));
            setup.frameTimeout = std::chrono::seconds(1);
            Driven effect(lab, setup);
            effect.start();
            QCOMPARE(effect.draw(), "");
            effect.set({{"strike", true}});
            const QString failure = testing::asText(effect.draw());
            // On a busy machine a spin is short of a processor too.
            QVERIFY2(failure.contains("it was stopped, or short of a processor, for 3 seconds") ||
                         (fault == "spin" && failure.contains("it hung")),
                     qPrintable(failure));
        }
    }

    void onlyARunnersOwnSilenceCountsAgainstIt() {
        using namespace std::chrono_literals;
        const auto own = [](std::chrono::milliseconds cpu, int runnableThreads) {
            SilenceMeter meter;
            meter.add(1000ms, cpu, runnableThreads);
            return meter.own() / 1ms;
        };
        QCOMPARE(own(0ms, 0), 1000);    // asleep
        QCOMPARE(own(1000ms, 1), 1000); // spinning
        QCOMPARE(own(2000ms, 1), 1000);
        QCOMPARE(own(0ms, 1), 0);     // stopped, or waiting for the disk
        QCOMPARE(own(400ms, 2), 200); // with a fifth of two processors
    }

    void progressDoesNotPutOffADeadline() {
        for (const std::string moment : {"create", "set_param", "draw", ""}) {
            auto setup = Driven::setupFor(lab_.effect("unruly", {"endless", "loop", moment}));
            (moment.empty() ? setup.changeDeadline : setup.startDeadline) = std::chrono::seconds(2);
            Driven effect(lab_, setup);
            std::string failure = effect.start();
            failure = failure.empty() ? effect.draw() : failure;
            if (moment.empty()) {
                QCOMPARE(failure + effect.set({{"strike", true}}), "");
                failure = effect.draw();
            }
            QCOMPARE(failure, "endless failed: it had not finished after 2 seconds");
        }
    }

    void aCacheThatOutgrowsItsLimitEndsTheRunnerAndIsEmptied() {
        if (kernelSandbox().landlockAbi == 0) {
            QSKIP("without Landlock there is no cache");
        }
        for (const std::string way : {"big", "empty", "open", "mapped", "deep"}) {
            const testing::Lab lab;
            Driven effect(lab, lab.effect("unruly", {"greedy", "hoard", "create", way}));
            // The runner that scanned it may still be checking the same cache, and would empty it first.
            QThreadPool::globalInstance()->waitForDone();
            VERIFY_HAS(effect.start(), " MB in its cache folder");
            const Path cache = privateCache(lab.runners, lab.path("greedy.so"));
            QVERIFY2(testing::eventually([&] { return std::filesystem::is_empty(cache); }), way.c_str());
        }
    }

    void longWorkThatReportsProgressIsNoHang() {
        auto setup = Driven::setupFor(lab_.effect("unruly", {"busy", "toil"}));
        setup.frameTimeout = timeout::frame;
        Driven effect(lab_, setup);
        effect.start();
        effect.draw();
        effect.set({{"strike", true}});
        std::optional<Outcome> drawn;
        effect.running.draw([&](const Rect&, const Outcome& outcome) { drawn = outcome; });
        QVERIFY(testing::eventually([&] { return effect.running.progress().has_value(); }));
        QCOMPARE(effect.running.progress().value_or(Progress{}).what, "Toiling");
        QVERIFY(testing::eventually([&] { return drawn.has_value(); }));
        QVERIFY(!drawn.value_or(Failure::effect("")) && !effect.running.progress());
    }

    void memoryAndThreadsAreCapped() {
        testing::Lab small;
        small.runners.memoryMb = 64;
        for (const std::string& ending : endingsOf(small, "unruly", "leak", {"load", "create", "destroy"})) {
            VERIFY_HAS(ending, "it used more than its 64 MB of memory");
        }
        Driven effect(lab_, lab_.effect("unruly", {"swarm", "threads", "draw"}));
        effect.start();
        VERIFY_HAS(effect.draw(), "it started more than 1024 threads");
    }

    void aFloodOfLogLinesIsCutAndCannotSteerATerminal() {
        QCOMPARE(endingsOf(lab_, "unruly", "flood", {"load", "draw", "destroy"}),
                 std::vector<std::string>(3));
        const QString log = log_->text();
        VERIFY_HAS(log, "idleglow: [p1] line 0 ");
        VERIFY_HAS(log, "p1 logs too much");
        QVERIFY(log.count('\n') < 2000 && !log.contains('\x1b'));
    }

    void aLieAboutItsFrameIsCaught() {
        VERIFY_HAS(endingsOf(lab_, "unruly", "lie", {"draw"}).front(), "lies outside its frame");
        VERIFY_HAS(endingsOf(lab_, "unruly", "lie", {"layout"}, "huge").front(),
                   "impossible frame size 1073741824x4");
        VERIFY_HAS(endingsOf(lab_, "unruly", "lie", {"layout"}, "empty").front(),
                   "impossible frame size 0x4");
        VERIFY_HAS(endingsOf(lab_, "unruly", "lie", {"layout"}, "kind").front(), "a kind of frame");
        VERIFY_HAS(endingsOf(lab_, "unruly", "lie", {"layout"}, "rate").front(), "a step rate outside");
    }

    void aLieOnTheWireItselfIsCaught() {
        const wire::SharedFrame tall{FrameKind::pixels, {8, 4000}, 0, 64, {0, 0, 8, 4000}};
        const std::vector<std::pair<std::string, std::string>> lies{
            {"ff00", "it sent a malformed message"},
            {inHex(wire::Advanced{.frame = tall}), "it sent a frame larger than its buffer"},
            {inHex(wire::Advanced{}), "it sent no frame"},
            {inHex(wire::Advanced{"color", "no"}), "a parameter that was not being set"},
            {inHex(wire::Finished{}), "it sent the wrong reply"},
            {inHex(wire::WantBuffer{4096}), "frame memory that it has no need of"},
            {inHex(wire::WantImage{{8, 8}}), "a GPU buffer that it has no need of"},
            {inHex(wire::WantInputImage{}), "input frames that it has no need of"},
            {inHex(wire::Advanced{.frame = wire::SharedFrame{FrameKind::gl, {8, 8}}}),
             "does not fit its GPU buffer"},
            {inHex(wire::Failed{"\x1b[2J"}), "[2J"}};
        for (const auto& [bytes, reason] : lies) {
            const std::string ending = endingsOf(lab_, "unruly", "send", {"draw"}, bytes).front();
            VERIFY_HAS(ending, reason);
            QCOMPARE(printable(ending), ending);
        }
        VERIFY_HAS(endingsOf(lab_, "unruly", "send", {"load"}, inHex(wire::Described{"[1]"})).front(),
                   "malformed");
        VERIFY_HAS(endingsOf(lab_, "unruly", "chatter", {"draw"}, inHex(wire::Working{})).front(),
                   "it flooded");
    }

    void aFenceThatNeverSignalsIsAHangAndLeavesNoDescriptor() {
        const auto ending = [&] {
            return endingsOf(lab_, "unruly", "fence", {"draw"}, inHex(wire::Advanced{})).front();
        };
        const int before = testing::descriptorCount(QCoreApplication::applicationPid());
        VERIFY_HAS(ending(), "it hung: the GPU had not finished its frame");
        QVERIFY(testing::eventually(
            [&] { return testing::descriptorCount(QCoreApplication::applicationPid()) <= before; }));
    }

    void aRestartKeepsTheValuesAndTheLastFrame() {
        Driven effect(lab_, lab_.effect("unruly", {"phoenix", "crash"}));
        effect.start();
        effect.set({{"color", Color{0xFFAA5500}}});
        effect.draw();
        const auto pixels = effect.running.frame()->pixels;
        const int pid = effect.running.pid();

        QCOMPARE(effect.set({{"armed", true}, {"color", Color{0xFF000001}}}), "");
        VERIFY_HAS(effect.draw(), "it crashed");
        QCOMPARE(effect.draw(), "phoenix is not running");
        QCOMPARE(effect.start(), "");
        QCOMPARE(effect.running.frame()->pixels, pixels);

        QCOMPARE(effect.draw(), ""); // without the values that killed it
        QCOMPARE(effect.running.frame()->pixels.front(), 0xFFAA5500);
        QVERIFY(effect.running.pid() != pid);
    }
};

IDLEGLOW_SUITE(Containment)
#include "containment_test.moc"
