// Assimp reads the plainest form of each format well, and misreads, drops or crashes on many others.
// So each format has a mender, which checks a file strictly and writes it again in that plainest form.
#pragma once

#include "model/source.hpp"

#include <map>
#include <stdexcept>

namespace rays {

/// A model's files, as Assimp is to see them. Materials that the author made are named "m0", "m1" and so on.
struct Mended {
    std::string main; ///< the name of the one to start from
    std::map<std::string, std::string> files;
    std::size_t triangles = 0; ///< what Assimp must arrive at
    std::string texture;       ///< one for the whole model, in a format without materials
    bool linearColors = false; ///< colours are amounts of light, not sRGB
    /// By a node's name. Assimp's are floats, which misplace the parts of a model that is far from the
    /// origin.
    std::map<std::string, glm::dvec3> translations;
};

// Each may use up `source.bytes`.
Mended mendObj(Source& source);
Mended mendStl(Source& source);
Mended mendPly(Source& source);
Mended mendGltf(Source& source);

[[noreturn]] inline void refuse(const std::string& cause) { throw std::runtime_error(cause); }

inline void checkTriangleCount(std::size_t count) {
    if (count > maxTriangles) {
        refuse("it has more than " + std::to_string(maxTriangles) + " triangles, which is the limit");
    }
}

inline void checkVertexCount(std::size_t count) {
    if (count > maxVertices) {
        refuse("it has more than " + std::to_string(maxVertices) + " vertices, which is the limit");
    }
}

inline void checkHasFaces(std::size_t triangles) {
    if (triangles == 0) {
        refuse("it has no faces; points and lines cannot be drawn, so export it as a mesh");
    }
}

} // namespace rays
