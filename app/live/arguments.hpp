// What a command line gave.
#pragma once

#include "store/settings.hpp"

#include <map>

namespace glow {

struct Arguments {
    std::vector<Assignment> settings; ///< the lasting options, which the config can also give
    std::vector<std::string> words;   ///< what is neither an option nor EFFECT
    std::map<std::string, std::string> options;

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

} // namespace glow
