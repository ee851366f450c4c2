// Mends PLY into little-endian triangles.
#include "model/geometry.hpp"
#include "model/mend.hpp"
#include "model/ply_reader.hpp"

#include <numeric>

namespace rays {
namespace {

/// Lists that the file lacks are empty.
struct PlyContent {
    std::vector<glm::dvec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> colors;
    std::vector<glm::vec3> uvs;

    std::vector<std::uint32_t> corners; ///< each face's vertices in turn
    std::vector<std::uint32_t> sizes;   ///< by face
    std::vector<glm::vec3> cornerColors;
    std::vector<glm::vec3> cornerUvs;
    std::size_t triangles = 0;
};

/// Up to three properties that belong together.
class PlyVector {
public:
    using Names = std::initializer_list<std::string_view>;

    PlyVector(const PlyElement& element, std::initializer_list<Names> fields, bool fraction = false) {
        for (const Names& names : fields) {
            const auto place = element.find(names);
            if (!place || element.properties[*place].countType) {
                places_.clear();
                return;
            }
            places_.push_back(*place);
            scale_ = fraction ? fullScale(element.properties[*place].type) : 1;
        }
    }

    static PlyVector color(const PlyElement& element) {
        return {element,
                {{"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"}, {"blue", "b", "diffuse_blue"}},
                true};
    }

    bool present() const { return !places_.empty(); }

    glm::dvec3 of(const PlyRecord& record) const {
        glm::dvec3 vector(0);
        for (int axis = 0; axis < std::ssize(places_); ++axis) {
            vector[axis] = record[places_[axis]][0] / scale_;
        }
        return vector;
    }

