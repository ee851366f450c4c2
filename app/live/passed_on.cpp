#include "live/passed_on.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "store/folders.hpp"

#include <algorithm>

namespace glow {
namespace {

/// An id or a name stays as it is: only what looks like a file, and is one, is made absolute.
std::string absoluteIfFile(const std::string& value) {
    const bool file = value.find_first_of("./") != std::string::npos && isOnDisk(resolvePath(value));
    return file ? resolvePath(value).string() : value;
}

std::string absoluteValue(const std::string& key, const std::string& value) {
    if (key == "plugin-dir" || key == "tls-cert" || key == "tls-key" || key == "config") {
        return resolvePath(value);
    }
    if (const std::size_t equals = value.find('='); key == "set" && equals != std::string::npos) {
        return value.substr(0, equals + 1) + absoluteIfFile(value.substr(equals + 1));
    }
    return key == "effect" || key == "scene" || key == "audio" ? absoluteIfFile(value) : value;
}

} // namespace

Path ourProgram() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::vector<std::string> passedOn(const Arguments& arguments) {
    Settings checked;
    applyAssignments(checked, arguments.settings, {});
    const Folders checkedInstance(arguments.option("instance"));
    std::vector<Assignment> given = arguments.settings;
    std::erase_if(given, [](const Assignment& each) { return each.key == "after"; });
    for (const char* option : {"config", "instance"}) {
        if (arguments.has(option)) {
            given.push_back({option, arguments.option(option)});
        }
    }
    std::vector<std::string> words;
    for (const Assignment& each : given) {
        const std::string value = absoluteValue(each.key, each.value);
        const std::string flag = "--" + each.key;
        if (printable(value) != value) {
            throw Failure::invalid(inQuotes(value) + " has a line break or another control character; put " +
                                   each.key + " in the config instead");
        }
        const auto key = std::ranges::find(settingKeys(), each.key, &SettingKey::name);
        const bool isSwitch = key != settingKeys().end() && key->valueName.empty();
        if (each.key == "effect") {
            words.insert(words.begin(), value);
        } else if (isSwitch || value.starts_with('-')) {
            words.push_back(value == "true" ? flag : joined({flag, value}, "="));
        } else {
            words.insert(words.end(), {flag, value});
        }
    }
    return words;
}

} // namespace glow
