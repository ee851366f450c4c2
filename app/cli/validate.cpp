#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "desktop/setup/command_quoting.hpp"
#include "host/checks/checks.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"
#include "model/param_values.hpp"
#include "playback/named_effect.hpp"

#include <algorithm>
#include <array>

namespace glow {
namespace {

std::vector<Check> chosenChecks(const Arguments& arguments) {
    if (!arguments.has("check")) {
        return allChecks();
    }
    std::vector<std::string> names(allChecks().size());
    std::ranges::transform(allChecks(), names.begin(), &Check::name);
    std::vector<Check> chosen;
    for (const std::string& name : splitAt(arguments.option("check") + " ", ',')) {
        const auto check = std::ranges::find(allChecks(), trimmed(name), &Check::name);
        if (check == allChecks().end()) {
            throw Failure::invalid(unknownName("check", trimmed(name), names));
        }
        chosen.push_back(*check);
    }
    return chosen;
}

Subject subjectFrom(const Arguments& arguments, const RunnerOptions& runners) {
    Subject subject{runners};
    if (arguments.has("seed")) {
        Settings settings;
        applyAssignments(settings, {{"seed", arguments.option("seed")}}, {});
        subject.seed = settings.seed.value_or(subject.seed);
    }
    if (arguments.has("budget-ms")) {
        const double budget = parseNumber(arguments.option("budget-ms")).value_or(0);
        if (budget <= 0) {
            throw Failure::invalid("--budget-ms takes milliseconds, over 0, not " +
                                   inQuotes(arguments.option("budget-ms")));
        }
        subject.frameBudget = decltype(subject.frameBudget)(budget);
    }
    return subject;
}

/// Prints each verdict as it comes, or else all of them as JSON at the end.
class ValidationReport {
public:
    ValidationReport(const Arguments& arguments, std::uint64_t seed)
        : json_(arguments.has("json")), seed_(seed) {
        replay_ = "idleglow validate";
        for (const auto& [key, value] : arguments.settings) {
            replay_ += (key == "effect" ? " " : " --" + key + " ") + shellWord(value);
        }
        for (const std::string option : {"config", "budget-ms"}) {
            replay_ +=
                arguments.has(option) ? " --" + option + " " + shellWord(arguments.option(option)) : "";
        }
    }

    void begin(const std::string& effect) {
        effect_ = effect;
        say(printable(effect) + "\n");
    }

    void add(const Check& check, const Verdict& verdict) {
        constexpr std::array<const char*, 3> results{"passed", "failed", "skipped"};
        constexpr std::array<const char*, 3> marks{"  ok    ", "  FAIL  ", "  -     "};
        const auto result = static_cast<std::size_t>(verdict.result);
        const std::string replay = replay_ + " --check " + check.name + " --seed " + std::to_string(seed_);
        ++counts_.at(result);
        entries_.push_back({{"effect", effect_},
                            {"name", check.name},
                            {"explanation", check.explanation},
                            {"result", results.at(result)},
                            {"detail", verdict.detail},
                            {"replay", replay}});
        const bool failed = verdict.result == Verdict::Result::failed;
        crashed_ = crashed_ || verdict.detail.find("(SIG") != std::string::npos;
        const std::string words =
            failed ? verdict.detail + "\nExpected: " + check.explanation + "\nReplay: " + replay
                   : verdict.detail;
        std::string label = marks.at(result) + check.name;
        say(words.empty() ? label + "\n" : hanging(label, 23, words));
    }

    /// Returns the exit status.
    int end() {
        const auto [passed, failed, skipped] = counts_;
        say("\n" + std::to_string(passed) + " passed, " + std::to_string(failed) + " failed, " +
            std::to_string(skipped) + " skipped\n");
        say(crashed_ ? "To see where it crashed, `idleglow run --debug` says how to attach gdb.\n" : "");
        if (json_) {
            print(dumpJson({{"passed", failed == 0}, {"seed", seed_}, {"checks", entries_}}, 2) + "\n");
        }
        return failed == 0 ? 0 : 1;
    }

private:
    void say(const std::string& text) const { print(json_ ? "" : text); }

    bool json_;
    std::uint64_t seed_;
    std::string replay_;
    std::string effect_;
    bool crashed_ = false;
    Json entries_ = Json::array();
    std::array<int, 3> counts_{};
};

void validateEffect(const Subject& subject, const std::vector<Check>& checks, ValidationReport& report) {
    report.begin(subject.declared().id);
    bool runs = true;
    for (const Check& check : checks) {
        const Verdict verdict =
            runs ? check.run(subject) : Verdict{Verdict::Result::skipped, "`declaration` has to pass first"};
        runs = runs && (check.name != allChecks().front().name || verdict.result != Verdict::Result::failed);
        report.add(check, verdict);
    }
}

/// An author may well name the project, or its source.
void refuseUnbuilt(const SettingText& named) {
    const Path path = resolvePath(named.text, named.base);
    const std::vector<std::string> sourceTypes{"c", "cc", "cpp", "cxx"};
    std::error_code ignored;
    if ((namesFile(named.text) && std::filesystem::is_directory(path, ignored)) ||
        std::ranges::count(sourceTypes, fileType(named.text)) > 0) {
        throw Failure::invalid(inQuotes(named.text) +
                               " is not a built plugin; build it, and name the .so file, "
                               "as in `idleglow validate build/NAME.so`");
    }
}

int runValidate(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    const std::vector<Check> checks = chosenChecks(arguments);
    Subject subject = subjectFrom(arguments, workspace.catalog.runners());
    const SettingText named = workspace.settings.content.localEffect();
    refuseUnbuilt(named);
    ValidationReport report(arguments, subject.seed);
    workspace.scan();
    std::vector<EffectPtr> effects;
    try {
        effects = namesPlugin(named.text)
                      ? workspace.catalog.effectsIn(resolvePath(named.text, named.base))
                      : std::vector{namedEffect(workspace.catalog, workspace.media, named).effect};
    } catch (const Failure& failure) {
        if (failure.kind != Failure::Kind::effect) {
            throw;
        }
        report.begin(named.text);
        report.add(allChecks().front(), {Verdict::Result::failed, failure.what()});
    }
    for (const EffectPtr& effect : effects) {
        subject.effect = effect;
        validateEffect(subject, checks, report);
    }
    return report.end();
}

} // namespace

Subcommand validateSubcommand() {
    std::vector<std::vector<std::string>> rows;
    for (const Check& check : allChecks()) {
        rows.push_back({check.name, check.explanation});
    }
    return {"validate",
            "Check an effect, or each one in a plugin, before you share it",
            runValidate,
            "EFFECT",
            SettingKey::plugins,
            withFolderOptions({{"check", "NAME", "Run only this check, or several with commas between"},
                               {"seed", "N", "Seed the effect and the checks' random choices (1)"},
                               {"budget-ms", "MS", "The CPU time that a frame may take (100)"},
                               {"json", "", "Print the verdicts as JSON"},
                               {"debug", "", "No sandbox and no watchdog, so that gdb can attach"}}),
            "Checks:\n" + textTable(rows, "  ")};
}

} // namespace glow
