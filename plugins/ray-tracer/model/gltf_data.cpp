#include "model/gltf_data.hpp"

#include "model/text.hpp"

#include <charconv>
#include <cmath>
#include <utility>

namespace rays {
namespace {

constexpr std::array<std::string_view, 5> gltfShapes{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
constexpr int firstComponentType = 5120; ///< glTF numbers the types in Scalar's order, from here

Scalar componentTypeOf(const Json& object) {
    const std::size_t type = sizeIn(object, "componentType") - firstComponentType;
    if (type > static_cast<std::size_t>(Scalar::float32)) {
        refuse("an accessor has an unknown component type");
    }
    return static_cast<Scalar>(type);
}

std::string decodeBase64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t bits = 0;
    int held = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::size_t value = alphabet.find(letter);
        if (value == std::string_view::npos) {
            refuse("its embedded data is not base64");
        }
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

/// Gives a GLB's JSON, and puts its buffer in `embedded`.
std::string splitGlb(std::string_view bytes, std::string& embedded) {
    if (bytes.size() >= 8 && readBinary<std::uint32_t>(&bytes[4]) != 2) {
        refuse("only glTF 2 can be read; export it again");
    }
    if (bytes.size() < 20 || readBinary<std::uint32_t>(&bytes[8]) > bytes.size()) {
        refuse("it is cut short: it has only " + std::to_string(bytes.size()) + " bytes");
    }

    std::string json;
    bytes = bytes.substr(0, std::max(20U, readBinary<std::uint32_t>(&bytes[8]))).substr(12);
    while (bytes.size() >= 8) {
        const std::size_t size = readBinary<std::uint32_t>(bytes.data());
        if (size > bytes.size() - 8) {
            refuse("it is cut short in one of its chunks");
        }
        if (bytes.substr(4, 4) == "JSON" || bytes.substr(4, 3) == "BIN") {
            (bytes[4] == 'J' ? json : embedded) = bytes.substr(8, size);
        }
        bytes.remove_prefix(8 + size);
    }
    return json;
}

/// Makes 1.0 into 1, as an index must be. Copying and printing JSON recurse, so it limits the depth too.
void normaliseJson(Json& value, int depth) {
    if (const double number = value.is_number_float() ? value.get<double>() : -1;
        number >= 0 && number < 4e9 && number == std::floor(number)) {
        value = static_cast<std::uint64_t>(number);
    }
    if (depth > 64) {
        refuse("its JSON is nested too deeply");
    }
    for (auto inner = value.begin(); value.is_structured() && inner != value.end(); ++inner) {
        normaliseJson(*inner, depth + 1);
    }
}

} // namespace

const Json& listIn(const Json& object, const char* key) {
    static const Json none = Json::array();
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::size_t sizeIn(const Json& object, const char* key, std::size_t usual) {
    const double size = object.value(key, static_cast<double>(usual));
    if (!(size >= 0 && size < 2e9)) {
        refuse(std::string("a \"") + key + "\" is out of range");
    }
    return static_cast<std::size_t>(size);
}

const Json& entryOf(const Json& document, const char* list, const Json& index) {
    const Json& entries = listIn(document, list);
    if (!index.is_number_integer() || index.get<std::size_t>() >= entries.size()) {
        refuse("the index " + quote(index.dump()) + " into its " + list + " is out of range");
    }
    return entries.at(index.get<std::size_t>());
}

std::string decodeUri(std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += escape ? static_cast<char>(byte) : uri[at];
        at += escape ? 2 : 0;
    }
    return name;
}

GltfData::GltfData(Source& source) {
    std::string& bytes = source.bytes;
    const std::string text =
        decodeText(bytes.starts_with("glTF") ? splitGlb(bytes, embedded_) : std::move(bytes));
    bytes.clear();
    bytes.shrink_to_fit();
    try {
        document_ = Json::parse(text, nullptr, true, true);
    } catch (const Json::parse_error& error) {
        refuse(error.byte > text.size() ? "it is cut short: its JSON does not end"
               : std::string_view(error.what()).find("UTF-8") != std::string::npos
                   ? idleglow::notUtf8Message
                   : "its JSON is broken at byte " + std::to_string(error.byte));
    }
    normaliseJson(document_, 0);
}

void GltfData::loadBuffers(const Source& source) {
    std::size_t total = 0;
    for (const Json& buffer : listIn(document_, "buffers")) {
        const std::size_t size = sizeIn(buffer, "byteLength");
        total += size;
        if (total > maxModelBytes) {
            refuse("its buffers have more than " + std::to_string(maxModelBytes) +
                   " bytes, which is the limit");
        }
        const std::string uri = buffer.value("uri", "");
        const bool external = !uri.empty() && !uri.starts_with("data:");
        const std::string name = external ? "its buffer " + quote(decodeUri(uri)) : "its buffer";
        std::string& bytes = buffers_.emplace_back(uri.empty() ? std::exchange(embedded_, {}) : "");
        try {
            if (!uri.empty()) {
                bytes = external ? source.readCompanion(decodeUri(uri))
                                 : decodeBase64(uri.substr(uri.find(',') + 1));
            }
        } catch (const std::runtime_error& error) {
            refuse(name + " cannot be read: " + error.what());
        }
        if (bytes.size() < size) {
            refuse(name + " is cut short: it has " + std::to_string(bytes.size()) + " of " +
                   std::to_string(size) + " bytes");
        }
        bytes.resize(size);
    }
    for (const Json& view : listIn(document_, "bufferViews")) {
        bytesOfView(view);
    }
}

std::string_view GltfData::bytesOfView(const Json& view) const {
    entryOf(document_, "buffers", view.at("buffer"));
    const std::string_view buffer = buffers_.at(view.at("buffer").get<std::size_t>());
    if (sizeIn(view, "byteOffset") + sizeIn(view, "byteLength") > buffer.size()) {
        refuse("a buffer view is out of range of its buffer");
    }
    return buffer.substr(sizeIn(view, "byteOffset"), sizeIn(view, "byteLength"));
}

void GltfData::readInto(GltfArray& array, std::size_t count, const Json& place, Scalar type) const {
    const Json& view = entryOf(document_, "bufferViews", place.at("bufferView"));
    const std::string_view bytes = bytesOfView(view);
    const std::size_t size = bytesIn(type);
    const std::size_t stride = std::max(sizeIn(view, "byteStride"), array.width * size);
    const std::size_t offset = sizeIn(place, "byteOffset");
    if (count > 0 && offset + (count - 1) * stride + array.width * size > bytes.size()) {
        refuse("an accessor is out of range of its buffer view");
    }
    array.values.resize(count * array.width);
    double* value = array.values.data();
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t part = 0; part < array.width; ++part) {
            *value++ = readScalar(bytes.data() + offset + element * stride + part * size, type);
        }
    }
}

