#include "read/shadertoy_export.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace shaders {
namespace {

using Exported = nlohmann::json;
using Content = Input::Content;

struct StockFile {
    std::string_view hash; ///< how its name starts
    std::string_view oldName;
    Input::Content content;
    Stock stock;
};

constexpr std::array<StockFile, 19> stockFiles{{{"10eb4f", "tex00", Content::image, Stock::stone},
                                                {"cd4c51", "tex01", Content::image, Stock::tiles},
                                                {"95b900", "tex02", Content::image, Stock::rust},
                                                {"e6e563", "tex03", Content::image, Stock::stars},
                                                {"1f7dca", "tex05", Content::image, Stock::wood},
                                                {"fb9187", "tex06", Content::image, Stock::lichen},
                                                {"52d2a8", "tex07", Content::image, Stock::stone},
                                                {"bd6464", "tex08", Content::image, Stock::lichen},
                                                {"92d775", "tex09", Content::image, Stock::stone},
                                                {"0a4056", "tex10", Content::noise, Stock::smallGreyNoise},
                                                {"3083c7", "tex11", Content::noise, Stock::smallNoise},
                                                {"0c7bf5", "tex12", Content::noise, Stock::greyNoise},
                                                {"85a6d6", "tex15", Content::noise, Stock::bayer},
                                                {"f735be", "tex16", Content::noise, Stock::photo},
                                                {"3871e8", "tex17", Content::image, Stock::rust},
                                                {"79520a", "tex18", Content::image, Stock::lichen},
                                                {"ad56fb", "tex19", Content::image, Stock::pebbles},
                                                {"cb49c0", "tex21", Content::noise, Stock::largeNoise},
                                                {"08b42b", "font", Content::font, Stock::photo}}};

/// Exports of different ages have ids as text or as numbers, and flags as text or as booleans.
std::string textIn(const Exported& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        if (const auto found = object.find(key);
            found != object.end() && found->is_primitive() && !found->is_null()) {
            if (found->is_number_float()) {
                return numberText(found->get<double>()); // so that 1.0 is the same as 1
            }
            return found->is_string() ? found->get<std::string>() : found->dump();
        }
    }
    return "";
}

const Exported& memberOf(const Exported& object, const char* key) {
    static const Exported none;
    return object.contains(key) ? object[key] : none;
}

Exported shaderIn(const SourceText& source) {
    Exported all;
    try {
        all = Exported::parse(
            source.text,
            [&](int depth, auto, auto&) {
                return depth <= 16 ? true : throw ShaderError(source.name, 0, "it nests more than 16 deep");
            },
            true, true);
    } catch (const Exported::parse_error& error) {
        const auto end =
            source.text.begin() + static_cast<std::ptrdiff_t>(std::min(error.byte, source.text.size()));
        throw ShaderError(source.name, 1 + static_cast<int>(std::count(source.text.begin(), end, '\n')),
                          "it is not JSON, or is cut short");
    } catch (const Exported::exception&) {
        throw ShaderError(source.name, 0, "it has a number that is too large");
    }
    const Exported& list = all.contains("shaders") ? all["shaders"] : all;
    if (list.is_array() && list.size() > 1) {
        throw ShaderError(source.name, 0,
                          "it holds " + std::to_string(list.size()) + " shaders; export each by itself");
    }
    const Exported& one = list.is_array() && !list.empty() ? list[0] : list;
    const Exported& shader = one.contains("Shader") ? one["Shader"] : one;
    if (!memberOf(shader, "renderpass").is_array()) {
        throw ShaderError(source.name, 0,
                          shader.contains("layers")
                              ? "it is a scene; show it with --scene"
                              : "it is not a shader that Shadertoy exported, since it has no \"renderpass\"");
    }
    return shader;
}

class ExportReader {
public:
    explicit ExportReader(const SourceText& source) : file_(source.name), json_(shaderIn(source)) {}

    Shader read() {
        const Exported& info = memberOf(json_, "info");
        shader_.shadertoy = true;
        shader_.fragment.file = file_;
        shader_.name = plainLine(textIn(info, {"name"}), 100);
        shader_.description = plainLine(textIn(info, {"description"}), 300);
        shader_.credit = plainLine(textIn(info, {"username"}), 200);
        for (const Exported& pass : json_["renderpass"]) {
            if (const std::string type = textIn(pass, {"type"});
                !isAmong(type, "image buffer common cubemap sound")) {
                throw ShaderError(file_, 0, "it has a tab of the unknown type " + inQuotes(type));
            }
        }
        for (const Exported* pass : passesOf("common", 1)) {
            common_ = tokensOf(*pass, "Common");
            for (Token& token : common_) {
                token.line += commonLines;
            }
        }
        const std::vector<const Exported*> buffers = passesOf("buffer", 4);
        for (const Exported* pass : buffers) {
            bufferIds_.push_back(outputOf(*pass));
            shader_.buffers.push_back({.name = tabName(*pass), .persistent = true, .floating = true});
        }
        const std::vector<const Exported*> cubes = passesOf("cubemap", 1);
        cubeId_ = cubes.empty() ? std::nullopt : std::optional(outputOf(*cubes.front()));
        for (const Exported* pass : buffers) {
            addTab(*pass, shader_.tabs.size());
        }
        for (const Exported* pass : cubes) {
            addTab(*pass, std::nullopt).drawsCube = true;
        }
        const std::vector<const Exported*> images = passesOf("image", 1);
        if (images.empty()) {
            throw ShaderError(file_, 0, "it has no Image tab");
        }
        addTab(*images.front(), std::nullopt);
        return std::move(shader_);
    }

private:
    static std::string outputOf(const Exported& pass) {
        const Exported& outputs = memberOf(pass, "outputs");
        return outputs.is_array() && !outputs.empty() ? textIn(outputs[0], {"id"}) : "";
    }

