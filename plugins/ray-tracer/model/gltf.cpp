// Mends glTF and GLB into one scene whose arrays are plain floats.
#include "model/gltf_data.hpp"
#include "model/text.hpp"

namespace rays {
namespace {

constexpr std::size_t maxGltfNodes = 100'000;
constexpr int maxGltfDepth = 200;

/// Those that change only the look can be passed over. Any other may change what the numbers mean.
void checkExtensions(const Json& document) {
    for (const Json& entry : listIn(document, "extensionsRequired")) {
        const std::string name = entry.get<std::string>();
        if (name == "KHR_draco_mesh_compression" || name.ends_with("_meshopt_compression")) {
            refuse(std::string("it is compressed with ") + (name[4] == 'd' ? "Draco" : "meshopt") + " (" +
                   quote(name) + "); export it again without compression");
        }
        const auto mentions = [&](const char* word) { return name.find(word) != std::string::npos; };
        if (!mentions("_materials_") && !mentions("_texture_") && !mentions("_lights_") &&
            !mentions("_technique") && name != "KHR_mesh_quantization" && name != "EXT_mesh_gpu_instancing") {
            refuse("it needs the extension " + quote(name) + ", which cannot be read");
        }
    }
}

/// Copies the scene that is on show into new lists of nodes and meshes, and leaves the rest behind.
class GltfMender {
public:
    explicit GltfMender(GltfData& data) : data_(data), document_(data.document()) {}

    std::size_t mend() {
        nodes_ = Json::array();
        for (std::size_t index = 0; index < listIn(document_, "nodes").size(); ++index) {
            nodes_.push_back(placementOf(document_["nodes"][index]));
        }
        visited_.resize(nodes_.size());
        Json scene;
        scene["nodes"] = roots();
        for (const Json& root : scene["nodes"]) {
            visit(root, 0);
        }
        checkHasFaces(triangles_);
        document_["scenes"] = Json::array({scene});
        document_["scene"] = 0;
        document_["nodes"] = std::move(nodes_);
        document_["meshes"] = std::move(meshes_);
        document_["skins"] = std::move(skins_);
        return triangles_;
    }

private:
    struct MeshCopy {
        std::size_t index = 0;
        std::size_t triangles = 0;
    };

    /// A node with only its transform, and a name of its own for bones to be found by.
    Json placementOf(const Json& node) const {
        if (nodes_.size() >= maxGltfNodes) {
            refuse("it has more than " + std::to_string(maxGltfNodes) + " nodes, which is the limit");
        }
        Json placed;
        placed["name"] = "n" + std::to_string(nodes_.size());
        for (const auto& [key, size] :
             {std::pair("matrix", 16U), {"translation", 3}, {"rotation", 4}, {"scale", 3}}) {
            if (!node.contains(key)) {
                continue;
            }
            placed[key] = node[key].get<std::vector<double>>();
            if (placed[key].size() != size) {
                refuse(std::string("a node's ") + key + " does not have " + std::to_string(size) +
                       " numbers");
            }
        }
        return placed;
    }

    Json roots() const {
        if (!listIn(document_, "scenes").empty()) {
            return listIn(entryOf(document_, "scenes", document_.value("scene", Json(0))), "nodes");
        }
        std::vector<bool> child(nodes_.size());
        for (const Json& node : listIn(document_, "nodes")) {
            for (const Json& index : listIn(node, "children")) {
                entryOf(document_, "nodes", index);
                child[index.get<std::size_t>()] = true;
            }
        }
        Json found = Json::array();
        for (std::size_t index = 0; index < child.size(); ++index) {
            if (!child[index]) {
                found.push_back(index);
            }
        }
        return found;
    }

    void visit(const Json& nodeIndex, int depth) {
        const Json& node = entryOf(document_, "nodes", nodeIndex);
        const auto index = nodeIndex.get<std::size_t>();
        if (visited_[index] || depth > maxGltfDepth) {
            refuse(visited_[index]
                       ? "node " + std::to_string(index) + " has two parents, or is its own ancestor"
                       : "its nodes are nested more than " + std::to_string(maxGltfDepth) + " deep");
        }
        visited_[index] = true;
        for (const Json& child : listIn(node, "children")) {
            visit(child, depth + 1);
            nodes_[index]["children"].push_back(child);
        }
        if (node.contains("mesh")) {
            placeMesh(node, index);
        }
    }

