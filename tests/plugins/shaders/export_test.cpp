#include "studio.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <QTest>

using namespace shaders;

class ShadertoyExports : public QObject {
    Q_OBJECT

    std::optional<testing::GlContext> studio_;

    // moc cannot read a raw string that has an odd number of quotation marks.
    static std::string jsonText(const std::string& text) { return '"' + text + '"'; }

    static std::string input(const std::string& type, const std::string& id,
                             const std::string& sampler = "") {
        return R"({"channel": 0, "type": )" + jsonText(type) + R"(, "id": )" + jsonText(id) +
               R"(, "filepath": )" + jsonText("/media/a/" + id + ".png") + R"(, "sampler": {)" + sampler +
               "}}";
    }

    static std::string tab(const std::string& name, const std::string& type, const std::string& code,
                           const std::string& inputs = "") {
        return R"({"name": )" + jsonText(name) + R"(, "type": )" + jsonText(type) +
               R"(, "outputs": [{"id": )" + jsonText(name) + R"(}], "inputs": [)" + inputs +
               R"(], "code": )" + jsonText(code) + "}";
    }

    static std::string drawing(const std::string& color) {
        return "void mainImage(out vec4 c, in vec2 p) { c = " + color + "; }";
    }
    static std::string exported(const std::string& tabs) {
        return R"({"info": {"name": "Test"}, "renderpass": [)" + tabs + "]}";
    }
    static std::string reading(const std::string& color, const std::string& from) {
        return tab("Image", "image", drawing(color), from);
    }

private Q_SLOTS:
    void initTestCase_data() { addBothApis(); }

    void init() {
        QFETCH_GLOBAL(bool, gles);
        studio_.emplace(gles);
    }

    void buffersRunFromAToDWithTheCommonCode() {
        Take take(exported(reading("texelFetch(iChannel0, ivec2(0), 0)", input("buffer", "Buffer B")) + "," +
                           tab("Buffer B", "buffer", drawing("texelFetch(iChannel0, ivec2(p), 0).yxzw"),
                               input("buffer", "Buffer A")) +
                           "," +
                           tab("Buffer A", "buffer", drawing("texelFetch(iChannel0, ivec2(p), 0) + more"),
                               input("buffer", "Buffer A")) +
                           "," + tab("Common", "common", "const vec4 more = vec4(0.2, 0, 0, 0);") + "," +
                           tab("Sound", "sound", "nonsense")));
        QCOMPARE(take.color(), "#003300");
        QCOMPARE(take.color(0.1), "#006600");
        take.resize({16, 8});
        QCOMPARE(take.color(0.1), "#009900");
    }

    void eachChannelHasItsOwnSampler() {
        const std::string columns = tab("Buffer A", "buffer", drawing("vec4(p.x < 4.0, 0, 0, 1)"));
        const auto seen = [&](const std::string& sampler, const std::string& read) {
            return qRed(Take(exported(reading(read, input("buffer", "Buffer A", sampler)) + "," + columns))
                            .picture()
                            .pixel(0, 0));
        };
        QCOMPARE(seen(R"("wrap": "clamp")", "texture(iChannel0, vec2(1.25, 0.5))"), 0);
        QCOMPARE(seen(R"("wrap": "repeat")", "texture(iChannel0, vec2(1.25, 0.5))"), 255);
        QCOMPARE(seen(R"("filter": "nearest")", "texture(iChannel0, vec2(0.49, 0.5))"), 255);
        QCOMPARE(seen(R"("filter": "linear")", "texture(iChannel0, vec2(0.4875, 0.5))"), 153);
        QVERIFY(std::abs(seen(R"("filter": "mipmap")", "textureLod(iChannel0, vec2(0.1), 9.0)") - 128) <= 1);
    }

    void aTextureCanBeUpsideDownOrLinear() {
        const auto seen = [&](const std::string& sampler, const std::string& row) {
            return Take(exported(reading("texelFetch(iChannel0, ivec2(0, " + row + "), 0)",
                                         input("texture", "85a6d6", sampler))))
                .color();
        };
        QCOMPARE(seen("", "1"), "#c0c0c0");
        QCOMPARE(seen(R"("vflip": "false")", "6"), "#c0c0c0");
        QCOMPARE(seen(R"("srgb": "true")", "1"), "#868686");
    }

