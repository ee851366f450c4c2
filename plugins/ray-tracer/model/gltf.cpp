// Reads glTF and GLB.
#include "model/formats.hpp"
#include "model/gltf_materials.hpp"
#include "model/gltf_nodes.hpp"
#include "model/mesh_builder.hpp"
#include "model/text.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace rays {
namespace {

// The modes below these are points and lines.
constexpr std::size_t triangleMode = 4;
constexpr std::size_t stripMode = 5;
constexpr std::size_t fanMode = 6;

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

void checkIndices(const GltfArray& indices, std::size_t count, const std::string& what) {
    for (const double index : indices.values) {
        if (!(index >= 0 && index < static_cast<double>(count))) {
            refuse("a mesh names a " + what + " that is out of range: there are " + std::to_string(count));
        }
    }
}

/// One part of a mesh, with its morph targets mixed in. The arrays that it lacks are empty.
class Primitive {
public:
    Primitive(const GltfData& data, const Json& json, const Json& morphWeights, UvMapping mapping,
              std::vector<glm::dmat4> joints)
        : data_(data), json_(json), morphWeights_(morphWeights), mapping_(std::move(mapping)),
          joints_(std::move(joints)), mode_(sizeIn(json, "mode", triangleMode)) {
        positions_ = attribute("POSITION", 3);
        normals_ = attribute("NORMAL", 3);
        colors_ = attribute("COLOR_0", 3);
        uvs_ = attribute(mapping_.attribute, 2);
        if (!joints_.empty()) {
            jointIndices_ = attribute("JOINTS_0", 4);
            jointWeights_ = attribute("WEIGHTS_0", 4);
            checkIndices(jointIndices_, joints_.size(), "joint");
        }
        if (json.contains("indices")) {
            indices_ = data.read(json["indices"]);
        } else {
            indices_.values.resize(positions_.count());
            std::iota(indices_.values.begin(), indices_.values.end(), 0);
        }
        if (mode_ > fanMode || indices_.width != 1 || (mode_ == triangleMode && indices_.count() % 3 != 0)) {
            refuse("a mesh's " + std::to_string(indices_.values.size()) +
                   " corners do not make whole triangles");
        }
        checkIndices(indices_, positions_.count(), "vertex");
    }

    bool mapped() const { return !uvs_.values.empty(); }

    void addTo(MeshBuilder& builder, const glm::dmat4& transform) const {
        // A mirror image has its corners the other way round, and glass must know inside from outside.
        const bool mirrored = !skinned() && glm::determinant(glm::dmat3(transform)) < 0;
        for (std::size_t first = 0; first + 2 < indices_.count(); first += mode_ == triangleMode ? 3 : 1) {
            std::array face{corner(mode_ == fanMode ? 0 : first, transform), corner(first + 1, transform),
                            corner(first + 2, transform)};
            if (mirrored != (mode_ == stripMode && first % 2 == 1)) {
                std::swap(face[1], face[2]);
            }
            builder.addFace(face);
        }
    }

private:
    bool skinned() const { return !jointIndices_.values.empty() && !jointWeights_.values.empty(); }

    GltfArray attribute(const std::string& name, std::size_t width) const {
        const Json& attributes = json_.at("attributes");
        if (!attributes.contains(name)) {
            return {};
        }
        GltfArray array = data_.read(attributes[name]);
        if ((name != "POSITION" && array.count() != positions_.count()) ||
            (array.width != width && (name != "COLOR_0" || array.width != 4))) {
            refuse("a mesh's " + quote(name) + " does not fit its vertices");
        }
        const Json& targets = listIn(json_, "targets");
        for (std::size_t index = 0; index < std::min(targets.size(), morphWeights_.size()); ++index) {
            const auto weight = morphWeights_.at(index).get<double>();
            if (weight == 0 || !targets.at(index).contains(name)) {
                continue;
            }
            const GltfArray change = data_.read(targets[index][name]);
            if (change.values.size() != array.values.size()) {
                refuse("a morph target does not fit its mesh");
            }
            for (std::size_t at = 0; at < array.values.size(); ++at) {
                array.values[at] += weight * change.values[at];
            }
        }
        return array;
    }

