#include "base/json_place.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <sstream>

namespace glow {

namespace {

/// The line of the value at `path`, or else of the nearest one that holds it.
std::ptrdiff_t lineOfPath(const std::string& text, const std::string& path) {
    struct Level {
        std::string path;
        int next = -1;
    }; // -1 in an object
    std::vector<Level> levels;
    std::string current;
    std::size_t matched = 0;
    std::streamoff offset = 0;
    std::istringstream stream(text);
    const auto follow = [&](int /*depth*/, Json::parse_event_t event, Json& parsed) {
        using Event = Json::parse_event_t;
        if (event == Event::object_end || event == Event::array_end) {
            levels.pop_back();
            return true;
        }
        if (event == Event::key) {
            current = levels.back().path + (levels.size() > 1 ? "." : "") + parsed.get<std::string>();
        } else if (!levels.empty() && levels.back().next >= 0) {
            current = levels.back().path + "[" + std::to_string(levels.back().next++) + "]";
        }
        const bool holds =
            path == current || path.starts_with(current + ".") || path.starts_with(current + "[");
        if (holds && current.size() > matched) {
            matched = current.size();
            offset = stream.tellg();
        }
        if (event == Event::object_start || event == Event::array_start) {
            levels.push_back({current, event == Event::array_start ? 0 : -1});
        }
        return true;
    };
    std::ignore = Json::parse(stream, follow, false, true);
    return 1 + std::count(text.begin(), text.begin() + std::max<std::streamoff>(offset - 1, 0), '\n');
}

} // namespace

Failure JsonPlace::locate(const Failure& failure) const {
    // Many messages begin with the field's name already.
    const std::size_t dot = path_.rfind('.');
    const std::string name = path_.substr(dot + 1);
    const std::string message = failure.what();
    const bool named = message.starts_with(name + " ") || message.starts_with(name + ":");
    Failure located = named           ? Failure(failure.kind, printable(path_.substr(0, dot + 1)) + message)
                      : path_.empty() ? failure
                                      : failure.within(printable(path_));
    if (file_.empty()) {
        return located;
    }
    return located.within(file_.string() + ":" +
                          std::to_string(lineOfPath(decodeTextFile(readFile(file_).value_or("")), path_)));
}

} // namespace glow
