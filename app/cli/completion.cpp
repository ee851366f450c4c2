#include "cli/completion.hpp"

#include "base/text.hpp"
#include "cli/manual.hpp"

#include <algorithm>
#include <set>

namespace glow {
namespace {

std::string firstWordOf(const std::string& text) { return text.substr(0, text.find(' ')); }

/// What a value takes, where the name that --help gives it does not say.
std::string valueNameAt(const std::string& place, const std::string& named) {
    static const std::map<std::string, std::string> known{
        {"--preset", "PRESET"},
        {"--playlist", "PLAYLIST"},
        {"--scene", "SCENE|FILE"},
        {"ctl scene", "SCENE"},
        {"ctl delete-scene", "SCENE"},
        {"--check", "TERM"},
        {"--output", "FILE"},
        {"--write-entries", "DIR"},
        {"--audio", "system|mic|off|FILE"},
        {"--lang", "c++|c"},
        {"--kind", "pixels|cells|gl|filter|transition|isf"},
        {"--guest-code", joined({cornerNames.begin(), cornerNames.end()}, "|") + "|off"},
        {"uninstall", "EFFECT"},
        {"ctl load", "PRESET"},
        {"ctl play", "PLAYLIST"},
        {"ctl delete-playlist", "PLAYLIST"},
        {"ctl audio", "system|mic|off"}};
    const auto found = known.find(place);
    return found != known.end() ? found->second : named == "EFFECT" ? "EFFECT|FILE" : named;
}

/// The name of operand `index` in a usage such as "EFFECT [ID=VALUE...]", or empty if there is none.
std::string operandName(const std::string& usage, std::size_t index) {
    const std::vector<std::string> names = splitAt(usage, ' ');
    if (names.empty() || (index >= names.size() && names.back().find("...") == std::string::npos)) {
        return {};
    }
    std::string name = names[std::min(index, names.size() - 1)];
    std::erase_if(name, [](char letter) { return letter == '[' || letter == ']' || letter == '.'; });
    return name;
}

class Completer {
public:
    Completer(const std::vector<Subcommand>& subcommands, Installed (*find)(const Arguments&))
        : subcommands_(subcommands), find_(find), subcommand_(&subcommands.front()) {}

    Completion complete(std::vector<std::string> before, const std::string& word) {
        word_ = word;
        const bool helping = !before.empty() && before.front() == "help";
        before.erase(before.begin(), before.begin() + (helping ? 1 : 0));
        offerSubcommands(before);
        if (!helping && takeSubcommand(before)) {
            offerAfter(before);
        }
        // Paths are offered only if no word fits, since there would be too many.
        result_.kind = result_.words.empty() ? result_.kind : Completion::Kind::words;
        return result_;
    }

private:
    void offer(const std::string& word, const std::string& help = {}) {
        if ((lead_ + word).starts_with(word_) && offered_.insert(word).second) {
            result_.words.push_back({lead_ + word, help});
        }
    }

    void offerSubcommands(const std::vector<std::string>& before) {
        const std::string typed = before.empty() ? "" : joined(before, " ") + " ";
        for (const Subcommand& each : subcommands_) {
            if (each.name.starts_with(typed)) {
                offer(firstWordOf(each.name.substr(typed.size())), each.summary);
            }
        }
        if (before.empty() && word_.starts_with('-')) {
            offer("--version", "Print the version");
        }
    }

    /// Takes its name off the front. False if that is only half of one, as `kiosk` is.
    bool takeSubcommand(std::vector<std::string>& words) {
        for (std::ptrdiff_t count = std::min<std::ptrdiff_t>(2, std::ssize(words)); count > 0; --count) {
            const auto named = std::ranges::find(
                subcommands_, joined({words.begin(), words.begin() + count}, " "), &Subcommand::name);
            if (named != subcommands_.end()) {
                subcommand_ = &*named;
                words.erase(words.begin(), words.begin() + count);
                return true;
            }
        }
        return words.empty() || std::ranges::none_of(subcommands_, [&](const Subcommand& each) {
                   return firstWordOf(each.name) == words.front();
               });
    }

    std::optional<Option> optionWithValue(const std::string& spelling) const {
        for (const Option& option : allOptionsOf(*subcommand_)) {
            if (!option.valueName.empty() && std::ranges::count(spellingsOf(option), spelling) > 0) {
                return option;
            }
        }
        return std::nullopt;
    }

    void note(const std::string& option, const std::string& value) {
        if (option == "--config") {
            typed_.options.emplace("config", value);
        } else if (option == "--plugin-dir") {
            typed_.settings.push_back({"plugin-dir", value});
        }
    }

