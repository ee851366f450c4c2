// Random numbers, which shaders make for themselves from a place and a salt.
#pragma once

#include <cstdint>
#include <string>

namespace gpu_fire {

/// A different salt for each step of each seed.
constexpr std::uint32_t saltFor(std::uint64_t seed, std::uint64_t step) {
    std::uint64_t bits = (seed * 0xD1342543DE82EF95 + step + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
    return static_cast<std::uint32_t>(bits >> 32);
}

/// Puts `float chance(ivec2 place, uint salt)`, from 0 to 1, before a shader.
inline std::string withChance(const char* shader) {
    return R"(
float chance(ivec2 place, uint salt) {
    uint bits = (uint(place.x) * 0x9E3779B1u + uint(place.y) * 0x85EBCA77u) ^ salt;
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
    return float(int(bits >> 16)) / 65535.0;
})" + std::string(shader);
}

} // namespace gpu_fire