GltfArray GltfData::read(const Json& accessorIndex) const {
    const Json& accessor = entryOf(document_, "accessors", accessorIndex);
    const std::size_t shape =
        std::find(gltfShapes.begin(), gltfShapes.end(), accessor.value("type", "")) - gltfShapes.begin();
    if (shape == gltfShapes.size()) {
        refuse("an accessor has an unknown type");
    }
    const Scalar type = componentTypeOf(accessor);
    const std::size_t count = sizeIn(accessor, "count");
    GltfArray array{shape == 4 ? 16 : shape + 1, {}};
    checkVertexCount(shape == 4 ? 4 * count : count);
    if (accessor.contains("bufferView")) {
        readInto(array, count, accessor, type);
    }
    array.values.resize(count * array.width);

    if (const Json& sparse = listIn(accessor, "sparse"); !sparse.empty()) {
        GltfArray places;
        GltfArray changes{array.width, {}};
        readInto(places, sizeIn(sparse, "count"), sparse.at("indices"),
                 componentTypeOf(sparse.at("indices")));
        readInto(changes, places.count(), sparse.at("values"), type);
        for (std::size_t index = 0; index < places.count(); ++index) {
            if (!(places.values[index] >= 0 && places.values[index] < static_cast<double>(count))) {
                refuse("a sparse accessor's index is out of range");
            }
            std::copy_n(&changes.values[index * array.width], array.width,
                        &array.values[static_cast<std::size_t>(places.values[index]) * array.width]);
        }
    }
    if (accessor.value("normalized", false)) {
        for (double& value : array.values) {
            value = type == Scalar::float32 ? value : std::max(value / fullScale(type), -1.0);
        }
    }
    return array;
}

std::string GltfData::embeddedImage(const Json& image) const {
    if (image.contains("bufferView")) {
        return std::string(bytesOfView(entryOf(document_, "bufferViews", image["bufferView"])));
    }
    const std::string uri = image.value("uri", "");
    return decodeBase64(std::string_view(uri).substr(uri.find(',') + 1));
}

} // namespace rays
