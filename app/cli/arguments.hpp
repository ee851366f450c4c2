// The command line.
#pragma once

#include "live/arguments.hpp"
#include "store/settings.hpp"

#include <algorithm>
#include <map>
#include <variant>

namespace glow {

struct Subcommand {
    std::string name; ///< one word, or two
    std::string summary;
    /// Returns the exit status, or throws a Failure.
    int (*run)(const Arguments&) = nullptr;
    std::string words; ///< in its usage line: "EFFECT", "[EFFECT]", "NAME", "[WORD...]" or nothing
    int scopes = 0;    ///< the SettingKey scopes whose flags it takes
    std::vector<Option> options;
    std::string epilogue;
    /// Converts other programs' spelling of flags to ours, before parsing.
    std::vector<std::string> (*respell)(const std::vector<std::string>&) = nullptr;
};

/// Its own, and then the settings that it takes as flags.
std::vector<Option> allOptionsOf(const Subcommand& subcommand);

/// "--output", and "-o" if it has a short form.
std::vector<std::string> spellingsOf(const Option& option);

/// The first subcommand is the one meant when none is named. Gives an exit status instead if it has
/// printed help or the version, and throws for wrong usage.
std::variant<int, std::pair<const Subcommand*, Arguments>>
parseArguments(std::vector<std::string> words, const std::vector<Subcommand>& subcommands);

} // namespace glow
