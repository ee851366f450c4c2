#include "library/config.hpp"

#include "model/failure.hpp"
#include "model/text.hpp"

#include <toml++/toml.h>

#include <algorithm>

namespace glow {
namespace {

class ConfigReader {
public:
    explicit ConfigReader(Path file) : file_(std::move(file)) {}

    Failure at(const toml::source_region& where, const std::string& message) const {
        return Failure::system(file_.string() + ", line " + std::to_string(where.begin.line) + ": " +
                               message);
    }

    std::vector<Assignment> section(const toml::table& table) const {
        std::vector<Assignment> assignments;
        for (const auto& [name, node] : table) {
            const SettingKey& key = keyNamed(name);
            for (const std::string& value : valuesOf(key, std::string(name.str()), node)) {
                try {
                    Settings trial;
                    key.apply(trial, value, file_.parent_path());
                } catch (const Failure& failure) {
                    throw at(node.source(), std::string(name.str()) + " " + failure.what());
                }
                assignments.push_back({key.name, value});
            }
        }
        return assignments;
    }

private:
    const SettingKey& keyNamed(const toml::key& name) const {
        std::vector<std::string> known;
        for (const SettingKey& key : settingKeys()) {
            std::ranges::replace(known.emplace_back(key.name), '-', '_');
            if (name.str() == key.name || name.str() == known.back()) {
                return key;
            }
        }
        throw at(name.source(), unknownName("key", name.str(), known));
    }

    /// As it would be typed after a flag.
    std::string textOf(const std::string& name, const toml::node& node) const {
        if (const auto* text = node.as_string()) {
            return text->get();
        }
        if (const auto* flag = node.as_boolean()) {
            return flag->get() ? "true" : "false";
        }
        if (const auto* whole = node.as_integer()) {
            return std::to_string(whole->get());
        }
        if (const auto* number = node.as_floating_point()) {
            return formatNumber(number->get());
        }
        throw at(node.source(), name + " takes one value: text in quotation marks, a number, true or false");
    }

    std::vector<std::string> textsOf(const std::string& name, const toml::node& node) const {
        if (!node.is_array()) {
            return {textOf(name, node)};
        }
        std::vector<std::string> texts;
        for (const toml::node& each : *node.as_array()) {
            texts.push_back(textOf(name, each));
        }
        return texts;
    }

    std::vector<std::string> valuesOf(const SettingKey& key, const std::string& name,
                                      const toml::node& node) const {
        if (key.name != "set" || !node.is_table()) {
            return key.repeats ? textsOf(name, node) : std::vector{textOf(name, node)};
        }
        std::vector<std::string> settings;
        for (const auto& [id, value] : *node.as_table()) {
            settings.push_back(std::string(id.str()) + "=" +
                               joined(textsOf(std::string(id.str()), value), ","));
        }
        return settings;
    }

    Path file_;
};

/// Text that was copied from a web page often has no-break spaces where TOML allows only plain ones.
toml::table parseForgivingly(const std::string& text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error&) {
        constexpr std::string_view noBreakSpace = "\xC2\xA0";
        std::vector<std::string> lines = splitAt(text, '\n');
        for (std::string& line : lines) {
            for (auto at = line.find(noBreakSpace); at < line.find_first_of("\"'");
                 at = line.find(noBreakSpace)) {
                line.replace(at, noBreakSpace.size(), " ");
            }
        }
        return toml::parse(joined(lines, "\n"));
    }
}

} // namespace

std::vector<Assignment> readConfig(const Path& file, const std::string& section) {
    const std::vector<std::string> sections{"run", "saver", "kiosk"};
    const ConfigReader reader(file);
    toml::table root;
    try {
        root = parseForgivingly(decodeTextFile(readFile(file).value_or("")));
    } catch (const toml::parse_error& error) {
        throw reader.at(
            error.source(),
            std::string(error.description()) +
                R"(. A line reads key = value, with text in straight quotation marks: effect = "doom-fire")");
    }
    std::vector<Assignment> wanted;
    for (const auto& [name, node] : root) {
        if (!node.is_table()) {
            throw reader.at(name.source(),
                            inQuotes(name.str()) + " is outside any section; put a line [run] above it");
        }
        if (std::ranges::count(sections, name.str()) == 0) {
            throw reader.at(name.source(), unknownName("section", name.str(), sections));
        }
        auto assignments = reader.section(*node.as_table());
        if (name.str() == section) {
            wanted = std::move(assignments);
        }
    }
    return wanted;
}

} // namespace glow