    void aCubeTabIsReadByDirection() {
        const std::string cube =
            tab("Cube A", "cubemap",
                "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d * 0.5 + 0.5, 1); }");
        const std::string errors = "abs(texture(iChannel0, vec3(x, 0.6 * y, 0.3 * z)).rgb * 2.0 - 1.0 - "
                                   "normalize(vec3(x, 0.6 * y, 0.3 * z))) + "
                                   "abs(texture(iChannel0, vec3(0.3 * x, y, 0.6 * z)).rgb * 2.0 - 1.0 - "
                                   "normalize(vec3(0.3 * x, y, 0.6 * z))) + "
                                   "abs(texture(iChannel0, vec3(0.6 * x, 0.3 * y, z)).rgb * 2.0 - 1.0 - "
                                   "normalize(vec3(0.6 * x, 0.3 * y, z)))";
        Take take(exported(cube + "," +
                           tab("Image", "image",
                               "void mainImage(out vec4 c, vec2 p) { float x = p.x < 4.0 ? -1.0 : 1.0, y = "
                               "x, z = -x; c = vec4(step(" +
                                   errors + ", vec3(0.02)), 1); }",
                               input("cubemap", "Cube A"))));
        const QImage picture = take.picture();
        QCOMPARE(picture.pixel(0, 0), 0xFFFFFFFF);
        QCOMPARE(picture.pixel(7, 0), 0xFFFFFFFF);
    }

    void theStockSkyHasGroundBelowIt() {
        for (const std::string& code :
             {exported(reading("texture(iChannel0, vec3(0.01, p.y - 2.0, 0.0))", input("cubemap", "stock"))),
              std::string("void mainImage(out vec4 c, in vec2 p) { vec3 ray = vec3(0.01, p.y - 2.0, 0.0); c "
                          "= texture(iChannel0, ray); }")}) {
            const QImage picture = Take(code).picture();
            QVERIFY(qBlue(picture.pixel(0, 0)) > 150 && qBlue(picture.pixel(0, 3)) < 70);
        }
    }

    void theKeyboardHasHeldStruckAndToggledRows() {
        const std::string rows = "vec4(texelFetch(iChannel0, ivec2(32, 0), 0).x, texelFetch(iChannel0, "
                                 "ivec2(32, 1), 0).x, texelFetch(iChannel0, ivec2(32, 2), 0).x, 1)";
        for (const std::string& code : {exported(reading(rows, input("keyboard", "keys"))), drawing(rows)}) {
            Take take(code);
            QCOMPARE(take.color(), "#000000");
            take.playback.textures().keyboard.change(32, true);
            QCOMPARE(take.color(0.1), "#ffffff");
            QCOMPARE(take.color(0.1), "#ff00ff");
            take.playback.textures().keyboard.change(32, false);
            QCOMPARE(take.color(0.1), "#0000ff");
        }
    }

    void aPassIsToldItsBuffersSize() {
        QCOMPARE(Take(R"(/*{"PASSES": [{"TARGET": "iChannel0"}, {}]}*/)" +
                      drawing("vec4(iChannelResolution[0], 1) / 255.0"))
                     .color(),
                 "#080401");
    }

    void anErrorNamesItsTabAndLine() {
        const auto errorOf = [](const std::string& code) {
            return testing::thrownBy([&] { const Take take(code); });
        };
        const std::string image = reading("vec4(1)", "");
        VERIFY_HAS(errorOf(exported(tab("Common", "common", "\\nfloat x = y;") + "," + image)),
                   "test.json, Common:2: ");
        VERIFY_HAS(errorOf(exported(tab("Common", "common", "float x;") + "," +
                                    tab("Buffer A", "buffer", "\\n\\nfloat z = y;" + drawing("vec4(1)")) +
                                    "," + image)),
                   "test.json, Buffer A:3: ");
        VERIFY_HAS(errorOf(exported("")), "no Image tab");
        VERIFY_HAS(errorOf(exported(tab("Buffer A", "bufer", "") + "," + image)), "unknown type \"bufer\"");
        const auto withInput = [&](const std::string& input) {
            return errorOf(
                exported(R"({"type": "image", "code": "", "inputs": [{"channel": 0.0, )" + input + "}]}"));
        };
        VERIFY_HAS(withInput(R"("type": "textur")"), "channel 0 has the unknown type \"textur\"");
        VERIFY_HAS(withInput(R"("type": "texture", "sampler": {"wrap": "repat"})"), "unknown wrap \"repat\"");
        VERIFY_HAS(errorOf(R"({"shaders": [{}, {}]})"), "holds 2 shaders");
        VERIFY_HAS(errorOf(R"({"layers": []})"), "--scene");
        VERIFY_HAS(errorOf("{\n\"a\": ["), "test.json:2: it is not JSON");
        VERIFY_HAS(errorOf("{\"a\":" + std::string(100'000, '[')), "nests more than 16");
        VERIFY_HAS(errorOf(isfOf("", "gl_FragColor = vec4(place, 0, 1);", "varying vec2 place;")),
                   "test.fs:2: \"place\" comes from a vertex shader");
    }
};

IDLEGLOW_SUITE(ShadertoyExports)
#include "export_test.moc"
