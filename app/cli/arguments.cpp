#include "cli/arguments.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "live/saver_words.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace glow {
namespace {

/// From version 2.5, CLI11 leaves the usage line without its label.
class LabelledFormatter final : public CLI::Formatter {
public:
    std::string make_usage(const CLI::App* app, std::string name) const override {
        const std::string line(trimmed(Formatter::make_usage(app, name)));
        return (line.starts_with("Usage:") ? "" : "Usage: ") + line + "\n";
    }
};

void addOption(CLI::App& app, const Option& option) {
    const std::string names = joined(spellingsOf(option), ",");
    CLI::Option* added =
        option.valueName.empty()
            ? app.add_flag(names, option.help)
            : app.add_option(names, CLI::callback_t(), option.help)->type_name(option.valueName);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->required(option.required);
}

bool takesKey(const Subcommand& subcommand, const SettingKey& key) {
    return (subcommand.scopes & key.scope) != 0 && key.name != "effect";
}

void describe(CLI::App& app, const Subcommand& subcommand) {
    if (!subcommand.words.empty()) {
        std::string name = subcommand.words;
        std::erase_if(name, [](char letter) { return letter == '[' || letter == ']' || letter == '.'; });
        CLI::Option* words =
            app.add_option(name, CLI::callback_t(), name == "EFFECT" ? settingKeys().front().help : "");
        words->required(!subcommand.words.starts_with('['));
        if (subcommand.words.find("...") != std::string::npos) {
            words->expected(0, -1)->allow_extra_args();
        }
    }
    for (const Option& option : allOptionsOf(subcommand)) {
        addOption(app, option);
    }
    app.footer(subcommand.epilogue);
    app.allow_extras();
}

Arguments collect(const CLI::App& app, const Subcommand& subcommand) {
    Arguments arguments;
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
        const std::string name = option->get_single_name();
        const auto key = std::ranges::find(settingKeys(), name, &SettingKey::name);
        if (!option->get_positional()) {
            flags.push_back("--" + name);
        }
        for (const std::string& value : option->results()) {
            if (name == "EFFECT") {
                arguments.settings.push_back({"effect", value});
            } else if (option->get_positional()) {
                arguments.words.push_back(value);
            } else if (key != settingKeys().end() && takesKey(subcommand, *key)) {
                arguments.settings.push_back({name, value});
            } else {
                arguments.options[name] = value;
            }
        }
    }
    if (const auto extras = app.remaining(); !extras.empty() && extras.front() != "--") {
        const std::string& extra = extras.front();
        throw Failure::invalid(extra.starts_with('-')
                                   ? unknownName("option", extra.substr(0, extra.find('=')), flags)
                                   : inQuotes(extra) + " is one word too many; see `idleglow " +
                                         subcommand.name + " --help`");
    }
    return arguments;
}

/// Makes the first word a subcommand's whole name, unless it asks about the program itself.
void nameSubcommand(std::vector<std::string>& words, const std::vector<Subcommand>& subcommands) {
    const auto known = [&](const std::string& name) {
        return std::ranges::count(subcommands, name, &Subcommand::name) > 0;
    };
    const std::string first = words.empty() ? "" : words.front();
    if (words.size() > 1 && known(first + " " + words[1])) {
        words[1] = first + " " + words[1];
        words.erase(words.begin());
        return;
    }
    if (known(first) || first == "--help" || first == "-h" || first == "--version") {
        return;
    }
    std::vector<std::string> seconds;
    for (const Subcommand& subcommand : subcommands) {
        if (subcommand.name.starts_with(first + " ")) {
            seconds.push_back(subcommand.name.substr(first.size() + 1));
        }
    }
    if (seconds.empty()) {
        words.insert(words.begin(), subcommands.front().name);
    } else if (words.back() == "--help" || words.back() == "-h") {
        words = {first + " " + seconds.front(), "--help"};
    } else {
        throw Failure::invalid("`idleglow " + first + "` takes one of these after it: " + joined(seconds));
    }
}

} // namespace

std::vector<Option> allOptionsOf(const Subcommand& subcommand) {
    std::vector<Option> options = subcommand.options;
    for (const SettingKey& key : settingKeys()) {
        if (takesKey(subcommand, key)) {
            options.push_back({key.name, key.valueName, key.help});
        }
    }
    return options;
}

std::vector<std::string> spellingsOf(const Option& option) {
    const std::vector<std::string> names = splitAt(option.name, ',');
    std::vector<std::string> spellings{"--" + names.back()};
    if (names.size() > 1) {
        spellings.push_back("-" + names.front());
    }
    return spellings;
}

std::variant<int, std::pair<const Subcommand*, Arguments>>
parseArguments(std::vector<std::string> words, const std::vector<Subcommand>& subcommands) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    nameSubcommand(words, subcommands);
    CLI::App app("A live visualiser, screensaver and kiosk display. With no subcommand, it runs.",
                 "idleglow");
    app.formatter(std::make_shared<LabelledFormatter>());
    app.set_version_flag("--version", "idleglow " IDLEGLOW_VERSION);
    app.require_subcommand(0, 1);
    for (const Subcommand& subcommand : subcommands) {
        // Named afterwards, since add_subcommand() takes no space.
        describe(*app.add_subcommand("", subcommand.summary)->name(subcommand.name), subcommand);
    }
    if (words.front() == subcommands.front().name && namesHostWindow(words)) {
        words.front() = "saver";
    }
    const auto chosen = std::ranges::find(subcommands, words.front(), &Subcommand::name);
    if (chosen != subcommands.end() && chosen->respell != nullptr) {
        words = chosen->respell(words);
    }
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success& success) {
        return app.exit(success);
    } catch (const CLI::ParseError& error) {
        throw Failure::invalid(std::string(error.what()) + "; see `idleglow " +
                               (chosen == subcommands.end() ? "" : chosen->name + " ") + "--help`");
    }
    return std::pair(&*chosen, collect(*app.get_subcommand(chosen->name), *chosen));
}

} // namespace glow
