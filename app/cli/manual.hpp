// What the man page and the shells' completions learn from the tables behind --help.
#pragma once

#include "cli/arguments.hpp"

namespace glow {

/// A line of a subcommand's epilogue. One that is a row of a table, such as a verb of `ctl`, has a term.
struct EpilogueLine {
    std::string term;
    std::string text;
};

std::vector<EpilogueLine> epilogueLines(const Subcommand& subcommand);

/// Answers `--man-sections`, which the build asks, and `--complete WORD...`, which shells ask. Returns false
/// for any other words.
bool answerAboutCommandLine(const std::vector<std::string>& words,
                            const std::vector<Subcommand>& subcommands);

} // namespace glow
