// From a model's file to a mesh.
#pragma once

#include "model/source.hpp"
#include "scene/scene.hpp"

namespace rays {

struct Model {
    std::shared_ptr<const Mesh> mesh; ///< centred on the origin, and within 5 of it
    UpAxis up = UpAxis::y;            ///< what is usual for its format
};

/// Reads OBJ, STL, PLY, glTF or GLB. It gives every triangle of the file or none: a file that is in
/// any doubt is refused, by a std::runtime_error that names the cause.
Model loadModel(Source source);

} // namespace rays
