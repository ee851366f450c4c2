#include "cli/qt_application.hpp"
#include "cli/subcommands.hpp"
#include "cli/workshop.hpp"
#include "host/checks/checks.hpp"
#include "model/text.hpp"

#include <algorithm>

namespace glow {
namespace {

using Effects = std::vector<EffectPtr>;

const Effect* withId(const Effects& effects, const std::string& id) {
    const auto found = std::ranges::find(effects, id, [](const auto& each) { return each->descriptor.id; });
    return found == effects.end() ? nullptr : found->get();
}

/// The user's folder comes last in the search, so an id that is taken elsewhere could never be shown.
void refuseTakenIds(const Workshop& workshop, const Effects& effects) {
    for (const EffectPtr& effect : effects) {
        const EffectPtr holder = workshop.catalog.find(effect->descriptor.id);
        if (holder && holder->plugin->path.parent_path() != workshop.folders.plugins()) {
            throw Failure::effect("the id " + inQuotes(effect->descriptor.id) + " is taken by " +
                                  holder->plugin->path.string() + "; its author must choose another id");
        }
    }
}

/// The installed files that give way. Unless `replace`, each must be an older build: the same author's, with
/// no effect that the new one lacks.
std::vector<Path> filesReplaced(const Workshop& workshop, const Effects& effects, const Path& target,
                                bool replace) {
    std::vector<Path> replaced;
    for (const Path& file : filesIn(workshop.folders.plugins())) {
        const Effects old = workshop.catalog.offeredBy(file);
        const auto renewed = [&](const EffectPtr& each) { return withId(effects, each->descriptor.id); };
        if (file != target && std::ranges::none_of(old, renewed)) {
            continue;
        }
        for (const EffectPtr& each : replace ? Effects() : old) {
            const Descriptor& was = each->descriptor;
            const Effect* now = renewed(each);
            if (now == nullptr) {
                throw Failure::effect("it would replace " + file.string() + ", which also has the effect " +
                                      inQuotes(was.id) + "; give --replace to lose that");
            }
            if (!was.author.empty() && now->descriptor.author != was.author) {
                throw Failure::effect("the id " + inQuotes(was.id) + " is taken by " + file.string() +
                                      ", from another author, " + inQuotes(was.author) +
                                      "; give --replace to have this one instead");
            }
        }
        replaced.push_back(file);
    }
    return replaced;
}

void tryOut(const RunnerOptions& runners, const Effects& effects) {
    for (const EffectPtr& effect : effects) {
        const Verdict verdict = allChecks().front().run({runners, effect});
        if (verdict.result == Verdict::Result::failed) {
            throw Failure::effect(effect->descriptor.id + " does not run here: " + verdict.detail);
        }
    }
}

void installPlugin(Workshop& workshop, const Path& source, bool replace) {
    workshop.catalog.beQuiet();
    workshop.scan();
    // Apart from the others, so that each id stays with the plugin that has it now.
    Catalog alone(workshop.catalog.runners(), workshop.folders.cache / "scans", {});
    await([&](const Done& done) { alone.scan({{source}, {}}, [done] { done({}); }); });
    const Effects effects = alone.offeredBy(source);
    if (effects.empty()) {
        throw Failure::effect(alone.skipped().at(0).reason);
    }
    // By its id, since a download's name may carry a version, or be as bare as plugin.so.
    const Path target = workshop.folders.plugins() / (effects.front()->descriptor.id + ".so");
    refuseTakenIds(workshop, effects);
    const std::vector<Path> replaced = filesReplaced(workshop, effects, target, replace);
    tryOut(alone.runners(), effects);

    replaceFile(target, effects.front()->plugin->file().bytes());
    for (const Path& file : replaced) {
        if (file != target) {
            std::filesystem::remove(file);
        }
    }
    for (const EffectPtr& effect : effects) {
        print((replaced.empty() ? "Installed " : "Updated ") + effect->descriptor.id + " in " +
              printable(target.string()) + "\n");
    }
    print("A running show has it already. To start one: idleglow run " + effects.front()->descriptor.id +
          "\n");
}

int runInstall(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workshop workshop(arguments, Workshop::Config::pluginsOnly);
    try {
        installPlugin(workshop, resolvePath(arguments.words.at(0), "."), arguments.has("replace"));
    } catch (const Failure& failure) {
        throw failure.within("cannot install " + arguments.words.at(0));
    }
    return 0;
}

} // namespace

Subcommand installSubcommand() {
    return {"install",
            "Check a plugin, and put it in your own plugin folder",
            runInstall,
            "FILE",
            SettingKey::plugins,
            withFolderOptions({{"replace", "", "Replace a different plugin of yours that has the same id"}})};
}

} // namespace glow
