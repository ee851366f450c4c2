#include "model/gltf_materials.hpp"

#include "model/geometry.hpp"

namespace rays {
namespace {

/// `object[key]` if it is there, or else an empty object.
const Json& objectIn(const Json& object, const char* key) {
    static const Json none = Json::object();
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// Empty unless the material is of glTF's older kind.
const Json& specularModelOf(const Json& material) {
    return objectIn(objectIn(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
}

const Json& colorTextureOf(const Json& material) {
    const Json& diffuse = objectIn(specularModelOf(material), "diffuseTexture");
    return diffuse.empty() ? objectIn(objectIn(material, "pbrMetallicRoughness"), "baseColorTexture")
                           : diffuse;
}

Texture::Wrap wrapOf(const Json& sampler, const char* key) {
    constexpr int clampToEdge = 33071;
    constexpr int mirroredRepeat = 33648;
    switch (sizeIn(sampler, key)) {
    case clampToEdge: return Texture::Wrap::clamp;
    case mirroredRepeat: return Texture::Wrap::mirror;
    default: return Texture::Wrap::repeat;
    }
}

} // namespace

glm::vec3 srgbOf(glm::dvec3 linear) {
    const auto channel = [](double value) {
        const float amount = clampedFraction(value);
        return amount <= 0.0031308F ? 12.92F * amount : 1.055F * std::pow(amount, 1 / 2.4F) - 0.055F;
    };
    return {channel(linear.x), channel(linear.y), channel(linear.z)};
}

UvMapping uvMappingOf(const Json& material) {
    const Json& texture = colorTextureOf(material);
    const Json& moved = objectIn(objectIn(texture, "extensions"), "KHR_texture_transform");
    const auto [x, y] = moved.value("offset", std::array{0.0F, 0.0F});
    const auto [across, down] = moved.value("scale", std::array{1.0F, 1.0F});
    const float cosine = std::cos(moved.value("rotation", 0.0F));
    const float sine = std::sin(moved.value("rotation", 0.0F));
    return {.attribute = "TEXCOORD_" + std::to_string(sizeIn(moved, "texCoord", sizeIn(texture, "texCoord"))),
            .transform = {across * cosine, -across * sine, 0, down * sine, down * cosine, 0, x, y, 1}};
}

GltfMaterials::GltfMaterials(const GltfData& data, const Source& source)
    : data_(data), textures_(source, listIn(data.document(), "textures").size()) {}

Material GltfMaterials::read(const Json& from, bool mapped) {
    const Json& metallic = objectIn(from, "pbrMetallicRoughness");
    const Json& specular = specularModelOf(from);
    const bool isSpecular = objectIn(from, "extensions").contains("KHR_materials_pbrSpecularGlossiness");
    const auto color =
        specular.value("diffuseFactor", metallic.value("baseColorFactor", std::array{1.0, 1.0, 1.0, 1.0}));
    const auto glow = from.value("emissiveFactor", std::array{0.0, 0.0, 0.0});
    const std::string alpha = from.value("alphaMode", "OPAQUE");
    Material material{.color = srgbOf({color[0], color[1], color[2]}),
                      .metal = isSpecular ? 0 : clampedFraction(metallic.value("metallicFactor", 1.0)),
                      .roughness = clampedFraction(isSpecular ? 1 - specular.value("glossinessFactor", 1.0)
                                                              : metallic.value("roughnessFactor", 1.0)),
                      .glass = objectIn(objectIn(from, "extensions"), "KHR_materials_transmission")
                                   .value("transmissionFactor", 0.0) > 0.5,
                      .glow = srgbOf({glow[0], glow[1], glow[2]})};
    if (alpha == "BLEND") {
        material.opacity = clampedFraction(color[3]);
        material.alpha = Material::Alpha::blended;
    } else if (alpha == "MASK") {
        material.alpha = Material::Alpha::cutout;
    }
    if (mapped) {
        material.colorMap = texture(colorTextureOf(from));
        material.finishMap = texture(objectIn(metallic, "metallicRoughnessTexture"));
        material.glowMap = texture(objectIn(from, "emissiveTexture"));
    }
    // These factors are usually 1, for their textures to scale down.
    if (!material.finishMap && metallic.contains("metallicRoughnessTexture")) {
        material.metal = 0;
    }
    if (!material.glowMap && from.contains("emissiveTexture")) {
        material.glow = glm::vec3(0);
    }
    return material;
}

std::shared_ptr<const Texture> GltfMaterials::texture(const Json& reference) {
    if (!reference.contains("index")) {
        return nullptr;
    }
    const Json& document = data_.document();
    const Json& entry = entryOf(document, "textures", reference["index"]);
    const Json* holder = &entry;
    for (const char* extension : {"KHR_texture_basisu", "EXT_texture_avif", "EXT_texture_webp"}) {
        const Json& other = objectIn(objectIn(entry, "extensions"), extension);
        holder = !entry.contains("source") && other.contains("source") ? &other : holder;
    }
    if (!holder->contains("source")) {
        return nullptr;
    }
    const Json& source = (*holder)["source"];
    const Json& image = entryOf(document, "images", source);
    const Json sampler =
        entry.contains("sampler") ? entryOf(document, "samplers", entry["sampler"]) : Json::object();
    const Texture::Wrap across = wrapOf(sampler, "wrapS");
    const Texture::Wrap down = wrapOf(sampler, "wrapT");
    if (const std::string uri = image.value("uri", "data:"); !uri.starts_with("data:")) {
        return textures_.load(decodeUri(uri), {}, across, down);
    }
    return textures_.load(
        "image " + source.dump(), [&] { return data_.embeddedImage(image); }, across, down);
}

} // namespace rays
