// The command line.
#pragma once

#include "library/settings.hpp"

#include <algorithm>
#include <map>
#include <variant>

namespace glow {

struct Arguments {
    std::vector<Assignment> settings; ///< the lasting options, which the config can also give
    std::vector<std::string> words;   ///< what is neither an option nor EFFECT
    std::multimap<std::string, std::string> options;

    bool has(const std::string& option) const { return options.contains(option); }
    std::string option(const std::string& name, const std::string& otherwise = {}) const {
        const auto found = options.find(name);
        return found == options.end() ? otherwise : found->second;
    }
};

struct Option {
    std::string name;      ///< as "frames", or "o,output" with a short form
    std::string valueName; ///< empty for a switch
    std::string help;
    bool required = false;
};

struct Subcommand {
    std::string name; ///< one word, or two
    std::string summary;
    /// Returns the exit status, or throws a Failure.
    int (*run)(const Arguments&) = nullptr;
    std::string words; ///< in its usage line: "EFFECT", "[EFFECT]", "NAME", "[WORD...]" or nothing
    int scopes = 0;    ///< the SettingKey scopes whose flags it takes
    std::vector<Option> options;
    std::string epilogue;
    /// Puts words that other programs give into our own spelling, before they are parsed.
    std::vector<std::string> (*respell)(const std::vector<std::string>&) = nullptr;
};

/// The first subcommand is the one meant when none is named. Gives an exit status instead if it has
/// printed help or the version, and throws for wrong usage.
std::variant<int, std::pair<const Subcommand*, Arguments>>
parseArguments(std::vector<std::string> words, const std::vector<Subcommand>& subcommands);

} // namespace glow
