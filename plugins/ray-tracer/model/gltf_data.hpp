// glTF's container, its buffers, and the arrays of numbers in them.
#pragma once

#include "model/binary.hpp"
#include "model/source.hpp"

#include <nlohmann/json.hpp>

namespace rays {

using Json = nlohmann::json;

/// `object[key]` if it is there, or else an empty array.
const Json& listIn(const Json& object, const char* key);

/// A size, an offset or a code, small enough that sums and products of them cannot overflow, or a refusal.
std::size_t sizeIn(const Json& object, const char* key, std::size_t usual = 0);

/// The entry of one of the document's lists that `index` names, or a refusal.
const Json& entryOf(const Json& document, const char* list, const Json& index);

/// A file's name from a URI's percent-encoding.
std::string decodeUri(std::string_view uri);

struct GltfArray {
    std::size_t width = 1; ///< numbers in one element
    std::vector<double> values;

    std::size_t count() const { return values.size() / width; }
    const double* at(std::size_t element) const { return &values[element * width]; }
};

class GltfData {
public:
    /// Reads a .gltf or a .glb, and uses up `source.bytes`. Buffers wait for `loadBuffers`.
    explicit GltfData(Source& source);

    const Json& document() const { return document_; }
    void loadBuffers(const Source& source);

    /// An accessor's values, whatever their type and layout, with every byte checked to be there.
    GltfArray read(const Json& accessorIndex) const;

    /// The bytes of an image that is in a buffer, or in a data URI.
    std::string embeddedImage(const Json& image) const;

private:
    std::string_view bytesOfView(const Json& view) const;
    void readInto(GltfArray& array, std::size_t count, const Json& place, Scalar type) const;

    Json document_;
    std::string embedded_; ///< a GLB's own buffer
    std::vector<std::string> buffers_;
};

} // namespace rays
