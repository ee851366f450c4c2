// What a mesh is like at the point where a ray hit it.
#pragma once

#include "trace/shader.hpp"

namespace rays {

class Surface {
public:
    /// `width` is how much of the scene one dot of the picture covers there.
    Surface(const Shot& shot, const Hit& hit, float width)
        : mesh_(shot.world.mesh(hit.part)), rotation_(shot.world.rotation(hit.part)), hit_(hit),
          material_(mesh_.materials[mesh_.materialOf.empty() ? 0 : mesh_.materialOf[hit.triangle]]),
          paint_(shot.look.paint), width_(width) {}

    const Material& material() const { return material_; }

    glm::vec3 flatNormal() const { return rotation_ * unitOr(hit_.areaVector, {0, 1, 0}); }
    glm::vec3 smoothNormal() const { return rotation_ * unitOr(blend(mesh_.normals), {0, 1, 0}); }

    /// The colour, with the colour map's alpha.
    glm::vec4 color() const {
        const glm::vec3 base = material_.painted ? material_.color : paint_;
        return glm::vec4(mesh_.colors.empty() ? base : base * blend(mesh_.colors), 1) *
               texel(material_.colorMap);
    }

    /// White if there is no map.
    glm::vec4 texel(const std::shared_ptr<const Texture>& map) const {
        if (!map) {
            return glm::vec4(1);
        }
        const glm::vec2* uv = &mesh_.uvs[3 * hit_.triangle];
        const float uvArea = std::abs(glm::determinant(glm::mat2(uv[1] - uv[0], uv[2] - uv[0])));
        return map->sample(blend(mesh_.uvs), width_ * std::sqrt(uvArea / glm::length(hit_.areaVector)));
    }

    /// How far the curved surface that the normals describe stands above the flat triangle. Shadow rays
    /// that start there keep a coarse mesh from shading itself in steps.
    float bulge() const {
        const glm::vec3 point = blend(mesh_.corners);
        const glm::vec3 shares(1 - hit_.weights.x - hit_.weights.y, hit_.weights);
        float height = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const std::size_t index = 3 * hit_.triangle + corner;
            height += shares[corner] * std::abs(glm::dot(mesh_.corners[index] - point, mesh_.normals[index]));
        }
        return std::min(height, 0.15F);
    }

private:
    template <class Value>
    Value blend(const std::vector<Value>& values) const {
        const Value* at = &values[3 * hit_.triangle];
        return at[0] + (at[1] - at[0]) * hit_.weights.x + (at[2] - at[0]) * hit_.weights.y;
    }

    const Mesh& mesh_;
    const glm::mat3& rotation_;
    const Hit& hit_;
    const Material& material_;

    glm::vec3 paint_;
    float width_;
};

} // namespace rays