    void offerAfter(const std::vector<std::string>& before) {
        std::optional<Option> open;
        for (const std::string& word : before) {
            const auto equals = word.find('=');
            if (open) {
                note(spellingsOf(*open).front(), word);
                open.reset();
            } else if (!word.starts_with('-')) {
                operands_.push_back(word);
            } else if (equals != std::string::npos) {
                note(word.substr(0, equals), word.substr(equals + 1));
            } else {
                open = optionWithValue(word);
            }
        }
        if (const auto equals = word_.find('=');
            !open && word_.starts_with("--") && equals != std::string::npos) {
            lead_ = word_.substr(0, equals + 1);
            open = optionWithValue(word_.substr(0, equals));
        }
        if (open) {
            offerValue(valueNameAt(spellingsOf(*open).front(), open->valueName));
        } else if (word_.starts_with('-')) {
            offerOptions();
        } else {
            offerOperand();
        }
    }

    void offerOptions() {
        for (const Option& option : allOptionsOf(*subcommand_)) {
            offer(spellingsOf(option).front(), option.help);
        }
        offer("--help", "Print its help");
    }

    void offerOperand() {
        const std::string name = operandName(subcommand_->words, operands_.size());
        if (name != "VERB") {
            offerValue(name.empty() ? "" : valueNameAt(subcommand_->name, name));
        } else if (operands_.empty()) {
            offerValue("TERM");
        } else {
            const std::string verb = operands_.front();
            operands_.erase(operands_.begin());
            for (const EpilogueLine& line : epilogueLines(*subcommand_)) {
                if (line.term.starts_with(verb + " ")) {
                    const std::string operand =
                        operandName(line.term.substr(verb.size() + 1), operands_.size());
                    // A running show takes an id, and not a path.
                    offerValue(operand.empty() || operand == "EFFECT"
                                   ? operand
                                   : valueNameAt(subcommand_->name + " " + verb, operand));
                }
            }
        }
    }

    void offerValue(const std::string& valueName) {
        for (const std::string& name : splitAt(valueName, '|')) {
            if (name == "FILE" || name == "DIR") {
                result_.kind = name == "FILE" ? Completion::Kind::files : Completion::Kind::folders;
            } else if (name == "TERM") {
                for (const EpilogueLine& line : epilogueLines(*subcommand_)) {
                    if (!line.term.empty()) {
                        offer(firstWordOf(line.term), line.text);
                    }
                }
            } else if (name == "EFFECT" || name == "PRESET" || name == "PLAYLIST" || name == "SCENE" ||
                       name.starts_with("ID=")) {
                offerFromUsers(name);
            } else if (!name.empty() && name == lowerCase(name) && name.find("..") == std::string::npos) {
                offer(name);
            }
        }
    }

    void offerFromUsers(const std::string& name) {
        const Installed found = find_(typed_);
        const auto effect =
            std::ranges::find(found.effects, operands_.empty() ? "" : operands_.front(), &Descriptor::id);
        const bool anyEffect = effect == found.effects.end();
        if (name == "EFFECT") {
            for (const Descriptor& each : found.effects) {
                offer(each.id, each.description);
            }
        } else if (name == "SCENE") {
            for (const Candidate& each : found.scenes) {
                offer(each.word);
            }
        } else if (name == "PRESET" || name == "PLAYLIST") {
            for (const Candidate& each : name == "PRESET" ? found.presets : found.playlists) {
                if (name == "PLAYLIST" || anyEffect || each.help == effect->id) {
                    offer(each.word, each.help);
                }
            }
        } else if (!anyEffect) {
            for (const Param& param : effect->params) {
                offerParam(param, name == "ID=VALUE");
            }
        }
    }

    void offerParam(const Param& param, bool setting) {
        const std::string start = param.id + "=";
        if (!word_.starts_with(lead_ + start)) {
            if (setting || param.type == ParamType::integer || param.type == ParamType::real) {
                offer(param.type == ParamType::trigger ? param.id : start, param.label);
            }
        } else if (setting && param.type == ParamType::file) {
            result_.kind = Completion::Kind::files;
        } else if (setting && param.type == ParamType::boolean) {
            offer(start + "true");
            offer(start + "false");
        } else if (setting) {
            for (const Choice& choice : param.choices) {
                offer(start + choice.id, choice.label);
            }
        }
    }

    const std::vector<Subcommand>& subcommands_;
    Installed (*find_)(const Arguments&);
    const Subcommand* subcommand_;
    Arguments typed_;
    std::vector<std::string> operands_;
    std::string word_;
    std::string lead_; ///< the "--option=" that the word starts with, if any
    std::set<std::string> offered_;
    Completion result_;
};

} // namespace

Completion completeLastWord(std::vector<std::string> words, const std::vector<Subcommand>& subcommands,
                            Installed (*find)(const Arguments&)) {
    const std::string word = words.back();
    words.pop_back();
    return Completer(subcommands, find).complete(std::move(words), word);
}

} // namespace glow
