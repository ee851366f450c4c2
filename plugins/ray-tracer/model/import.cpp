#include "model/import.hpp"

#include "model/geometry.hpp"
#include "model/materials.hpp"
#include "model/text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/scene.h>

namespace rays {
namespace {

/// The only files that Assimp sees.
class MendedFiles final : public Assimp::IOSystem {
public:
    explicit MendedFiles(const Mended& mended) : files_(mended.files) {}

    bool Exists(const char* path) const override { return files_.contains(nameIn(path)); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        const auto file = files_.find(nameIn(path));
        if (file == files_.end()) {
            return nullptr;
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(file->second.data()),
                                          file->second.size());
    }

private:
    static std::string nameIn(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

    const std::map<std::string, std::string>& files_;
};

glm::dmat4 matrixOf(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

class Flattener {
public:
    Flattener(const aiScene& scene, const Mended& mended, const Source& source)
        : scene_(scene), mended_(mended), materials_(scene, mended, source) {
        gather(*scene.mRootNode, glm::dmat4(1));
        std::size_t triangles = 0;
        for (const Placed& placed : placed_) {
            triangles += placed.mesh->mNumFaces;
            colored_ = colored_ || placed.mesh->HasVertexColors(0);
            mapped_ = mapped_ || placed.mesh->HasTextureCoords(0);
        }
        if (triangles != mended.triangles) {
            refuse("Assimp read " + std::to_string(triangles) + " of its " +
                   std::to_string(mended.triangles) + " triangles");
        }
        mesh_.corners.reserve(3 * triangles);
        mesh_.normals.reserve(3 * triangles);
        mesh_.colors.reserve(colored_ ? 3 * triangles : 0);
        mesh_.uvs.reserve(mapped_ ? 3 * triangles : 0);
    }

    Mesh flatten() {
        for (const Placed& placed : placed_) {
            forEachCorner(placed, [&](unsigned vertex, const glm::dmat4& transform) {
                framing_.include(positionOf(*placed.mesh, vertex, transform));
            });
        }
        for (const Placed& placed : placed_) {
            append(placed);
        }
        if (mesh_.materials.size() == 1) {
            mesh_.materialOf = std::vector<std::uint32_t>();
        }
        return std::move(mesh_);
    }

private:
    struct Placed {
        const aiMesh* mesh;
        glm::dmat4 transform;
    };

    void gather(const aiNode& node, const glm::dmat4& parent) {
        glm::dmat4 local = matrixOf(node.mTransformation);
        if (const auto exact = mended_.translations.find(node.mName.C_Str());
            exact != mended_.translations.end()) {
            local[3] = glm::dvec4(exact->second, 1);
        }
        const glm::dmat4 transform = parent * local;
        transforms_[node.mName.C_Str()] = transform;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            placed_.push_back({scene_.mMeshes[index], transform});
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            gather(*child, transform);
        }
    }

    /// Each vertex's own transform, where bones place the mesh and its node does not. Empty if it has none.
    std::vector<glm::dmat4> skinOf(const aiMesh& mesh) const {
        std::vector<glm::dmat4> skin(mesh.HasBones() ? mesh.mNumVertices : 0, glm::dmat4(0));
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto joint = transforms_.find(bone->mName.C_Str());
            if (joint == transforms_.end()) {
                return {};
            }
            const glm::dmat4 transform = joint->second * matrixOf(bone->mOffsetMatrix);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                skin.at(weight.mVertexId) += transform * static_cast<double>(weight.mWeight);
            }
        }
        return skin;
    }

    void forEachCorner(const Placed& placed,
                       const std::function<void(unsigned, const glm::dmat4&)>& visit) const {
        const std::vector<glm::dmat4> skin = skinOf(*placed.mesh);
        // A mirror image has its corners the other way round, and glass must know inside from outside.
        const bool mirrored = skin.empty() && glm::determinant(glm::dmat3(placed.transform)) < 0;
        for (const aiFace& face : std::span(placed.mesh->mFaces, placed.mesh->mNumFaces)) {
            for (const unsigned corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
                if (face.mNumIndices != 3 || face.mIndices[corner] >= placed.mesh->mNumVertices) {
                    refuse("Assimp misread one of its faces");
                }
                const unsigned vertex = face.mIndices[corner];
                visit(vertex, skin.empty() || skin[vertex][3][3] == 0 ? placed.transform : skin[vertex]);
            }
        }
    }

    static glm::dvec3 positionOf(const aiMesh& mesh, unsigned vertex, const glm::dmat4& transform) {
        const aiVector3D& given = mesh.mVertices[vertex];
        const glm::dvec4 position = transform * glm::dvec4(given.x, given.y, given.z, 1);
        return glm::dvec3(position) / position.w; // the sum of a vertex's weights, which need not be 1
    }

    static glm::vec3 normalOf(const aiMesh& mesh, unsigned vertex, const glm::dmat4& transform) {
        if (!mesh.HasNormals()) {
            return glm::vec3(0);
        }
        const aiVector3D& given = mesh.mNormals[vertex];
        return glm::normalize(glm::dvec3(given.x, given.y, given.z) * glm::inverse(glm::dmat3(transform)));
    }

    void append(const Placed& placed) {
        const aiMesh& from = *placed.mesh;
        const aiMaterial& material = *scene_.mMaterials[from.mMaterialIndex];
        const Mapping mapping = MaterialReader::mappingOf(material);
        const bool mapped = from.HasTextureCoords(mapping.channel);
        forEachCorner(placed, [&](unsigned vertex, const glm::dmat4& transform) {
            mesh_.corners.push_back(framing_.fit(positionOf(from, vertex, transform)));
            mesh_.normals.push_back(normalOf(from, vertex, transform));
            if (colored_) {
                const aiColor4D color = from.HasVertexColors(0) ? from.mColors[0][vertex] : aiColor4D(1);
                mesh_.colors.push_back(materials_.shown(color.r, color.g, color.b));
            }
            if (mapped_) {
                const aiVector3D given = mapped ? from.mTextureCoords[mapping.channel][vertex] : aiVector3D();
                const glm::vec3 uv = mapping.transform * glm::vec3(given.x, given.y, 1);
                mesh_.uvs.emplace_back(finiteOrZero(uv.x), finiteOrZero(uv.y));
            }
        });
        mesh_.materialOf.resize(mesh_.triangles(), static_cast<std::uint32_t>(mesh_.materials.size()));
        Material& added = mesh_.materials.emplace_back(materials_.read(material, mapped && mapped_));
        added.painted = added.painted || from.HasVertexColors(0);
    }

    const aiScene& scene_;
    const Mended& mended_;
    MaterialReader materials_;
    std::vector<Placed> placed_;
    std::map<std::string, glm::dmat4> transforms_;
    bool colored_ = false;
    bool mapped_ = false;
    Framing framing_;
    Mesh mesh_;
};

} // namespace

Mesh importMesh(Mended mended, const Source& source) {
    Assimp::Importer importer;
    importer.SetIOHandler(new MendedFiles(mended)); // which the importer then owns
    const aiScene* scene = importer.ReadFile(mended.main, 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string reason = importer.GetErrorString();
        refuse(reason.find("bad_alloc") != std::string::npos
                   ? "it does not fit in memory"
                   : "Assimp cannot read it: " + quote(reason, 300));
    }
    mended.files.clear();
    source.progress(0.55, "Placing the meshes");
    return Flattener(*scene, mended, source).flatten();
}

} // namespace rays
