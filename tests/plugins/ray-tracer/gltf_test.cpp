#include "fixtures.hpp"
#include "support/suite.hpp"

using namespace rays;
using namespace rays::fixtures;

// The tests are defined apart from the class, because moc cannot read past their raw strings.
class Gltf : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBufferMayBeBesideItOrWithinIt();
    void eachNodeShowsItsMesh_andAMirroredOneStillFacesOutwards();
    void nodesFarFromTheOriginKeepTheirPlaces();
    void instancesOnTheGpuAreAllShown();
    void aWholeNumberMayHaveAPoint();
    void quantisedPositionsAreRead();
    void sparseValuesReplaceOthers();
    void morphTargetsAreMixedInAtTheirWeights();
    void bonesPlaceASkinnedMesh();
    void linearColoursAndEmbeddedTexturesAreRead();
    void whatCannotBeShownWholeIsRefusedWithItsCause();
};

namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

constexpr const char* gltfNodes = R"([{"mesh":0}])";

/// The tetrahedron with its JSON edited. `extra` is buffer view 1, and `accessors` follow the first two.
std::string file(const Edits& edits, const std::string& accessors = "", const std::string& extra = "0000") {
    std::string json = Solid::tetrahedron().gltfJson();
    json = replaced(json, R"([{"byteLength":96)", R"([{"byteLength":)" + std::to_string(96 + extra.size()));
    json = replaced(json, R"(}],"accessors")",
                    R"(},{"buffer":0,"byteOffset":96,"byteLength":)" + std::to_string(extra.size()) +
                        R"(}],"accessors")");
    json.insert(json.size() - 2, accessors);
    for (const auto& [from, to] : edits) {
        json = from.empty() ? json.insert(1, ",").insert(1, to) : replaced(json, from, to);
    }
    return glb(json, Solid::tetrahedron().gltfBuffer() + extra);
}

std::string accessor(const char* type, int component, int count, const std::string& more = "") {
    return R"(,{"bufferView":1,"type":")" + std::string(type) + R"(","componentType":)" +
           std::to_string(component) + R"(,"count":)" + std::to_string(count) + more + "}";
}

bool shows(const std::string& bytes, const Solid& expected) {
    return sameCorners(meshOf("a.glb", bytes), meshOf("a.obj", expected.obj()));
}

/// The tetrahedron, and a copy of it with each point and face changed.
Solid withCopy(glm::dvec3 scale, glm::dvec3 offset) {
    Solid both = Solid::tetrahedron();
    for (int index = 0; index < 4; ++index) {
        const glm::ivec3 face = Solid::tetrahedron().faces[index] + 4;
        both.points.push_back(Solid::tetrahedron().points[index] * scale + offset);
        both.faces.push_back(scale.x < 0 ? glm::ivec3(face.x, face.z, face.y) : face);
    }
    return both;
}

Solid stretched() {
    Solid solid = Solid::tetrahedron();
    solid.points[3].z = 7;
    return solid;
}

} // namespace

void Gltf::aBufferMayBeBesideItOrWithinIt() {
    Folder folder{{{"my data.bin", Solid::tetrahedron().gltfBuffer()}}};
    const auto withUri = [&](const std::string& uri) {
        return replaced(Solid::tetrahedron().gltfJson(), R"([{"byteLength")",
                        R"([{"uri":")" + uri + R"(","byteLength")");
    };
    const Mesh expected = meshOf("a.obj", Solid::tetrahedron().obj());
    const std::string encoded =
        QByteArray::fromStdString(Solid::tetrahedron().gltfBuffer()).toBase64().toStdString();
    QVERIFY(sameCorners(*folder.load("A.GLTF", "\xEF\xBB\xBF" + withUri("my%20data.bin")).mesh, expected));
    QVERIFY(
        sameCorners(meshOf("a.gltf", withUri("data:application/octet-stream;base64," + encoded)), expected));
    QVERIFY(folder.refusal("a.gltf", withUri("lost.bin")).find("lost.bin") != std::string::npos);
    QVERIFY(folder.refusal("a.gltf", withUri("").substr(0, 99)).find("cut short") != std::string::npos);
    folder.files["my data.bin"].pop_back();
    QVERIFY(folder.refusal("a.gltf", withUri("my data.bin")).find("cut short") != std::string::npos);
}

void Gltf::eachNodeShowsItsMesh_andAMirroredOneStillFacesOutwards() {
    const std::string nodes =
        R"([{"mesh":0,"children":[1],"translation":[1e7,0,0]},{"children":[2],"translation":[-3,1,0]},
                                      {"mesh":0,"scale":[-2,1,1]},{"mesh":0,"name":"in no scene"}])";
    QVERIFY(shows(file({{gltfNodes, nodes}}), withCopy({-2, 1, 1}, {-3, 1, 0})));
}

