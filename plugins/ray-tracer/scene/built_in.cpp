// The scenes that need no file.
#include "scene/scene.hpp"
#include "scene/shapes.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <array>

namespace rays {
namespace {

constexpr glm::vec3 xAxis(1, 0, 0);
constexpr glm::vec3 yAxis(0, 1, 0);
constexpr glm::vec3 zAxis(0, 0, 1);

std::shared_ptr<const Mesh> shared(Mesh mesh) { return std::make_shared<const Mesh>(std::move(mesh)); }

glm::mat4 moved(glm::vec3 to) { return glm::translate(glm::mat4(1), to); }

Material polished(glm::vec3 color, float metal) {
    return {.color = color, .metal = metal, .roughness = metal < 1 ? 0.08F : 0};
}

glm::vec3 rainbow(float along) {
    return 0.56F + 0.44F * glm::cos(fullTurn * (along + glm::vec3(0, 0.36F, 0.64F)));
}

std::vector<glm::vec2> ballOutline(float radius) {
    std::vector<glm::vec2> outline;
    for (int step = 0; step <= 16; ++step) {
        outline.push_back(radius * glm::vec2(std::sin(step * fullTurn / 32), std::cos(step * fullTurn / 32)));
    }
    return outline;
}

Scene knotScene() {
    const auto trefoil = [](float along) {
        const float angle = along * fullTurn;
        const float reach = 2.9F + 1.35F * std::cos(3 * angle);
        return glm::vec3(reach * std::sin(2 * angle), reach * std::cos(2 * angle),
                         1.7F * std::sin(3 * angle));
    };
    Scene scene{.floorHeight = -5.15F, .outline = ballOutline(4.9F), .pitchRadians = 0.17F};
    scene.outline.emplace_back(7.6F, 0);
    scene.parts.push_back(
        {shared(tube(trefoil, 0.86F, 300, polished(glm::vec3(1), 0.35F), rainbow)),
         [](double seconds) { return turned(0.35 * seconds - 0.3, yAxis) * turned(0.13 * seconds, zAxis); }});
    const auto moon = shared(sphere(0.95F, polished({0.96F, 0.96F, 1}, 1)));
    for (int index = 0; index < 3; ++index) {
        scene.parts.push_back({moon, [index](double seconds) {
                                   return turned(0.3, zAxis) *
                                          turned(index * fullTurn / 3 + 0.35 - 0.45 * seconds, yAxis) *
                                          moved({6.6F, 0, 0});
                               }});
    }
    return scene;
}

Scene gyroscopeScene() {
    constexpr std::array<glm::vec3, 4> metals{
        {{1, 0.84F, 0.5F}, {0.9F, 0.93F, 1}, {1, 0.66F, 0.5F}, {0.55F, 0.9F, 0.92F}}};
    Scene scene{.floorHeight = -5.3F, .backdrop = BackdropId::neon, .outline = ballOutline(5.4F)};
    for (int ring = 0; ring < 4; ++ring) {
        // Each ring pivots in the one round it, and the pivots alternate between two axes.
        const auto pose = [ring](double seconds) {
            glm::mat4 gimbal(1);
            for (int outer = 0; outer <= ring; ++outer) {
                gimbal *= turned(0.7 + (0.31 + 0.137 * outer) * seconds, outer % 2 == 0 ? yAxis : xAxis);
            }
            return gimbal;
        };
        scene.parts.push_back(
            {shared(hoop(4.75F - 0.85F * ring, 0.76F, polished(metals[ring], 0.85F))), pose});
    }
    Material core = polished({1, 0.45F, 0.15F}, 0);
    core.glow = {1.25F, 0.62F, 0.2F};
    scene.parts.push_back({shared(sphere(1.35F, core)), [](double) { return glm::mat4(1); }});
    return scene;
}

Scene marblesScene() {
    constexpr float floor = -2.6F;
    Scene scene{.floorHeight = floor,
                .backdrop = BackdropId::day,
                .outline = {{5.4F, floor}, {6.8F, floor + 0.8F}, {6.8F, 1.6F}},
                .pitchRadians = 0.2F};
    Material glass = polished({0.93F, 0.99F, 0.98F}, 0);
    glass.glass = true;
    for (int side = 0; side < 2; ++side) {
        scene.parts.push_back({shared(sphere(2.25F, side == 0 ? glass : polished(glm::vec3(0.95F), 1))),
                               [side](double seconds) {
                                   return turned(side * fullTurn / 2 - 0.35 + 0.2 * seconds, yAxis) *
                                          moved({2.4F, floor + 2.25F, 0});
                               }});
    }
    constexpr int count = 12;
    for (int index = 0; index < count; ++index) {
        const float along = static_cast<float>(index) / count;
        scene.parts.push_back({shared(sphere(0.8F, polished(rainbow(along), 0.1F))), [along](double seconds) {
                                   const double flight = glm::fract(0.5 * seconds + 2 * along);
                                   return turned(along * fullTurn - 0.15 * seconds, yAxis) *
                                          moved({6, floor + 0.8F + 10 * flight * (1 - flight), 0});
                               }});
    }
    return scene;
}

constexpr int spongeSide = 27;

/// Menger's rule: a cube is gone if, at any scale, it is the middle one along two axes.
bool inSponge(glm::ivec3 cube) {
    if (glm::clamp(cube, 0, spongeSide - 1) != cube) {
        return false;
    }
    for (; cube != glm::ivec3(0); cube /= 3) {
        const glm::ivec3 middle(glm::equal(cube % 3, glm::ivec3(1)));
        if (middle.x + middle.y + middle.z > 1) {
            return false;
        }
    }
    return true;
}

/// A dark skin, then a glow for each depth and each axis. Walls that glowed alike would look like one.
std::vector<Material> spongeMaterials() {
    std::vector<Material> materials{{.color = {0.24F, 0.32F, 0.38F}, .metal = 0.3F, .roughness = 0.15F}};
    for (int depth = 0; depth <= spongeSide / 2; ++depth) {
        const glm::vec3 heat =
            glm::mix(glm::vec3(0.95F, 0.24F, 0.05F), glm::vec3(1.5F, 1.05F, 0.35F), depth / 13.0F);
        for (const float share : {1.0F, 0.78F, 0.56F}) {
            materials.push_back({.color = {0.6F, 0.25F, 0.08F}, .roughness = 0.8F, .glow = heat * share});
        }
    }
    return materials;
}

Mesh spongeMesh(float width) {
    const auto place = [width](glm::ivec3 point) {
        return (glm::vec3(point) / float{spongeSide} - 0.5F) * width;
    };
    Mesh mesh;
    mesh.materials = spongeMaterials();
    for (int index = 0; index < spongeSide * spongeSide * spongeSide; ++index) {
        const glm::ivec3 cube =
            glm::ivec3(index, index / spongeSide, index / spongeSide / spongeSide) % spongeSide;
        const glm::ivec3 out = glm::abs(cube - spongeSide / 2);
        for (int face = 0; face < 6 && inSponge(cube); ++face) {
            std::array<glm::ivec3, 3> axes{};
            for (int axis = 0; axis < 3; ++axis) {
                axes[axis][(face + axis) % 3] = 1;
            }
            const bool far = face < 3;
            if (inSponge(far ? cube + axes[0] : cube - axes[0])) {
                continue;
            }
            const glm::ivec3 start = far ? cube + axes[0] : cube;
            const glm::ivec3 first = axes[far ? 1 : 2];
            const glm::ivec3 second = axes[far ? 2 : 1];
            const bool skin = start[face % 3] % spongeSide == 0;
            const int depth = spongeSide / 2 - std::max({out.x, out.y, out.z});
            addFacet(
                mesh,
                {place(start), place(start + first), place(start + first + second), place(start + second)},
                glm::vec3(1));
            mesh.materialOf.insert(mesh.materialOf.end(), 2, skin ? 0 : 1 + 3 * depth + face % 3);
        }
    }

    return mesh;
}

Scene spongeScene() {
    Scene scene{.floorHeight = -5.4F, .backdrop = BackdropId::lagoon, .outline = ballOutline(5.2F)};
    scene.parts.push_back({shared(spongeMesh(6.1F)), [](double seconds) {
                               return turned(0.22 * seconds + 0.3, yAxis) *
                                      turned(0.09 * seconds + 0.5, xAxis) * turned(0.6, zAxis);
                           }});
    return scene;
}

/// The original has y down and z away from the camera, so here both change sign.
Scene triangleScene() {
    Mesh mesh;
    mesh.materials = {Material{}};
    addFacet(mesh, {{-5, 5, 0}, {0, -5, 0}, {5, 5, 0}}, {0, 1, 0});
    Scene scene{.distance = 6.0F, .pitchRadians = 0, .lens = 1};
    scene.parts.push_back(
        {shared(std::move(mesh)), [](double seconds) { return turned(0.6 * seconds, yAxis); }});
    return scene;
}

} // namespace

Scene builtInScene(SceneId id) {
    switch (id) {
    case SceneId::gyroscope: return gyroscopeScene();
    case SceneId::marbles: return marblesScene();
    case SceneId::sponge: return spongeScene();
    case SceneId::triangle: return triangleScene();
    default: return knotScene();
    }
}

} // namespace rays