    void appendTo(std::vector<glm::vec3>& list, const PlyRecord& record) const {
        if (present()) {
            const glm::dvec3 vector = of(record);
            list.emplace_back(finiteOrZero(vector.x), finiteOrZero(vector.y), finiteOrZero(vector.z));
        }
    }

private:
    std::vector<std::size_t> places_;
    double scale_ = 1;
};

void readPlyVertices(PlyReader& reader, const PlyElement& element, PlyContent& content) {
    const PlyVector position(element, {{"x"}, {"y"}, {"z"}});
    const PlyVector normal(element, {{"nx"}, {"ny"}, {"nz"}});
    const PlyVector uv(element, {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
    const PlyVector color = PlyVector::color(element);
    if (!position.present() || !content.positions.empty()) {
        refuse("it needs one list of vertices, each with x, y and z");
    }
    checkVertexCount(element.count);
    PlyRecord record;
    for (std::size_t index = 0; index < element.count; ++index) {
        reader.read(element, record);
        content.positions.push_back(position.of(record));
        normal.appendTo(content.normals, record);
        color.appendTo(content.colors, record);
        uv.appendTo(content.uvs, record);
    }
}

void addPlyFace(PlyContent& content, std::span<const double> vertices) {
    for (const double vertex : vertices) {
        if (!(vertex >= 0 && vertex < maxVertices) || vertex != std::floor(vertex)) {
            refuse("face " + std::to_string(content.sizes.size() + 1) + " has a vertex that is out of range");
        }
        content.corners.push_back(static_cast<std::uint32_t>(vertex));
    }
    content.sizes.push_back(static_cast<std::uint32_t>(vertices.size()));
    checkTriangleCount(content.triangles += vertices.size() - 2);
}

/// -1 starts a new strip. A triangle that repeats a vertex only joins two strips, and is no part of the
/// model.
void addPlyStrips(PlyContent& content, std::span<const double> vertices) {
    std::size_t start = 0;
    for (std::size_t last = 0; last < vertices.size(); ++last) {
        if (vertices[last] == -1) {
            start = last + 1;
        } else if (last >= start + 2) {
            const std::size_t odd = (last - start) % 2;
            const std::array<double, 3> corners{vertices[last - 2 + odd], vertices[last - 1 - odd],
                                                vertices[last]};
            if (corners[0] != corners[1] && corners[1] != corners[2] && corners[0] != corners[2]) {
                addPlyFace(content, corners);
            }
        }
    }
}

void readPlyFaces(PlyReader& reader, const PlyElement& element, PlyContent& content) {
    const auto list = element.find({"vertex_indices", "vertex_index"});
    if (!list) {
        refuse("its " + quote(element.name) + " has no \"vertex_indices\"");
    }
    const auto uvs = element.find({"texcoord"});
    const PlyVector color = PlyVector::color(element);
    PlyRecord record;
    for (std::size_t index = 0; index < element.count; ++index) {
        reader.read(element, record);
        const std::size_t first = content.corners.size();
        if (element.name == "tristrips") {
            addPlyStrips(content, record[*list]);
        } else if (record[*list].size() >= 3) {
            addPlyFace(content, record[*list]);
        }
        if (color.present()) {
            content.cornerColors.resize(first, glm::vec3(1));
            content.cornerColors.resize(content.corners.size(), color.of(record));
        }
        if (uvs && record[*uvs].size() == 2 * (content.corners.size() - first)) {
            content.cornerUvs.resize(first);
            for (std::size_t at = 0; at < record[*uvs].size(); at += 2) {
                content.cornerUvs.emplace_back(finiteOrZero(record[*uvs][at]),
                                               finiteOrZero(record[*uvs][at + 1]), 0);
            }
        }
    }
}

PlyContent readPly(PlyReader& reader) {
    const auto holdsFaces = [](const PlyElement& element) {
        return element.count > 0 && (element.name == "face" || element.name == "tristrips");
    };
    checkHasFaces(std::count_if(reader.elements().begin(), reader.elements().end(), holdsFaces));
    PlyContent content;
    for (const PlyElement& element : reader.elements()) {
        if (element.count == 0 || element.properties.empty()) {
            continue;
        }
        if (element.name == "vertex") {
            readPlyVertices(reader, element, content);
        } else if (holdsFaces(element)) {
            readPlyFaces(reader, element, content);
        } else {
            PlyRecord ignored;
            for (std::size_t index = 0; index < element.count; ++index) {
                reader.read(element, ignored);
            }
        }
    }
    checkHasFaces(content.triangles);
    reader.finish();
    return content;
}

/// Gives each corner a vertex of its own, to carry the face's colour or texture coordinates.
void separateCorners(PlyContent& content) {
    const auto spread = [&](auto& byVertex) {
        std::remove_reference_t<decltype(byVertex)> byCorner;
        for (std::size_t index = 0; !byVertex.empty() && index < content.corners.size(); ++index) {
            byCorner.push_back(byVertex[content.corners[index]]);
        }
        byVertex = std::move(byCorner);
    };
    spread(content.positions);
    spread(content.normals);
    spread(content.colors);
    spread(content.uvs);
    if (!content.cornerColors.empty() && content.colors.empty()) {
        (content.colors = std::move(content.cornerColors)).resize(content.corners.size(), glm::vec3(1));
    }
    if (!content.cornerUvs.empty()) {
        (content.uvs = std::move(content.cornerUvs)).resize(content.corners.size());
    }
    std::iota(content.corners.begin(), content.corners.end(), 0U);
}

std::string plainPlyHeader(const PlyContent& content) {
    // Assimp takes a line feed at the start of the data for part of the header, so a letter leads each
    // vertex.
    return "ply\nformat binary_little_endian 1.0\nelement vertex " +
           std::to_string(content.positions.size()) +
           "\nproperty uchar lead\nproperty float x\nproperty float y\nproperty float z\n" +
           (content.normals.empty() ? "" : "property float nx\nproperty float ny\nproperty float nz\n") +
           (content.colors.empty() ? "" : "property float red\nproperty float green\nproperty float blue\n") +
           (content.uvs.empty() ? "" : "property float s\nproperty float t\n") + "element face " +
           std::to_string(content.triangles) + "\nproperty list uchar int vertex_indices\nend_header\n";
}

void writePlyVertices(std::string& bytes, const PlyContent& content, const Framing& framing) {
    const auto write = [&](const std::vector<glm::vec3>& list, std::size_t index, int size) {
        for (int axis = 0; axis < size && !list.empty(); ++axis) {
            appendBinary(bytes, list[index][axis]);
        }
    };
    for (std::size_t index = 0; index < content.positions.size(); ++index) {
        const glm::vec3 position = framing.fit(content.positions[index]);
        bytes += 'v';
        for (int axis = 0; axis < 3; ++axis) {
            appendBinary(bytes, finiteOrZero(position[axis]));
        }
        write(content.normals, index, 3);
        write(content.colors, index, 3);
        write(content.uvs, index, 2);
    }
}

void writePlyFaces(std::string& bytes, const PlyContent& content) {
    std::vector<glm::dvec3> polygon;
    std::vector<std::uint32_t> order;
    std::span<const std::uint32_t> left = content.corners;
    for (const std::uint32_t size : content.sizes) {
        polygon.clear();
        for (const std::uint32_t vertex : left.first(size)) {
            polygon.push_back(content.positions[vertex]);
        }
        triangulate(polygon, order);
        for (std::size_t index = 0; index < order.size(); ++index) {
            appendBinary(index % 3 == 0 ? bytes += '\3' : bytes, left[order[index]]);
        }
        left = left.subspan(size);
    }
}

} // namespace

Mended mendPly(Source& source) {
    std::string bytes = std::move(source.bytes);
    // Decoding would take the zeros off the end of binary data.
    if (bytes.find("_endian") == std::string::npos && bytes.find("_ENDIAN") == std::string::npos) {
        bytes = decodeText(std::move(bytes));
    }
    PlyReader reader(bytes);
    PlyContent content = readPly(reader);
    Framing framing;
    for (const std::uint32_t vertex : content.corners) {
        if (vertex >= content.positions.size()) {
            refuse("a face's vertex " + std::to_string(vertex) + " is out of range: there are " +
                   std::to_string(content.positions.size()) + ", counted from 0");
        }
        framing.include(content.positions[vertex]);
    }
    if (!content.cornerColors.empty() || !content.cornerUvs.empty()) {
        separateCorners(content);
    }
    Mended mended{"model.ply", {}, content.triangles, reader.texture()};
    std::string& plain = mended.files[mended.main] = plainPlyHeader(content);
    writePlyVertices(plain, content, framing);
    writePlyFaces(plain, content);
    return mended;
}

} // namespace rays
