#include "support/expect.hpp"
#include "support/live.hpp"
#include "support/raw_client.hpp"
#include "support/suite.hpp"

#include <QBuffer>
#include <QDir>
#include <QJsonArray>
#include <QTest>

using testing::eventually;

namespace {

using NamedFiles = std::vector<std::pair<QByteArray, QByteArray>>;

const QByteArray triangleObj =
    "mtllib model.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

QByteArray paintMtl(const QByteArray& lines) { return "newmtl paint\n" + lines + "\n"; }

QByteArray plainPng(QRgb color, int width = 4) {
    QImage image(width, 4, QImage::Format_RGB32);
    image.fill(color);
    QBuffer bytes;
    image.save(&bytes, "png");
    return bytes.data();
}

QByteArray washShader(const QByteArray& color) {
    return "/*{}*/ void main() { gl_FragColor = vec4(" + color + ", 1.0); }";
}

/// A triangle whose corners are in scene.bin.
NamedFiles gltfOf(const QByteArray& name, int triangles) {
    QByteArray corners;
    for (int index = 0; index < triangles; ++index) {
        const auto z = static_cast<float>(index);
        const std::array<float, 9> triangle{0, 0, z, 1, 0, z, 0, 1, z};
        corners.append(reinterpret_cast<const char*>(triangle.data()), sizeof triangle);
    }
    const QString json =
        QStringLiteral(
            R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],)"
            R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)"
            R"("accessors":[{"bufferView":0,"componentType":5126,"count":%1,"type":"VEC3"}],)"
            R"("bufferViews":[{"buffer":0,"byteLength":%2}],)"
            R"("buffers":[{"uri":"scene.bin","byteLength":%2}]})")
            .arg(3 * triangles)
            .arg(corners.size());
    return {{name, json.toUtf8()}, {"scene.bin", corners}};
}

struct MediaShow {
    explicit MediaShow(const testing::Home& home, const QString& effect = "ray-tracer")
        : show(home, {effect, "--headless", "--size", "96x64", "--fade", "0", "--fps", "5", "--plugin-dir",
                      testing::buildPath("tests/card")}),
          owner(show) {}

    testing::HttpAnswer post(const QByteArray& name, const QByteArray& content, const QByteArray& header) {
        return testing::RawClient(show.port())
            .request("POST /upload",
                     testing::bearer(show.ownerToken()) + "X-File-Name: " + name + "\r\n" + header, content);
    }

    testing::Response add(const NamedFiles& files) {
        for (const auto& [name, content] : files) {
            post(name, content, "X-Batch: one\r\n");
        }
        return owner.call("media.add", {{"batch", "one"}});
    }

    testing::Response set(const QString& id, const QString& value) {
        return owner.call("params.set", {{"values", QJsonObject{{id, value}}}});
    }

    QStringList ids() {
        QStringList all;
        for (const auto& item : owner.call("media.list").result.toArray()) {
            all << item.toObject()["id"].toString();
        }
        return all;
    }

    /// Which of red and blue the middle of the picture has more of.
    QString hue() {
        const QImage picture = owner.screenshot();
        const QRgb middle = picture.pixel(picture.rect().center());
        return qRed(middle) > qBlue(middle) + 20   ? "red"
               : qBlue(middle) > qRed(middle) + 20 ? "blue"
                                                   : "neither";
    }

    testing::LiveShow show;
    testing::Client owner;
};

} // namespace

