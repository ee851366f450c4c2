// The files that built-in plugins read with code of our own: shaders and models. An input's first byte
// chooses the file's type. What follows a line "--companion--" is every file that it names.
#include "glsl/translation.hpp"
#include "model/load.hpp"
#include "read/size_expression.hpp"
#include "require.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <typeinfo>

namespace {

using Companion = std::optional<std::string>;

void checkInputs(const shaders::Shader& shader) {
    using Type = shaders::Input::Type;
    std::set<std::string> ids;
    for (const shaders::Input& input : shader.inputs) {
        require(!input.id.empty() && input.id.size() <= 64 && ids.insert(input.id).second);
        const bool ranged =
            input.type == Type::integer || input.type == Type::real || input.type == Type::point;
        for (std::size_t part = 0; part < input.initial.size(); ++part) {
            require(std::isfinite(input.initial[part]) && std::isfinite(input.min[part]) &&
                    std::isfinite(input.max[part]));
            require(!ranged ||
                    (input.min[part] <= input.initial[part] && input.initial[part] <= input.max[part]));
        }
        require(input.type != Type::menu ||
                std::ranges::count(input.options, input.initial[0], &shaders::Option::value) > 0);
    }
}

/// What the drawing takes for granted.
void checkPasses(const shaders::Shader& shader) {
    using Source = shaders::Channel::Source;
    require(!shader.passes.empty() && shader.passes.size() <= shaders::maxPasses);
    require(shader.tabs.empty() || shader.tabs.size() == shader.passes.size());
    for (const auto& buffer : shader.passes) {
        require(!buffer || *buffer < shader.buffers.size());
    }
    for (const shaders::Tab& tab : shader.tabs) {
        for (const shaders::Channel& channel : tab.channels) {
            require(channel.source != Source::buffer || channel.index < shader.buffers.size());
            require(channel.source != Source::input || channel.index < shader.inputs.size());
        }
    }
    const auto variables = [&](std::string_view name) {
        require(name == "WIDTH" || name == "HEIGHT" || shader.findInput(name));
        return std::optional(0.0);
    };
    for (const shaders::Buffer& buffer : shader.buffers) {
        for (const std::string& side : {buffer.width, buffer.height}) {
            if (!side.empty()) {
                shaders::evaluateSize(side, variables);
            }
        }
    }
}

/// Every line that the driver may complain of leads back to one of the user's.
void checkListing(const shaders::Listing& listing) {
    require(std::ranges::count(listing.text, '\n') == std::ssize(listing.lines));
    require(listing.text.find('\0') == std::string::npos);
}

/// It is refused with a ShaderError that names the file, or else it can be given to a driver.
void tryShader(const std::string& file, std::string_view bytes, const Companion& companion) {
    using namespace shaders;
    const auto driver = [](const std::string& name) {
        return name == "__VERSION__" ? std::optional(330) : std::nullopt;
    };
    try {
        const Shader shader = readShader(file, bytes, [&](const std::string&) { return companion; });
        checkInputs(shader);
        checkPasses(shader);
        for (const Treatment treatment : {Treatment::normalised, Treatment::asWritten}) {
            // Only an export's passes differ in their code.
            for (std::size_t pass = 0; pass < std::max<std::size_t>(shader.tabs.size(), 1); ++pass) {
                const Translation translation = translate(shader, driver, treatment, pass);
                checkListing(translation.vertex);
                checkListing(translation.fragment);
            }
        }
    } catch (const ShaderError& error) {
        require(std::string_view(error.what()).starts_with("input."));
    }
}

/// What the tracer takes for granted.
void checkMesh(const rays::Mesh& mesh) {
    const std::size_t corners = mesh.corners.size();
    require(corners > 0 && corners % 3 == 0 && mesh.normals.size() == corners);
    require(mesh.colors.empty() || mesh.colors.size() == corners);
    require(mesh.uvs.empty() || mesh.uvs.size() == corners);
    require(!mesh.materials.empty() && (mesh.materialOf.empty() || mesh.materialOf.size() == corners / 3));
    for (const std::uint32_t material : mesh.materialOf) {
        require(material < mesh.materials.size());
    }
    for (std::size_t corner = 0; corner < corners; ++corner) {
        require(glm::length(mesh.corners[corner]) <= 5.01F);
        require(std::isfinite(glm::length(mesh.normals[corner])));
    }
}

void tryModel(const std::string& file, std::string_view bytes, const Companion& companion) {
    const auto readCompanion = [&](const std::string&) {
        if (!companion) {
            rays::refuse("there is no such file");
        }
        return *companion;
    };
    const auto decodeImage = [](std::string_view) { return rays::Bitmap{1, 1, {0xFF808080}}; };
    try {
        checkMesh(*rays::loadModel({.name = file,
                                    .bytes = std::string(bytes),
                                    .readCompanion = readCompanion,
                                    .decodeImage = decodeImage,
                                    .log = [](const std::string&) {},
                                    .progress = [](double, const char*) {}})
                       .mesh);
    } catch (const std::runtime_error& error) {
        require(typeid(error) == typeid(std::runtime_error) && *error.what() != '\0'); // from refuse()
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    constexpr std::string_view divider = "\n--companion--\n";
    const std::string_view rest(reinterpret_cast<const char*>(data) + 1, size - 1);
    const std::string_view bytes = rest.substr(0, rest.find(divider));
    const Companion companion =
        bytes.size() < rest.size() ? Companion(rest.substr(bytes.size() + divider.size())) : std::nullopt;
    switch (data[0]) {
    case 'f': tryShader("input.fs", bytes, companion); break;
    case 'j': tryShader("input.json", bytes, companion); break;
    case 'g': tryModel("input.gltf", bytes, companion); break;
    case 'o': tryModel("input.obj", bytes, companion); break;
    case 'p': tryModel("input.ply", bytes, companion); break;
    case 's': tryModel("input.stl", bytes, companion); break;
    default: break;
    }
    return 0;
}
