// Mends STL, text or binary, into binary STL.
#include "model/binary.hpp"
#include "model/geometry.hpp"
#include "model/mend.hpp"
#include "model/text.hpp"

namespace rays {
namespace {

constexpr std::size_t stlHeaderBytes = 84; ///< 80 of comment, then the count
constexpr std::size_t stlFacetBytes = 50;  ///< a normal, three corners and a colour
constexpr std::uint16_t stlColorBit = 0x8000;

struct StlContent {
    std::vector<glm::dvec3> corners;
    std::vector<std::uint16_t> colors; ///< by triangle, if any: the colour bit, then red, green and blue
};

/// Binary files often start with "solid" too. What tells them apart is that the count's last byte is zero.
bool isTextStl(std::string_view bytes) {
    const std::string start = decodeText(std::string(bytes.substr(0, 1024)));
    if (start.find('\0') != std::string::npos) {
        return false;
    }
    const bool exact = bytes.size() >= stlHeaderBytes &&
                       bytes.size() == stlHeaderBytes + stlFacetBytes * readBinary<std::uint32_t>(&bytes[80]);
    return !exact && (lowered(start).find("solid") != std::string::npos || bytes.size() >= stlHeaderBytes);
}

/// Reads up to the end of the facet, or of its loop.
void readStlLoop(TextReader& reader, StlContent& content) {
    std::vector<glm::dvec3> polygon;
    const auto next = [&] {
        const std::string_view word = reader.wordOnAnyLine();
        if (word.empty()) {
            refuse("it is cut short in triangle " + std::to_string(content.corners.size() / 3 + 1));
        }
        return word;
    };
    std::string word = lowered(next());
    for (; word == "vertex"; word = lowered(next())) {
        glm::dvec3& corner = polygon.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            corner[axis] = reader.number(next());
        }
    }
    if (word != "endloop" && word != "end" && word != "endfacet") {
        reader.fail(quote(word) + " stands where \"vertex\" or \"endloop\" should");
    }
    if (polygon.size() < 3) {
        reader.fail("a facet has fewer than 3 vertices");
    }
    std::vector<std::uint32_t> order;
    triangulate(polygon, order);
    for (const std::uint32_t index : order) {
        content.corners.push_back(polygon[index]);
    }
    checkTriangleCount(content.corners.size() / 3);
}

StlContent readTextStl(std::string_view text) {
    StlContent content;
    TextReader reader(text);
    bool closed = true;
    for (std::string word; !(word = lowered(reader.wordOnAnyLine())).empty();) {
        if (word == "end") {
            word += lowered(reader.word());
        }
        if (word == "loop" || word == "outerloop") {
            readStlLoop(reader, content);
            closed = false;
        } else if (word == "vertex") {
            reader.fail("a vertex stands outside any \"outer loop\"");
        } else if (word.starts_with("solid") || word.starts_with("endsolid") || word[0] == '#' ||
                   word[0] == ';') {
            closed = word[0] == 'e' || (word[0] != 's' && closed);
            // A name may be any words. Only in a file that is all one line do facets follow it.
            if (lowered(reader.rest()).find("endloop") == std::string::npos) {
                reader.nextLine();
            }
        }
    }
    if (!closed) {
        refuse("it is cut short: \"endsolid\" is missing after " +
               std::to_string(content.corners.size() / 3) + " triangles");
    }
    return content;
}

std::size_t binaryStlCount(std::string_view bytes) {
    if (bytes.size() < stlHeaderBytes) {
        refuse("it is cut short in its header");
    }
    const std::size_t stated = readBinary<std::uint32_t>(&bytes[80]);
    const std::size_t room = (bytes.size() - stlHeaderBytes) / stlFacetBytes;
    if (stated > room) {
        refuse("it is cut short: it should have " + std::to_string(stated) + " triangles, and holds " +
               std::to_string(room));
    }
    const std::string_view extra = bytes.substr(stlHeaderBytes + stated * stlFacetBytes);
    const bool words = std::all_of(extra.begin(), extra.end(), [](char byte) { return (byte & 0x80) == 0; });
    if (stated == room || isPadding(extra) || (words && extra.find('\0') >= extra.find_last_not_of('\0'))) {
        return stated;
    }
    // A program that writes as it goes cannot go back to fill the count in.
    if (stated == 0 && extra.size() % stlFacetBytes == 0) {
        return room;
    }
    refuse("it is damaged: it should have " + std::to_string(stated) + " triangles, and holds data for " +
           std::to_string(room));
}

/// Materialise's programs, which write "COLOR=" in the header, have the colour bit and the channels reversed.
std::uint16_t usualStlColor(std::uint16_t color, bool materialise) {
    if (!materialise) {
        return color;
    }
    const bool own = color != 0 && (color & stlColorBit) == 0;
    return own ? stlColorBit | (color & 31) << 10 | (color & 31 << 5) | color >> 10 : 0;
}

StlContent readBinaryStl(std::string_view bytes) {
    const std::size_t count = binaryStlCount(bytes);
    checkTriangleCount(count);
    const bool materialise = bytes.substr(0, 80).find("COLOR=") != std::string_view::npos;
    StlContent content;
    content.corners.reserve(3 * count);
    for (std::size_t triangle = 0; triangle < count; ++triangle) {
        const char* facet = &bytes[stlHeaderBytes + triangle * stlFacetBytes];
        for (const char* at = facet + 12; at < facet + 48; at += 12) {
            content.corners.emplace_back(readBinary<float>(at), readBinary<float>(at + 4),
                                         readBinary<float>(at + 8));
        }
        content.colors.push_back(usualStlColor(readBinary<std::uint16_t>(facet + 48), materialise));
    }
    return content;
}

StlContent readStl(std::string bytes) {
    return isTextStl(bytes) ? readTextStl(decodeText(std::move(bytes))) : readBinaryStl(bytes);
}

} // namespace

Mended mendStl(Source& source) {
    const StlContent content = readStl(std::move(source.bytes));
    Mended mended{"model.stl", {}, content.corners.size() / 3};
    checkHasFaces(mended.triangles);
    Framing framing;
    for (const glm::dvec3& corner : content.corners) {
        framing.include(corner);
    }
    std::string& bytes = mended.files[mended.main] = std::string(80, ' ');
    bytes.reserve(stlHeaderBytes + mended.triangles * stlFacetBytes);
    appendBinary(bytes, static_cast<std::uint32_t>(mended.triangles));
    for (std::size_t triangle = 0; triangle < mended.triangles; ++triangle) {
        bytes.append(12, '\0'); // no normal, so that smooth ones are made
        for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            const glm::vec3 fitted = framing.fit(content.corners[corner]);
            for (int axis = 0; axis < 3; ++axis) {
                appendBinary(bytes, fitted[axis]);
            }
        }
        appendBinary(bytes, content.colors.empty() ? std::uint16_t{0} : content.colors[triangle]);
    }
    return mended;
}

} // namespace rays