    void placeMesh(const Json& node, std::size_t index) {
        const MeshCopy mesh = copyOfMesh(node);
        const Json& instances =
            listIn(listIn(listIn(node, "extensions"), "EXT_mesh_gpu_instancing"), "attributes");
        if (mesh.triangles == 0) {
            return;
        }
        if (instances.empty()) {
            nodes_[index]["mesh"] = mesh.index;
            if (node.contains("skin")) {
                nodes_[index]["skin"] = skins_.size();
                skins_.push_back(copyOfSkin(entryOf(document_, "skins", node["skin"])));
            }
            checkTriangleCount(triangles_ += mesh.triangles);
            return;
        }
        for (const Json& instance : instancesFrom(instances)) {
            nodes_[index]["children"].push_back(nodes_.size());
            nodes_.push_back(placementOf(instance));
            nodes_.back()["mesh"] = mesh.index;
            checkTriangleCount(triangles_ += mesh.triangles);
        }
    }

    Json instancesFrom(const Json& attributes) const {
        Json instances = Json::array();
        for (const char* key : {"TRANSLATION", "ROTATION", "SCALE"}) {
            const GltfArray array = attributes.contains(key) ? data_.read(attributes[key]) : GltfArray{};
            for (std::size_t index = 0; index < std::min(array.count(), maxGltfNodes); ++index) {
                const double* first = &array.values[index * array.width];
                instances[index][lowered(key)] = std::vector<double>(first, first + array.width);
            }
        }
        return instances;
    }

    Json copyOfSkin(const Json& skin) {
        Json copy;
        for (const Json& joint : skin.at("joints")) {
            entryOf(document_, "nodes", joint);
            copy["joints"].push_back(joint);
        }
        const std::size_t count = skin.at("joints").size();
        GltfArray matrices{16, {}};
        if (skin.contains("inverseBindMatrices")) {
            matrices = data_.read(skin["inverseBindMatrices"]);
        } else {
            for (std::size_t index = 0; index < 16 * count; ++index) {
                matrices.values.push_back(index % 16 % 5 == 0 ? 1 : 0);
            }
        }
        if (count == 0 || matrices.width != 16 || matrices.count() < count) {
            refuse("a skin lacks a matrix for each of its joints");
        }
        copy["inverseBindMatrices"] = data_.add(matrices);
        return copy;
    }

    /// Nodes share a copy, unless they bend or blend the mesh in their own way.
    MeshCopy copyOfMesh(const Json& node) {
        const Json& mesh = entryOf(document_, "meshes", node["mesh"]);
        const auto meshIndex = node["mesh"].get<std::size_t>();
        const bool own = node.contains("skin") || node.contains("weights");
        if (!own && copies_.contains(meshIndex)) {
            return copies_[meshIndex];
        }
        const std::size_t joints =
            node.contains("skin") ? listIn(entryOf(document_, "skins", node["skin"]), "joints").size() : 0;
        MeshCopy copy{meshes_.size(), 0};
        Json plain;
        for (const Json& primitive : mesh.at("primitives")) {
            const Json& weights = listIn(node.contains("weights") ? node : mesh, "weights");
            checkTriangleCount(copy.triangles +=
                               copyPrimitive(primitive, weights, joints, plain["primitives"]));
        }
        if (copy.triangles > 0) {
            meshes_.push_back(plain);
        }
        return own ? copy : copies_[meshIndex] = copy;
    }

    /// Adds it to `list` if it has triangles, and gives their number.
    std::size_t copyPrimitive(const Json& primitive, const Json& weights, std::size_t joints, Json& list) {
        constexpr int triangles = 4; // the modes below are points and lines; those above, strips and fans
        const int mode = primitive.value("mode", triangles);
        const Json& attributes = primitive.at("attributes");
        if (mode < triangles || !attributes.contains("POSITION")) {
            return 0;
        }
        const std::size_t vertices = data_.read(attributes["POSITION"]).count();
        const GltfArray indices =
            primitive.contains("indices") ? data_.read(primitive["indices"]) : GltfArray{};
        const std::size_t corners = primitive.contains("indices") ? indices.values.size() : vertices;
        if (mode > triangles + 2 || indices.width != 1 || (mode == triangles && corners % 3 != 0)) {
            refuse("a mesh's " + std::to_string(corners) + " corners do not make whole triangles");
        }
        if (corners < 3) {
            return 0;
        }
        Json& copy = list.emplace_back();
        copy["mode"] = mode;
        if (!indices.values.empty()) {
            checkBelow(indices, vertices, "vertex");
            copy["indices"] = data_.add(indices, Scalar::uint32);
        }
        if (primitive.contains("material")) {
            entryOf(document_, "materials", primitive["material"]);
            copy["material"] = primitive["material"];
        }
        copy["attributes"] = copyAttributes(primitive, weights, vertices, joints);
        return mode == triangles ? corners / 3 : corners - 2;
    }

