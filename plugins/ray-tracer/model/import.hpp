// Assimp's part of a load.
#pragma once

#include "model/mend.hpp"
#include "scene/mesh.hpp"

namespace rays {

/// Every mesh at every node that shows it, as one framed mesh. Normals are zero where the file has none.
Mesh importMesh(Mended mended, const Source& source);

} // namespace rays