    /// Joints place a skinned vertex, and its node does not.
    glm::dmat4 transformOf(std::size_t vertex, const glm::dmat4& ofNode) const {
        glm::dmat4 sum(0);
        for (std::size_t joint = 0; skinned() && joint < 4; ++joint) {
            sum += joints_[static_cast<std::size_t>(jointIndices_.at(vertex)[joint])] *
                   jointWeights_.at(vertex)[joint];
        }
        return sum[3][3] == 0 ? ofNode : sum;
    }

    Corner corner(std::size_t index, const glm::dmat4& ofNode) const {
        const auto vertex = static_cast<std::size_t>(indices_.values[index]);
        const glm::dmat4 transform = transformOf(vertex, ofNode);
        const glm::dvec4 position = transform * glm::dvec4(glm::make_vec3(positions_.at(vertex)), 1);
        Corner corner{.position = glm::dvec3(position) / position.w}; // the sum of its weights need not be 1
        if (!normals_.values.empty()) {
            corner.normal =
                glm::normalize(glm::make_vec3(normals_.at(vertex)) * glm::inverse(glm::dmat3(transform)));
        }
        if (!colors_.values.empty()) {
            corner.color = srgbOf(glm::make_vec3(colors_.at(vertex)));
        }
        if (mapped()) {
            corner.uv = glm::vec2(mapping_.transform * glm::vec3(glm::make_vec2(uvs_.at(vertex)), 1));
        }
        return corner;
    }

    const GltfData& data_;
    const Json& json_;
    const Json& morphWeights_;
    UvMapping mapping_;
    std::vector<glm::dmat4> joints_;
    std::size_t mode_;
    GltfArray positions_;
    GltfArray normals_;
    GltfArray colors_;
    GltfArray uvs_;
    GltfArray jointIndices_;
    GltfArray jointWeights_;
    GltfArray indices_;
};

Mesh buildGltfMesh(const GltfData& data, const Source& source) {
    const Json& document = data.document();
    const GltfNodes nodes(data);
    GltfMaterials materials(data, source);
    MeshBuilder builder;
    // Instances that bend and blend a mesh alike share one reading of it.
    std::map<std::string, std::vector<GltfNodes::Placement>> groups;
    for (const GltfNodes::Placement& each : nodes.placements()) {
        const Json& node = *each.node;
        groups[Json{node["mesh"], listIn(node, "skin"), listIn(node, "weights")}.dump()].push_back(each);
    }
    for (const auto& [key, placements] : groups) {
        const Json& node = *placements.front().node;
        const Json& mesh = entryOf(document, "meshes", node["mesh"]);
        const auto joints = node.contains("skin") ? nodes.jointsOf(entryOf(document, "skins", node["skin"]))
                                                  : std::vector<glm::dmat4>();
        for (const Json& json : mesh.at("primitives")) {
            if (sizeIn(json, "mode", triangleMode) < triangleMode ||
                !json.at("attributes").contains("POSITION")) {
                continue;
            }
            const Json* material =
                json.contains("material") ? &entryOf(document, "materials", json["material"]) : nullptr;
            const Primitive primitive(data, json, listIn(node.contains("weights") ? node : mesh, "weights"),
                                      material != nullptr ? uvMappingOf(*material) : UvMapping(), joints);
            builder.useMaterial(material != nullptr ? materials.read(*material, primitive.mapped())
                                                    : Material{.painted = false});
            for (const GltfNodes::Placement& each : placements) {
                primitive.addTo(builder, each.transform);
            }
        }
    }
    return builder.finish();
}

} // namespace

Mesh readGltf(Source& source) try {
    GltfData data(source);
    if (!listIn(listIn(data.document(), "asset"), "version").dump().starts_with("\"2")) {
        refuse("only glTF 2 can be read; export it again");
    }
    checkExtensions(data.document());
    data.loadBuffers(source);
    return buildGltfMesh(data, source);
} catch (const Json::exception& error) {
    const std::string_view message = error.what();
    refuse("it is not valid glTF: " + quote(message.substr(message.find("] ") + 2)));
}

} // namespace rays