    Json copyAttributes(const Json& primitive, const Json& weights, std::size_t vertices,
                        std::size_t joints) {
        const Json& attributes = primitive["attributes"];
        const bool skinned =
            joints > 0 && attributes.contains("JOINTS_0") && attributes.contains("WEIGHTS_0");
        Json copy;
        for (const auto& [name, width] : {std::pair("POSITION", 3U),
                                          {"NORMAL", 3},
                                          {"COLOR_0", 3},
                                          {"TEXCOORD_0", 2},
                                          {"TEXCOORD_1", 2},
                                          {"TEXCOORD_2", 2},
                                          {"TEXCOORD_3", 2},
                                          {"JOINTS_0", 4},
                                          {"WEIGHTS_0", 4}}) {
            if (!attributes.contains(name) || (width == 4 && !skinned)) {
                continue;
            }
            GltfArray array = data_.read(attributes[name]);
            if (array.count() != vertices || (array.width != width && (name[0] != 'C' || array.width != 4))) {
                refuse(std::string("a mesh's ") + name + " does not fit its " + std::to_string(vertices) +
                       " vertices");
            }
            blendTargets(array, name, listIn(primitive, "targets"), weights);
            if (name[0] == 'J') {
                checkBelow(array, joints, "joint");
            }
            copy[name] = data_.add(array, name[0] == 'J' ? Scalar::uint16 : Scalar::float32);
        }
        return copy;
    }

    /// A mesh at rest already has some of its morph targets mixed in.
    void blendTargets(GltfArray& array, const char* name, const Json& targets, const Json& weights) const {
        for (std::size_t index = 0; index < std::min(targets.size(), weights.size()); ++index) {
            const auto weight = weights.at(index).get<double>();
            if (weight != 0 && targets.at(index).contains(name)) {
                const GltfArray change = data_.read(targets[index][name]);
                if (change.values.size() != array.values.size()) {
                    refuse("a morph target does not fit its mesh");
                }
                for (std::size_t at = 0; at < array.values.size(); ++at) {
                    array.values[at] += weight * change.values[at];
                }
            }
        }
    }

    static void checkBelow(const GltfArray& indices, std::size_t count, const std::string& what) {
        for (const double index : indices.values) {
            if (!(index >= 0 && index < static_cast<double>(count))) {
                refuse("a mesh names a " + what + " that is out of range: there are " +
                       std::to_string(count));
            }
        }
    }

    GltfData& data_;
    Json& document_;
    Json nodes_;
    Json meshes_ = Json::array();
    Json skins_ = Json::array();
    std::vector<bool> visited_;
    std::map<std::size_t, MeshCopy> copies_;
    std::size_t triangles_ = 0;
};

std::map<std::string, glm::dvec3> translationsIn(const Json& nodes) {
    std::map<std::string, glm::dvec3> translations;
    for (const Json& node : nodes) {
        const bool matrix = node.contains("matrix");
        if (const Json& numbers = listIn(node, matrix ? "matrix" : "translation"); !numbers.empty()) {
            const auto at = [&](int axis) { return numbers[(matrix ? 12 : 0) + axis].get<double>(); };
            translations[node["name"].get<std::string>()] = {at(0), at(1), at(2)};
        }
    }
    return translations;
}

void mendLooks(Json& document) {
    for (std::size_t index = 0; index < listIn(document, "materials").size(); ++index) {
        document["materials"][index]["name"] = "m" + std::to_string(index);
    }
    for (std::size_t index = 0; index < listIn(document, "images").size(); ++index) {
        Json& image = document["images"][index];
        if (const std::string uri = image.value("uri", "data:"); !uri.starts_with("data:")) {
            image["uri"] = decodeUri(uri);
        }
    }
    for (const char* unused : {"animations", "cameras", "extensions", "extensionsRequired", "extras"}) {
        document.erase(unused);
    }
}

} // namespace

Mended mendGltf(Source& source) try {
    GltfData data(source);
    Json& document = data.document();
    if (!document.contains("asset") || !document["asset"]["version"].dump().starts_with("\"2")) {
        refuse("only glTF 2 can be read; export it again");
    }
    checkExtensions(document);
    data.loadBuffers(source);
    const std::size_t triangles = GltfMender(data).mend();
    mendLooks(document);
    Mended mended = data.finish();
    mended.triangles = triangles;
    mended.translations = translationsIn(document["nodes"]);
    return mended;
} catch (const Json::exception& error) {
    const std::string_view message = error.what();
    refuse("it is not valid glTF: " + quote(message.substr(message.find("] ") + 2)));
}

} // namespace rays