    static std::string tabName(const Exported& pass) {
        const std::string name = plainLine(textIn(pass, {"name"}), 40);
        return name.empty() ? textIn(pass, {"type"}) : name;
    }

    /// Buffers run from A to D, whatever their order in the file.
    std::vector<const Exported*> passesOf(const std::string& type, std::size_t most) const {
        std::vector<const Exported*> passes;
        for (const Exported& pass : json_["renderpass"]) {
            if (textIn(pass, {"type"}) == type) {
                passes.push_back(&pass);
            }
        }
        if (passes.size() > most) {
            throw ShaderError(file_, 0,
                              "it has more than " + std::to_string(most) + " of the type " + inQuotes(type) +
                                  " among its tabs");
        }
        std::ranges::stable_sort(passes, {}, [](const Exported* pass) { return tabName(*pass).back(); });
        return passes;
    }

    Tokens tokensOf(const Exported& pass, const std::string& name) const {
        return scan(SourceText::decode(file_ + ", " + name, textIn(pass, {"code"}))).tokens;
    }

    Tab& addTab(const Exported& pass, std::optional<std::size_t> buffer) {
        Tab tab{.stage = {file_ + ", " + tabName(pass), common_}};
        std::ranges::copy(tokensOf(pass, tabName(pass)), std::back_inserter(tab.stage.tokens));
        std::ranges::copy(tab.stage.tokens, std::back_inserter(shader_.fragment.tokens));
        for (const Exported& input : memberOf(pass, "inputs")) {
            const std::string number = textIn(input, {"channel"});
            if (!isAmong(number, "0 1 2 3") || number.size() != 1) {
                throw ShaderError(tab.stage.file, 0, "it has an input whose channel is not 0 to 3");
            }
            tab.channels.at(number[0] - '0') = channelOf(input, number, tabName(pass));
        }
        shader_.passes.push_back(buffer);
        return shader_.tabs.emplace_back(std::move(tab));
    }

    Channel channelOf(const Exported& json, const std::string& number, const std::string& tab) {
        const Exported& sampler = memberOf(json, "sampler");
        const std::string type = textIn(json, {"type", "ctype"});
        const std::string filter = textIn(sampler, {"filter"});
        const std::string wrap = textIn(sampler, {"wrap"});
        const auto require = [&](bool known, const std::string& what, const std::string& word) {
            if (!known) {
                throw ShaderError(file_ + ", " + tab, 0,
                                  "its channel " + number + " has the unknown " + what + " " +
                                      inQuotes(word));
            }
        };
        require(isAmong(type, "buffer texture cubemap volume keyboard video webcam music musicstream mic"),
                "type", type);
        require(filter.empty() || isAmong(filter, "none nearest linear mipmap"), "filter", filter);
        require(wrap.empty() || isAmong(wrap, "clamp repeat"), "wrap", wrap);
        const std::string id = textIn(json, {"id"});
        Channel channel{.filter = filter == "nearest"  ? Channel::Filter::nearest
                                  : filter == "mipmap" ? Channel::Filter::mipmap
                                                       : Channel::Filter::linear,
                        .repeats = wrap == "repeat"};
        if (type == "buffer") {
            channel.index = static_cast<std::size_t>(std::ranges::find(bufferIds_, id) - bufferIds_.begin());
            channel.source =
                channel.index < bufferIds_.size() ? Channel::Source::buffer : Channel::Source::none;
            return channel;
        }
        if (type == "cubemap" && id == cubeId_) {
            channel.source = Channel::Source::cubeBuffer;
            return channel;
        }
        const std::string path = textIn(json, {"filepath", "src"});
        Input input = inputFor(type, path.substr(path.rfind('/') + 1));
        input.upsideDown = textIn(sampler, {"vflip"}) == "false";
        input.srgb = textIn(sampler, {"srgb"}) == "true";
        const auto [known, isNew] =
            inputs_.try_emplace({type, path, input.upsideDown, input.srgb}, shader_.inputs.size());
        if (isNew) {
            input.id = unusedId("iChannel" + number, [this](const std::string& each) {
                return std::ranges::count(shader_.inputs, each, &Input::id) > 0;
            });
            input.name = "input " + input.id; // which no code can name
            input.label = tab + ", channel " + number;
            shader_.inputs.push_back(input);
        }
        channel.source = Channel::Source::input;
        channel.index = known->second;
        return channel;
    }

    static Input inputFor(const std::string& type, const std::string& file) {
        Input input{.type = Input::Type::channel};
        input.guessed = type == "keyboard"                       ? Content::keyboard
                        : type == "cubemap"                      ? Content::sky
                        : type == "volume"                       ? Content::volume
                        : isAmong(type, "music musicstream mic") ? Content::audio
                                                                 : Content::image;
        for (const StockFile& each : stockFiles) {
            if (type == "texture" && (file.starts_with(each.hash) || file.starts_with(each.oldName))) {
                input.guessed = each.content;
                input.stock = each.stock;
            }
        }
        return input;
    }

    std::string file_;
    Exported json_;
    Shader shader_;
    Tokens common_;
    std::vector<std::string> bufferIds_;
    std::optional<std::string> cubeId_;
    std::map<std::tuple<std::string, std::string, bool, bool>, std::size_t>
        inputs_; ///< tabs share equal ones
};

} // namespace

Shader readShadertoyExport(const SourceText& source) { return ExportReader(source).read(); }

} // namespace shaders
