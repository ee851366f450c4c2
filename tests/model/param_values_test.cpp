#include "base/json.hpp"
#include "model/descriptor_json.hpp"
#include "model/param_values.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <clocale>
#include <random>

using namespace glow;

namespace {

Descriptor everyType() {
    return descriptorFromJson(parseJson(
        R"({"id": "x", "kind": "pixels", "role": "generator", "tags": [], "controls": {"keys": []}, "readouts": [],
        "presets": [{"name": "Big", "params": {"count": 9}}], "params": [
        {"id": "on", "type": "bool", "default": true},
        {"id": "count", "type": "int", "default": 1, "min": -5, "max": 20000},
        {"id": "level", "type": "float", "default": 0.5, "min": 0, "max": 1},
        {"id": "mode", "type": "choice", "default": "intro", "choices": ["intro", "steady", "1"]},
        {"id": "tint", "type": "color", "default": "#cf5353"},
        {"id": "words", "type": "text", "default": ""},
        {"id": "at", "type": "point", "default": [0, 0], "min": -1, "max": 1},
        {"id": "logo", "type": "file", "default": "", "file_types": ["png"]},
        {"id": "go", "type": "trigger", "default": false}]})"));
}

Value setting(const std::string& text) {
    return valuesFromSettings(everyType(), {text},
                              [](const std::string& name) {
                                  return FileRef{name, "/a/" + name};
                              })
        .begin()
        ->second;
}

} // namespace

class ParamValues : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void settingsReadAsPeopleTypeThem() {
        QVERIFY(setting("on=Off") == Value(false));
        QVERIFY(setting("count= 1e3 ") == Value(1000.0));
        QVERIFY(setting("mode=1") == Value("1"));
        QVERIFY(setting("tint=#FF800040") == Value(Color{0x40FF8000}));
        QVERIFY(setting("tint=33ccff") == Value(Color{0xFF33CCFF}));
        QVERIFY(setting("words= a=b ") == Value(" a=b "));
        QVERIFY(setting("at=[0.5, -1]") == Value(Point{0.5, -1}));
        QVERIFY(setting("logo=Me.PNG") == Value(FileRef{"Me.PNG", "/a/Me.PNG"}));
        QVERIFY(setting("logo=") == Value(FileRef{}));
        QVERIFY(setting("go") == Value(true));
    }

    void aWrongValueNamesTheParameterAndWhatItTakes() {
        VERIFY_THROWS(setting("count=20001"), "count takes a whole number from -5 to 20000, not 20001");
        VERIFY_THROWS(setting("count=1.5"), "a whole number");
        VERIFY_THROWS(setting("level=0,5"), "level takes a number from 0 to 1, not \"0,5\"");
        VERIFY_THROWS(setting("level=nan"), "level takes a number");
        VERIFY_THROWS(setting("mode=stedy"), "did you mean \"steady\"");
        VERIFY_THROWS(setting("tint=#12345"), "#rrggbb");
        VERIFY_THROWS(setting("tint=#-12345"), "#rrggbb");
        VERIFY_THROWS(setting("at=2,0"), "each from -1 to 1");
        VERIFY_THROWS(setting("words=" + std::string(1025, 'a')), "up to 1,024 bytes");
        VERIFY_THROWS(setting("logo=a.gif"), "a file of type png");
        VERIFY_THROWS(setting("levl=1"), "did you mean \"level\"");
        VERIFY_THROWS(setting("level"), "write level=VALUE");
    }

    void jsonOfAnotherTypeIsNeverConverted() {
        const Descriptor effect = everyType();
        for (const char* wrong : {R"({"on": 1})", R"({"count": "3"})", R"({"level": true})", R"({"mode": 1})",
                                  R"({"tint": 255})", R"({"words": null})", R"({"at": [0]})",
                                  R"({"logo": 3})", R"({"go": "true"})", R"({"level": {}})"}) {
            VERIFY_THROWS(valuesFromJson(effect, parseJson(wrong), {}), " takes ");
        }
    }

    void valuesSurviveJsonAndTextInADecimalCommaLocale() {
        QVERIFY(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
        const Descriptor effect = everyType();
        std::mt19937 random(3);
        std::uniform_real_distribution<double> unit(0, 1);
        for (int round = 0; round < 300; ++round) {
            const Values values{{"on", random() % 2 == 0},
                                {"count", static_cast<double>(random() % 20000)},
                                {"level", unit(random)},
                                {"tint", Color{static_cast<std::uint32_t>(random())}},
                                {"at", Point{unit(random), -unit(random)}}};
            QVERIFY(valuesFromJson(effect, parseJson(dumpJson(valuesToJson(values))), {}) == values);
            for (const auto& [id, value] : values) {
                QVERIFY(valueFromText(effect.param(id), valueToText(value), {}) == value);
            }
        }
        std::setlocale(LC_ALL, "C");
    }

    void aChangedDeclarationKeepsWhatStillFits() {
        const Values kept = valuesThatFit(
            everyType(), {{"count", 7.0}, {"level", 3.0}, {"gone", true}, {"mode", 2.0}, {"go", true}});
        QVERIFY(kept == Values({{"count", 7.0}}));
    }

    void aDeclarationSurvivesJson() {
        const Json once = descriptorToJson(everyType());
        QCOMPARE(dumpJson(descriptorToJson(descriptorFromJson(once))), dumpJson(once));
        QCOMPARE(dumpJson(once["presets"]),
                 R"([{"cover":false,"follows":{},"name":"Big","params":{"count":9}}])");
    }

    void jsonThatNestsTooDeepIsRefused() {
        VERIFY_THROWS(parseJson(std::string(100000, '[')), "nests deeper than 32");
    }
};
IDLEGLOW_SUITE(ParamValues)
#include "param_values_test.moc"
