#include "read/channels.hpp"

#include <algorithm>

namespace shaders {
namespace {

/// The rest of the call in which the channel at `at` is an argument, with no spaces.
std::string argumentsAfter(const Tokens& tokens, std::size_t at) {
    std::string text;
    for (int depth = 0; ++at < tokens.size() && text.size() < 200 && tokens[at].text != ";";) {
        depth += (tokens[at].text == "(") - (tokens[at].text == ")");
        if (depth < 0) {
            break;
        }
        text += tokens[at].text;
    }
    return text;
}

/// Sound has two rows, so it is read at a fixed height. Noise is read by the texel, so with its size.
std::optional<Input::Content> contentReadBy(const std::string& arguments) {
    const auto has = [&](std::string_view part) { return arguments.find(part) != arguments.npos; };
    if (has("/256") || has("/64")) {
        return Input::Content::noise;
    }
    const std::size_t close = arguments.find_last_of(')');
    const std::size_t comma = arguments.find_last_of(',', close);
    const bool fixedRow = (arguments.starts_with(",vec2(") || arguments.starts_with(",ivec2(")) &&
                          comma > 0 && arguments.find_first_not_of("0123456789.", comma + 1) == close;
    return fixedRow ? std::optional(Input::Content::audio) : std::nullopt;
}

} // namespace

void addChannels(Shader& shader) {
    const Tokens& tokens = shader.fragment.tokens;
    for (const std::string number : {"0", "1", "2", "3"}) {
        Input channel{Input::Type::channel, "iChannel" + number, "iChannel" + number, "Channel " + number};
        // A macro may paste the number on.
        if (shader.declares(channel.name) || !shader.uses(channel.name + " iChannel")) {
            continue;
        }
        std::vector<std::optional<Input::Content>> readings;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at].text == channel.name && at + 1 < tokens.size() && tokens[at + 1].text == ",") {
                readings.push_back(contentReadBy(argumentsAfter(tokens, at)));
            }
        }
        const auto count = [&](Input::Content content) {
            return static_cast<std::size_t>(std::count(readings.begin(), readings.end(), content));
        };
        if (count(Input::Content::noise) > 0) {
            channel.guessed = Input::Content::noise;
        } else if (2 * count(Input::Content::audio) > readings.size()) {
            channel.guessed = Input::Content::audio;
        }
        shader.inputs.push_back(channel);
    }
}

} // namespace shaders
