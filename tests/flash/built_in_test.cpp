#include "host/await.hpp"
#include "host/catalog.hpp"
#include "host/running_effect.hpp"
#include "show/flash_limiter.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"

using namespace glow;

class BuiltIns : public QObject {
    Q_OBJECT

    testing::Home home_;
    Path folder_ = home_.path().toStdString();
    Catalog catalog_{
        {testing::buildPath(RUNNER).toStdString(), folder_ / "cache"}, folder_ / "scans", folder_ / "aside"};

private Q_SLOTS:
    void areLeftAsTheyLook_data() {
        await([&](const Done& done) {
            catalog_.scan({{}, {testing::buildPath(PLUGIN_DIR).toStdString()}}, [done] { done({}); });
        });
        QVERIFY(catalog_.effects().size() >= 4);
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("preset");
        for (const EffectPtr& effect : catalog_.effects()) {
            const Descriptor& declared = effect->descriptor;
            for (int preset = -1; preset < std::ssize(declared.presets); ++preset) {
                QTest::addRow("%s %s", declared.id.c_str(),
                              preset < 0 ? "" : declared.presets[preset].name.c_str())
                    << QString::fromStdString(declared.id) << preset;
            }
        }
    }
    void areLeftAsTheyLook() {
        QFETCH(QString, id);
        QFETCH(int, preset);
        const EffectPtr effect = catalog_.get(id.toStdString());
        // THOROUGH=1 takes many minutes, and is worth them after a change to the limiter or to an effect.
        const bool thorough = qEnvironmentVariableIsSet("THOROUGH");
        RunningEffect::Setup setup{effect, preset < 0 ? Values() : effect->descriptor.presets[preset].values,
                                   1, Output::forPixels(thorough ? Size{640, 360} : Size{192, 108})};
        setup.framePatience = patience::offline;
        RunningEffect running(catalog_.runners(), setup, {});
        await([&](const Done& done) { running.start(done); });
        FlashLimiter limiter;
        for (int frame = thorough ? 0 : 30; frame < (thorough ? 600 : 70); ++frame) {
            running.setTime(frame / 30.0);
            await([&](const Done& done) {
                running.draw([done](const Rect&, const Outcome& outcome) { done(outcome); });
            });
            if (running.frame()->kind == FrameKind::cells) { // so few would each be a hand's breadth
                running.setOutput(Output::forPixels({640, 360}));
            }
            limiter.limit({running.frame()}, running.seconds());
            QVERIFY2(!limiter.acting(), qPrintable(QString("at %1 s").arg(running.seconds())));
        }
    }
};

IDLEGLOW_SUITE(BuiltIns)

#include "built_in_test.moc"
