// From Assimp's materials to ours.
#pragma once

#include "model/mend.hpp"
#include "scene/mesh.hpp"

#include <assimp/material.h>

struct aiScene;

namespace rays {

/// Which of a mesh's texture coordinates a material uses, and how it moves them.
struct Mapping {
    unsigned channel = 0;
    glm::mat3 transform{1};
};

/// A texture that cannot be had is logged and left out.
class MaterialReader {
public:
    MaterialReader(const aiScene& scene, const Mended& mended, const Source& source);

    /// Its maps are left out unless the mesh is `mapped`, with texture coordinates.
    Material read(const aiMaterial& from, bool mapped);
    static Mapping mappingOf(const aiMaterial& from);

    /// One of the file's colours, as a screen shows it.
    glm::vec3 shown(float red, float green, float blue) const;

private:
    std::shared_ptr<const Texture> map(const aiMaterial& from, aiTextureType type);
    Bitmap decode(const std::string& name) const;
    void readMaps(const aiMaterial& from, bool mapped, Material& material);

    const aiScene& scene_;
    const Mended& mended_;
    const Source& source_;
    int maxSide_ = 2048;
    std::map<std::tuple<std::string, int, int>, std::shared_ptr<const Texture>> textures_;
};

} // namespace rays