void Gltf::nodesFarFromTheOriginKeepTheirPlaces() {
    const std::string nodes = R"([{"children":[1,2]},{"mesh":0,"translation":[6000000.1,0,0]},
                                  {"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,6000002.3,0,0,1]}])";
    QVERIFY(shows(file({{gltfNodes, nodes}}), withCopy(glm::dvec3(1), {2.2, 0, 0})));
}

void Gltf::instancesOnTheGpuAreAllShown() {
    const std::string nodes =
        R"([{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}])";
    QVERIFY(shows(file({{gltfNodes, nodes}}, accessor("VEC3", 5126, 2), bytesOf<float>({0, 0, 0, 4, 0, 1})),
                  withCopy(glm::dvec3(1), {4, 0, 1})));
}

void Gltf::aWholeNumberMayHaveAPoint() {
    QVERIFY(shows(file({{":0", ":0.0"}, {":12", ":1.2e1"}}), Solid::tetrahedron()));
}

void Gltf::quantisedPositionsAreRead() {
    QVERIFY(
        shows(file({{R"("POSITION":0)", R"("POSITION":2)"},
                    {"", R"("extensionsRequired":["KHR_mesh_quantization"])"}},
                   accessor("VEC3", 5122, 4), bytesOf<std::int16_t>({0, 0, -2, 3, 0, -2, 0, 1, -2, 0, 0, 2})),
              Solid::tetrahedron()));
}

void Gltf::sparseValuesReplaceOthers() {
    const std::string sparse =
        R"("count":4,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5125},
                                      "values":{"bufferView":1,"byteOffset":4}}})";
    QVERIFY(
        shows(file({{R"("count":4})", sparse}}, "", bytesOf({3}) + bytesOf<float>({0, 0, 7})), stretched()));
}

void Gltf::morphTargetsAreMixedInAtTheirWeights() {
    QVERIFY(shows(file({{R"("indices":1}])", R"("indices":1,"targets":[{"POSITION":2}]}],"weights":[0.5])"}},
                       accessor("VEC3", 5126, 4), bytesOf<float>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10})),
                  stretched()));
}

void Gltf::bonesPlaceASkinnedMesh() {
    const Edits edits{
        {gltfNodes, R"([{"mesh":0,"skin":0,"scale":[9,1,1]},{"children":[2]},{"translation":[0,0,5]}])"},
        {R"("nodes":[0])", R"("nodes":[0,1])"},
        {R"("POSITION":0)", R"("POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3)"},
        {"", R"("skins":[{"joints":[1,2]}])"}};
    const std::string accessors =
        accessor("VEC4", 5121, 4) + accessor("VEC4", 5121, 4, R"(,"normalized":true,"byteOffset":16)");
    QVERIFY(shows(file(edits, accessors, bytesOf({0, 0, 0, 1, 255, 255, 255, 255})), stretched()));
}

void Gltf::linearColoursAndEmbeddedTexturesAreRead() {
    const Edits edits{
        {R"("POSITION":0})", R"("POSITION":0,"TEXCOORD_0":2},"material":0)"},
        {"", R"("images":[{"uri":"data:image/png;base64,cmdi"}],"textures":[{"source":0}])"},
        {"", R"("extensionsUsed":["KHR_texture_transform"],"materials":[{"pbrMetallicRoughness":{
                               "baseColorFactor":[1,0.214041,0,1],"baseColorTexture":{"index":0,
                               "extensions":{"KHR_texture_transform":{"offset":[0.25,0.1],"scale":[0.25,2]}}}}}])"}};
    const Mesh mesh = meshOf(
        "a.glb", file(edits, accessor("VEC2", 5123, 4, R"(,"normalized":true)"), std::string(16, '\xFF')));
    QVERIFY(near(mesh.materials[0].color, {1, 0.5F, 0}));
    QVERIFY(near({mesh.uvs[0], 0}, {0.5F, 2.1F, 0}));
    QVERIFY(near(mesh.materials[0].colorMap->sample(mesh.uvs[0], 0), {0, 1, 0}));
}

void Gltf::whatCannotBeShownWholeIsRefusedWithItsCause() {
    const std::vector<std::pair<std::string, Edits>> cases{
        {"Draco", {{"", R"("extensionsRequired":["KHR_draco_mesh_compression"])"}}},
        {"meshopt", {{"", R"("extensionsRequired":["EXT_meshopt_compression"])"}}},
        {"ACME_warp", {{"", R"("extensionsRequired":["ACME_warp"])"}}},
        {"only glTF 2", {{"2.0", "1.0"}}},
        {"vertex that is out of range", {{R"("count":4)", R"("count":3)"}}},
        {"accessor is out of range", {{R"("count":12)", R"("count":15)"}}},
        {"whole triangles", {{R"("count":12)", R"("count":11)"}}},
        {"meshes is out of range", {{gltfNodes, R"([{"mesh":1}])"}}},
        {"its own ancestor", {{gltfNodes, R"([{"mesh":0,"children":[0]}])"}}},
        {"no faces", {{R"("indices":1)", R"("mode":0)"}}},
        {"\"mode\" is out of range", {{R"("indices":1)", R"("indices":1,"mode":1e308)"}}},
        {"nested too deeply", {{"", R"("extras":)" + std::string(50'000, '[') + std::string(50'000, ']')}}}};
    for (const auto& [cause, edits] : cases) {
        const std::string refusal = Folder().refusal("a.glb", file(edits));
        QVERIFY2(refusal.find(cause) != std::string::npos, (cause + ": ").append(refusal).c_str());
    }
}

IDLEGLOW_SUITE(Gltf)
#include "gltf_test.moc"
