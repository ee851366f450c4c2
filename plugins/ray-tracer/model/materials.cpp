#include "model/materials.hpp"

#include "model/geometry.hpp"
#include "model/text.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

namespace rays {
namespace {

template <class Value>
Value propertyOf(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value fallback) {
    material.Get(key, type, index, fallback);
    return fallback;
}

float fractionOf(float value) { return glm::clamp(finiteOrZero(value), 0.0F, 1.0F); }

Texture::Wrap wrapFor(int mode) {
    if (mode == aiTextureMapMode_Mirror) {
        return Texture::Wrap::mirror;
    }
    return mode == aiTextureMapMode_Clamp ? Texture::Wrap::clamp : Texture::Wrap::repeat;
}

} // namespace

MaterialReader::MaterialReader(const aiScene& scene, const Mended& mended, const Source& source)
    : scene_(scene), mended_(mended), source_(source) {
    // The more textures there are, the smaller each is kept, so that together they fit in memory.
    constexpr std::size_t maxPixels = 50'000'000;
    std::size_t count = 0;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (const aiTextureType type :
             {aiTextureType_DIFFUSE, aiTextureType_METALNESS, aiTextureType_EMISSIVE}) {
            count += material->GetTextureCount(type);
        }
    }
    while (maxSide_ > 16 && count * maxSide_ * maxSide_ > maxPixels) {
        maxSide_ /= 2;
    }
}

Material MaterialReader::read(const aiMaterial& from, bool mapped) {
    Material material;
    material.painted = from.GetName().C_Str()[0] == 'm';
    if (material.painted) {
        const aiColor3D color = propertyOf(from, AI_MATKEY_COLOR_DIFFUSE, aiColor3D(1));
        const aiColor3D glow = propertyOf(from, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0));
        const float shininess = std::max(0.0F, propertyOf(from, AI_MATKEY_SHININESS, 0.0F));
        material.color = shown(color.r, color.g, color.b);
        material.glow = shown(glow.r, glow.g, glow.b);
        material.metal = fractionOf(propertyOf(from, AI_MATKEY_METALLIC_FACTOR, 0.0F));
        material.roughness =
            fractionOf(propertyOf(from, AI_MATKEY_ROUGHNESS_FACTOR, std::pow(2 / (shininess + 2), 0.25F)));
        // Assimp gives a material of glTF's older, specular kind the newer kind's default: all metal.
        if (propertyOf(from, AI_MATKEY_GLOSSINESS_FACTOR, -1.0F) >= 0) {
            material.metal = 0;
            material.roughness = 1 - fractionOf(propertyOf(from, AI_MATKEY_GLOSSINESS_FACTOR, 0.0F));
        }
        material.glass = propertyOf(from, AI_MATKEY_TRANSMISSION_FACTOR, 0.0F) > 0.5F;

        const std::string alpha = propertyOf(from, AI_MATKEY_GLTF_ALPHAMODE, aiString("MTL")).C_Str();
        if (alpha == "BLEND" || alpha == "MTL") {
            material.opacity = fractionOf(propertyOf(from, AI_MATKEY_OPACITY, 1.0F));
        }
        if (alpha == "BLEND" || alpha == "MASK") {
            material.alpha = alpha == "MASK" ? Material::Alpha::cutout : Material::Alpha::blended;
        }
    }
    readMaps(from, mapped, material);
    return material;
}

void MaterialReader::readMaps(const aiMaterial& from, bool mapped, Material& material) {
    if (mapped) {
        material.colorMap = map(from, aiTextureType_DIFFUSE);
        material.finishMap = map(from, aiTextureType_METALNESS);
        material.glowMap = map(from, aiTextureType_EMISSIVE);
        material.painted = material.painted || material.colorMap;
    }
    // These factors are usually 1, for their maps to scale down.
    if (!material.finishMap && from.GetTextureCount(aiTextureType_METALNESS) > 0) {
        material.metal = 0;
    }
    if (!material.glowMap && from.GetTextureCount(aiTextureType_EMISSIVE) > 0) {
        material.glow = glm::vec3(0);
    }
}

Mapping MaterialReader::mappingOf(const aiMaterial& from) {
    const aiUVTransform given = propertyOf(from, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), aiUVTransform());
    // Assimp turns about the picture's middle, with v up. We have v down, and work from the top left.
    const glm::vec2 scale(given.mScaling.x, given.mScaling.y);
    const float cosine = std::cos(given.mRotation);
    const float sine = -std::sin(given.mRotation);
    const glm::vec2 offset(given.mTranslation.x - scale.x * (sine - cosine + 1) / 2,
                           scale.y * (sine + cosine - 1) / 2 + 1 - scale.y - given.mTranslation.y);
    const glm::mat3 moved(scale.x * cosine, -scale.x * sine, 0, scale.y * sine, scale.y * cosine, 0, offset.x,
                          offset.y, 1);
    const glm::mat3 vDown(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return {static_cast<unsigned>(propertyOf(from, AI_MATKEY_UVWSRC_DIFFUSE(0), 0)), moved * vDown};
}

glm::vec3 MaterialReader::shown(float red, float green, float blue) const {
    const auto channel = [this](float value) {
        const float amount = fractionOf(value);
        if (!mended_.linearColors) {
            return amount;
        }
        return amount <= 0.0031308F ? 12.92F * amount : 1.055F * std::pow(amount, 1 / 2.4F) - 0.055F;
    };
    return {channel(red), channel(green), channel(blue)};
}

std::shared_ptr<const Texture> MaterialReader::map(const aiMaterial& from, aiTextureType type) {
    const std::string own = propertyOf(from, AI_MATKEY_TEXTURE(type, 0), aiString()).C_Str();
    const std::string name = own.empty() && type == aiTextureType_DIFFUSE ? mended_.texture : own;
    const int across = propertyOf(from, AI_MATKEY_MAPPINGMODE_U(type, 0), 0);
    const int down = propertyOf(from, AI_MATKEY_MAPPINGMODE_V(type, 0), 0);
    const auto [entry, fresh] = textures_.try_emplace({name, across, down});
    if (fresh && !name.empty()) {
        source_.progress(0.6, "Reading the textures");
        try {
            entry->second =
                std::make_shared<const Texture>(decode(name), maxSide_, wrapFor(across), wrapFor(down));
        } catch (const std::runtime_error& error) {
            source_.log("the texture " + quote(name) + " is left out: " + error.what());
        }
    }
    return entry->second;
}

Bitmap MaterialReader::decode(const std::string& name) const {
    if (const aiTexture* embedded = name[0] == '*' ? scene_.GetEmbeddedTexture(name.c_str()) : nullptr) {
        return source_.decodeImage({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    }
    try {
        return source_.decodeImage(source_.readCompanion(name));
    } catch (const std::runtime_error&) {
        // A path from its author's own computer: the picture usually came along beside the model.
        const std::size_t folderEnd = name.find_last_of("/\\");
        if (folderEnd == std::string::npos) {
            throw;
        }
        return source_.decodeImage(source_.readCompanion(name.substr(folderEnd + 1)));
    }
}

} // namespace rays
