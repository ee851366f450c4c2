// A model's file, and what it may ask of the world.
#pragma once

#include "scene/texture.hpp"

#include <functional>
#include <string>

namespace rays {

constexpr std::size_t maxModelBytes = 300'000'000; ///< for one file, and for a glTF's buffers together
constexpr std::size_t maxTriangles = 3'000'000;
constexpr std::size_t maxVertices = 3 * maxTriangles;

struct Source {
    std::string name; ///< with its extension, and no folder
    std::string bytes;
    /// Reads a file that this one names, or throws the reason.
    std::function<std::string(const std::string& name)> readCompanion;
    /// Decodes a texture, or throws the reason.
    std::function<Bitmap(std::string_view bytes)> decodeImage;
    /// Is told of what was left out, where that does not change the shape.
    std::function<void(const std::string& line)> log;
    /// Is told as each stage begins.
    std::function<void(double fraction, const char* what)> progress;
};

} // namespace rays
