#include "client/file_upload.hpp"
#include "client/panel/edits.hpp"
#include "client/panel/paced_input.hpp"
#include "client/panel/slider_scale.hpp"
#include "client/panel/words.hpp"
#include "desk.hpp"

#include <QRandomGenerator>

/// The parts of the client that need no show.
class ClientRules : public QObject {
    Q_OBJECT

    /// Answers only when it is told to.
    struct SlowShow : glow::CommandSink {
        void call(const std::string& /*method*/, const glow::Json& params, glow::Answer answer) override {
            sent << glow::toQt(params.dump()).remove(u'"');
            waiting.push_back(std::move(answer));
        }
        void answerLast() { glow::Answer(waiting.back())({}, {}); }

        QStringList sent;
        std::vector<glow::Answer> waiting;
    };

private slots:
    void aSliderGivesOnlyNumbersThatItsParameterTakes() {
        QRandomGenerator random(1);
        for (int round = 0; round < 3000; ++round) {
            const bool logarithmic = round % 2 == 0;
            const bool whole = round % 3 == 0;
            const double size = std::pow(10.0, whole ? 1 + random.bounded(6) : random.bounded(14) - 7);
            const auto draw = [&] {
                return whole ? 1.0 + random.bounded(int(size)) : (0.01 + random.bounded(1.0)) * size;
            };
            const double first = draw();
            const double min = logarithmic ? first : first - draw();
            const glow::SliderScale scale{min, min + draw(), logarithmic, whole};
            QVERIFY(scale.numberAt(0) == scale.min && scale.numberAt(1) == scale.max);
            const double position = random.bounded(1.0);
            const double number = scale.numberAt(position);
            QVERIFY(number >= scale.min && number <= scale.max);
            QVERIFY(whole ? number == std::floor(number)
                          : std::abs(scale.positionOf(number) - position) < 0.006);
            QVERIFY(number == scale.max || scale.stepped(number, 1) > number);
            QVERIFY(number == scale.min || scale.stepped(number, -1) < number);
        }
    }

    void aSliderGivesRoundNumbers() {
        QVERIFY((glow::SliderScale{0, 1}.numberAt(0.5712) == 0.57));
        QVERIFY((glow::SliderScale{1, 10'000, true}.numberAt(0.5) == 100));
        QVERIFY(!std::signbit(glow::SliderScale{-1, 1}.numberAt(0.4999)));
        QVERIFY((glow::SliderScale{3, 3}.numberAt(0.5) == 3 && glow::SliderScale{3, 3}.positionOf(3) == 0));
    }

    void oneEditIsInFlightAndTheLatestFollows() {
        SlowShow show;
        glow::Edits edits(show, [](const glow::Json&, const glow::Outcome&) {});
        for (const double level : {1, 2, 3}) {
            edits.set("level", level, false);
        }
        edits.set("size", 9.0, false);
        edits.set("fire", true, true);
        edits.set("fire", true, true);
        bool gapPassed = false;
        QTimer::singleShot(40, this, [&] { gapPassed = true; });
        EVENTUALLY(gapPassed);
        QVERIFY(edits.unanswered().at("level") == glow::Value(3.0));
        for (int count = 1; count <= 4; ++count) {
            EVENTUALLY(show.sent.size() >= count);
            QCOMPARE(show.sent.size(), count);
            show.answerLast();
        }
        QCOMPARE(show.sent, QStringList({"{values:{level:1}}", "{values:{level:3,size:9}}",
                                         "{values:{fire:true}}", "{values:{fire:true}}"}));
        QVERIFY(edits.unanswered().empty());
    }

    void movesAreThinnedOutAndKeepTheirOrder() {
        SlowShow show;
        glow::PacedInput input(show);
        for (int x = 0; x <= 500; ++x) {
            input.call("input.pointer",
                       {{"id", 0},
                        {"phase", x == 0     ? "down"
                                  : x == 500 ? "up"
                                             : "move"},
                        {"x", x}},
                       {});
        }
        input.call("input.wheel", {{"notches", 1}}, {});
        input.call("input.wheel", {{"notches", 2}}, {});
        EVENTUALLY(show.sent.size() >= 5);
        QCOMPARE(show.sent,
                 QStringList({"{id:0,phase:down,x:0}", "{id:0,phase:move,x:1}", "{id:0,phase:move,x:499}",
                              "{id:0,phase:up,x:500}", "{notches:3.0}"}));
    }

    void messagesBecomeSentencesAndNamesKeepTheirCase() {
        QCOMPARE(glow::sentence("the owner removed you"), "The owner removed you.");
        QCOMPARE(glow::sentence("logo.png is too large"), "logo.png is too large.");
        QCOMPARE(glow::sentence("did you mean \"x\"?"), "Did you mean \"x\"?");
        QCOMPARE(glow::keyCap("BracketRight") + glow::keyCap("KeyW") + glow::keyCap("PageUp"), "]WPage Up");
    }

    void aModelTakesTheFilesThatItNamesAndNoOthers() {
        const testing::Home home;
        const glow::Path model = home.write("m.obj", "mtllib m.mtl\n").toStdString();
        const glow::Path materials = home.write("m.mtl", "map_Kd maps/extra.png\n").toStdString();
        const glow::Path texture = home.write("maps/extra.png", "").toStdString();
        home.write("a.png", "");
        QVERIFY(glow::companionsOf(model, {"mtl", "png"}) == std::vector({materials, texture}));
    }
};

IDLEGLOW_SUITE(ClientRules)
#include "rules_test.moc"