class MediaItems : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoModelsKeepTheirOwnMaterialsOfOneName_data() {
        QTest::addColumn<bool>("batched");
        QTest::newRow("in batches") << true;
        QTest::newRow("one file at a time") << false;
    }

    void twoModelsKeepTheirOwnMaterialsOfOneName() {
        QFETCH(const bool, batched);
        const testing::Home home;
        MediaShow live(home);
        const auto upload = [&](const QByteArray& name, const QByteArray& color) {
            const QByteArray material = paintMtl("Kd " + color + "\nKe " + color);
            if (batched) {
                live.add({{name, triangleObj}, {"model.mtl", material}});
            } else {
                live.post("model.mtl", material, "X-Replace: true\r\n");
                live.post(name, triangleObj, "");
            }
        };
        upload("red.obj", "1 0 0");
        live.owner.call("params.set", {{"values", QJsonObject{{"model", "red.obj"}, {"style", "pixels"}}}});
        live.owner.call("presets.save", {{"name", "Red"}});
        upload("blue.obj", "0 0 1");
        QCOMPARE(live.set("model", "blue.obj").error, 0);
        QVERIFY(eventually([&] { return live.hue() == "blue"; }));
        QCOMPARE(live.owner.call("presets.load", {{"name", "Red"}})["params"]["model"], "red.obj");
        QVERIFY(eventually([&] { return live.hue() == "red"; }));
    }

    void twoGltfFilesKeepTheirOwnBuffersOfOneName() {
        const testing::Home home;
        MediaShow live(home);
        QCOMPARE(live.add(gltfOf("many.gltf", 5)).message, "");
        QCOMPARE(live.add(gltfOf("few.gltf", 2)).message, "");
        QCOMPARE(live.ids(), QStringList({"few.gltf", "many.gltf"}));
        for (const auto& [id, triangles] : {std::pair("many.gltf", 5), {"few.gltf", 2}}) {
            QCOMPARE(live.set("model", id).message, "");
            QCOMPARE(live.owner.call("stats.get")["readouts"]["triangles"], triangles);
        }
    }

    void aTextureLeavesAPictureOfItsNameAlone() {
        const testing::Home home;
        MediaShow live(home, "test-card");
        live.add({{"wood.png", plainPng(0xFF0000, 7)}});
        live.add({{"box.obj", triangleObj},
                  {"model.mtl", paintMtl("map_Kd wood.png")},
                  {"wood.png", plainPng(0)},
                  {"logo.png", plainPng(0)}});
        QCOMPARE(live.ids(), QStringList({"box.obj", "logo.png", "wood.png"}));
        live.set("image", "wood.png");
        QCOMPARE(live.owner.call("stats.get")["readouts"]["image_width"], 7);
    }

    void aRefusedBatchChangesNothing() {
        const testing::Home home;
        MediaShow live(home);
        live.add({{"red.obj", triangleObj}, {"model.mtl", paintMtl("Kd 1 0 0")}});
        const QJsonValue before = live.owner.call("media.list").result;
        const auto refused = live.add(
            {{"red.obj", "mtllib model.mtl\n"}, {"model.mtl", paintMtl("Kd 0 0 1")}, {"fine.wav", "RIFF"}});
        QCOMPARE(refused.error, -32004);
        QCOMPARE(live.owner.call("media.list").result, before);
        VERIFY_HAS(home.read(".local/share/idleglow/media/.companions/red.obj/model.mtl"), "Kd 1 0 0");
        VERIFY_HAS(live.add({{"lonely.mtl", paintMtl("")}}).message, "is of no use by itself");
        const QString folder = home.path(".local/share/idleglow/media");
        QVERIFY(eventually(
            [&] { return QDir(folder).entryList({".upload*"}, QDir::AllEntries | QDir::Hidden).isEmpty(); }));
    }

    void aMissingTextureIsNamedInTheAnswerAndInTheState() {
        const testing::Home home;
        MediaShow live(home);
        const auto added = live.add({{"box.obj", triangleObj}, {"model.mtl", paintMtl("map_Kd wood.png")}});
        VERIFY_HAS(added["warnings"][0].toString(), "wood.png");
        VERIFY_HAS(live.set("model", "box.obj")["warnings"]["model"][0].toString(), "wood.png");
        live.post("wood.png", plainPng(0xFF0000), "X-Batch: more\r\n");
        QCOMPARE(live.owner.call("media.add", {{"batch", "more"}, {"into", "box.obj"}})["warnings"],
                 QJsonArray());
        QCOMPARE(live.set("model", "box.obj")["warnings"], QJsonObject());
    }

    void theListSaysWhatUsesEachAndDeletingTakesTheCompanions() {
        const testing::Home home;
        MediaShow live(home);
        live.add({{"red.obj", triangleObj}, {"model.mtl", paintMtl("Kd 1 0 0")}});
        live.set("model", "red.obj");
        live.owner.call("presets.save", {{"name", "Red"}});
        live.set("model", "");
        const QJsonValue item = live.owner.call("media.list").result[0];
        QCOMPARE(item["companions"], QJsonArray{"model.mtl"});
        QCOMPARE(item["used_by"],
                 (QJsonArray{QJsonObject{{"kind", "preset"}, {"name", "Red"}, {"effect", "ray-tracer"}}}));
        const QString preview = live.owner.call("media.preview", {{"id", "red.obj"}})["data"].toString();
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(preview.toLatin1())).width(), 480);
        QCOMPARE(live.owner.call("media.delete", {{"id", "red.obj"}, {"for_version", "1"}}).error, -32006);
        QCOMPARE(live.owner.call("media.delete", {{"id", "red.obj"}, {"for_version", item["version"]}}).error,
                 0);
        QVERIFY(QDir(home.path(".local/share/idleglow/media/.companions")).isEmpty());
    }

    void aShadersLastGoodVersionOutlastsARestartAndGoesWithIt() {
        const testing::Home home;
        {
            MediaShow live(home, "test-card");
            live.add({{"wash.fs", washShader("0.0, 0.0, 1.0")}});
            live.add({{"wash.fs", washShader("1.0, 0.0, 0.0")}});
            VERIFY_HAS(live.add({{"wash.fs", washShader("crimson")}}).message, "wash.fs:1");
            QCOMPARE(live.owner.call("effect.select", {{"id", "wash"}}).error, 0);
            home.write(".local/share/idleglow/media/wash.fs", washShader("crimson"));
            QVERIFY(
                eventually([&] { return live.show.log().contains("the last good version of wash stays"); }));
        }
        MediaShow live(home, "wash");
        QVERIFY(eventually([&] { return live.hue() == "red"; }));
        VERIFY_HAS(live.owner.call("effects.list", {{"id", "wash"}}).result[0]["error"].toString(),
                   "wash.fs:1");
        live.owner.call("media.delete", {{"id", "wash.fs"}});
        QCOMPARE(live.ids(), QStringList());
        QVERIFY(eventually([&] {
            return live.owner.call("effects.list", {{"id", "wash"}}).result == QJsonArray();
        }));
        QVERIFY(eventually([&] { return QDir(home.path(".local/share/idleglow/last-good")).isEmpty(); }));
    }
};

IDLEGLOW_SUITE(MediaItems)
#include "media_test.moc"
