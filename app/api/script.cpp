#include "api/script.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "model/input.hpp"
#include "model/key_codes.hpp"

#include <algorithm>

namespace glow {
namespace {

/// No effect could take a key that is misspelt, so it would do nothing.
void checkKeyCode(const Json& params) {
    const Json code = params.is_object()                     ? params.value("code", Json())
                      : params.is_array() && !params.empty() ? params[0]
                                                             : Json();
    if (!code.is_string() || isEffectKey(code.get<std::string>())) {
        return;
    }
    std::vector<std::string> codes;
    for (unsigned keycode = 0; keycode < 256; ++keycode) {
        if (std::string each = keyCodeAt(keycode); !each.empty()) {
            codes.push_back(std::move(each));
        }
    }
    throw Failure::invalid(unknownName("key code", code.get<std::string>(), codes));
}

ScriptCommand scriptCommandFrom(Json line, std::string place) {
    const std::vector<std::string> keys{"time", "method", "params", "player"};
    if (!line.is_object()) {
        throw Failure::invalid(
            R"(each line is one object, as {"time": 1.5, "method": "params.set", "params": {...}})");
    }
    for (const auto& item : line.items()) {
        indexOfName("key", item.key(), keys);
    }
    if (!line["time"].is_number() || line["time"] < 0) {
        throw Failure::invalid("time takes a number of seconds from 0, not " +
                               clipped(dumpJson(line["time"]), 80));
    }
    if (!line["method"].is_string()) {
        throw Failure::invalid("method takes a name, as \"params.set\"");
    }
    if (line["method"] == "input.key") {
        checkKeyCode(line["params"]);
    }
    const Json player = line.value("player", Json(0));
    if (!player.is_number_integer() || player < 0 || player > 1000) {
        throw Failure::invalid("player takes a whole number from 0 to 1000");
    }
    return {line["time"], line["method"], line["params"], player, std::move(place)};
}

} // namespace

std::vector<ScriptCommand> parseScript(std::string_view bytes, const std::string& fileName) {
    std::vector<ScriptCommand> commands;
    int number = 0;
    std::string text;
    try {
        text = decodeTextFile(std::string(bytes));
    } catch (const Failure& failure) {
        throw failure.within(fileName);
    }
    for (const std::string& raw : splitAt(text, '\n')) {
        const std::string place = fileName + ", line " + std::to_string(++number);
        const std::string_view line = trimmed(raw);
        if (line.empty() || line.starts_with('#') || line.starts_with("//")) {
            continue;
        }
        try {
            commands.push_back(scriptCommandFrom(parseJson(line), place));
        } catch (const Failure& failure) {
            throw failure.within(place);
        }
    }
    std::ranges::stable_sort(commands, {}, &ScriptCommand::seconds);
    return commands;
}

} // namespace glow
