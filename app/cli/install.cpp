#include "base/text.hpp"
#include "cli/subcommands.hpp"
#include "host/checks/checks.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"
#include "model/param_values.hpp"
#include "playback/named_effect.hpp"

#include <algorithm>
#include <set>

namespace glow {
namespace {

using Effects = std::vector<EffectPtr>;

const Effect* withId(const Effects& effects, const std::string& id) {
    const auto found = std::ranges::find(effects, id, [](const auto& each) { return each->descriptor.id; });
    return found == effects.end() ? nullptr : found->get();
}

/// The user's folder comes last in the search, so an id that is taken elsewhere could never be shown.
void refuseTakenIds(const Workspace& workspace, const Effects& effects) {
    for (const EffectPtr& effect : effects) {
        const EffectPtr holder = workspace.catalog.find(effect->descriptor.id);
        if (holder && holder->descriptor.id == effect->descriptor.id && !holder->plugin->source &&
            holder->plugin->path.parent_path() != workspace.folders.plugins()) {
            throw Failure::effect("the id " + inQuotes(effect->descriptor.id) + " is taken by " +
                                  holder->plugin->path.string() + "; its author must choose another id");
        }
    }
}

/// The installed files to replace. Unless `replace`, each must be an older build: the same author's, with no
/// effect that the new one lacks.
std::vector<Path> filesReplaced(const Workspace& workspace, const Effects& effects, const Path& target,
                                bool replace) {
    std::vector<Path> replaced;
    for (const Path& file : filesIn(workspace.folders.plugins())) {
        const Effects old = workspace.catalog.offeredBy(file);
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

/// Returns the id of its first effect, if it has one.
std::string installPlugin(Workspace& workspace, const Path& source, bool replace) {
    // Apart from the others, so that each id stays with the plugin that has it now.
    Catalog alone(workspace.catalog.runners(), workspace.folders.cache / "scans", {});
    await([&](const Done& done) { alone.scan({{source}, {}}, [done] { done({}); }); });
    const Effects effects = alone.offeredBy(source);
    const std::vector<std::string> types = alone.effectFileTypes().fileTypes;
    if (effects.empty() && types.empty()) {
        throw Failure::effect(alone.skipped().at(0).reason);
    }
    // By its id, since a download's name may carry a version, or be as bare as plugin.so.
    const std::string name = effects.empty() ? joined(types, "-") + "-files" : effects.front()->descriptor.id;
    const Path target = workspace.folders.plugins() / (name + ".so");
    refuseTakenIds(workspace, effects);
    const std::vector<Path> replaced = filesReplaced(workspace, effects, target, replace);
    tryOut(alone.runners(), effects);

    replaceFile(target,
                effects.empty() ? PluginFile(source).bytes() : effects.front()->plugin->file().bytes());
    for (const Path& file : replaced) {
        if (file != target) {
            std::filesystem::remove(file);
        }
    }
    for (const EffectPtr& effect : effects) {
        print((replaced.empty() ? "Installed " : "Updated ") + effect->descriptor.id + " in " +
              printable(target.string()) + "\n");
    }
    if (!types.empty()) {
        print("Installed " + printable(target.string()) +
              ", which makes effects of these files: " + joined(types) + "\n");
    }
    return effects.empty() ? "" : effects.front()->descriptor.id;
}

/// The file and its companions, by where each goes. The file is last, so that a running show finds it whole.
std::vector<std::pair<Path, std::string>> copiesOf(EffectSource& source, const Path& folder) {
    const Path from = std::filesystem::canonical(source.path().parent_path());
    std::vector<std::pair<Path, std::string>> copies;
    for (const auto& [companion, part] : source.parts()) {
        if (!companion.empty() && !part.file.empty()) {
            copies.emplace_back(folder / part.file.lexically_relative(from), source.bytes(companion));
        }
    }
    copies.emplace_back(folder / source.path().filename(), source.bytes());
    return copies;
}

/// Returns where it is now, and whether it was there before.
std::pair<Path, bool> installEffectFile(const Workspace& workspace, const Path& source, bool replace) {
    if (source.filename().native().starts_with('.')) {
        throw Failure::effect("a hidden file is never listed; give it a name with no leading dot");
    }
    const Effects effects = workspace.catalog.effectsIn(source);
    tryOut(workspace.catalog.runners(), effects);
    const auto copies = copiesOf(*effects.front()->plugin->source, workspace.folders.shaders());
    for (const auto& [target, bytes] : copies) {
        if (!replace && readFile(target, EffectSource::maxCompanionBytes).value_or(bytes) != bytes) {
            throw Failure::effect("it would replace " + target.string() +
                                  ", which differs; give --replace to lose that");
        }
    }
    const Path& installed = copies.back().first;
    const bool update = isOnDisk(installed);
    for (const auto& [target, bytes] : copies) {
        replaceFile(target, bytes);
    }
    return {installed, update};
}

/// Installs each file that it can, and reports each that it cannot.
class Installer {
public:
    Installer(Workspace& workspace, bool replace) : workspace_(workspace), replace_(replace) {}

    /// Of a folder, it takes the plugins and the files that are effects.
    void add(const std::string& name) {
        const std::vector<std::string> types = workspace_.catalog.effectFileTypes().fileTypes;
        const auto isEffect = [&](const Path& file) {
            return std::ranges::count(types, fileType(file.native())) > 0;
        };
        const Path path = resolvePath(name, ".");
        if (std::error_code error; !std::filesystem::is_directory(path, error)) {
            (isEffect(path) ? effectFiles_ : plugins_).push_back({name, path});
            return;
        }
        const std::size_t before = effectFiles_.size() + plugins_.size();
        for (const Path& file : filesIn(path)) {
            if (!file.filename().native().starts_with('.') && (isEffect(file) || namesPlugin(file))) {
                (isEffect(file) ? effectFiles_ : plugins_).push_back({Path(name) / file.filename(), file});
            }
        }
        if (effectFiles_.size() + plugins_.size() == before) {
            throw Failure::refused("the folder " + inQuotes(name) + " has no plugin, and no file of type " +
                                   joined(types));
        }
    }

    /// Returns the exit status.
    int run() {
        for (const Source& plugin : plugins_) {
            attempt(plugin, [&] { lastId_ = installPlugin(workspace_, plugin.path, replace_); });
            workspace_.scan();
        }
        installEffectFiles();
        if (!lastId_.empty()) {
            print("Any show that is running finds it by itself. To start one: idleglow run " + lastId_ +
                  "\n");
        }
        return status_;
    }

private:
    struct Source {
        std::string name;
        Path path;
    };

    void attempt(const Source& source, const std::function<void()>& install) {
        try {
            install();
        } catch (const Failure& failure) {
            logLine(failure.within("cannot install " + source.name).what());
            status_ = failure.exitStatus();
        }
    }

    void installEffectFiles() {
        PluginPlaces places = workspace_.places();
        std::ranges::transform(effectFiles_, std::back_inserter(places.effectFiles), &Source::path);
        await([&](const Done& done) { workspace_.catalog.scan(places, [done] { done({}); }); });
        const std::set<Path> companions = companionsOfAll();
        std::vector<std::pair<Path, bool>> installed;
        for (const Source& file : effectFiles_) {
            if (std::error_code error; !companions.contains(std::filesystem::canonical(file.path, error))) {
                attempt(file,
                        [&] { installed.push_back(installEffectFile(workspace_, file.path, replace_)); });
            }
        }
        workspace_.scan();
        for (const auto& [file, update] : installed) {
            lastId_ = workspace_.catalog.effectsIn(file).front()->descriptor.id;
            print((update ? "Updated " : "Installed ") + lastId_ + " in " + printable(file.string()) + "\n");
        }
    }

    /// A file that another includes is installed with that one.
    std::set<Path> companionsOfAll() const {
        std::set<Path> companions;
        for (const Source& file : effectFiles_) {
            for (const EffectPtr& effect : workspace_.catalog.offeredBy(file.path)) {
                for (const auto& [name, part] : effect->plugin->source->parts()) {
                    if (!name.empty() && !part.file.empty()) {
                        companions.insert(part.file);
                    }
                }
            }
        }
        return companions;
    }

    Workspace& workspace_;
    bool replace_;
    std::vector<Source> plugins_;
    std::vector<Source> effectFiles_;
    std::string lastId_;
    int status_ = 0;
};

int runInstall(const Arguments& arguments) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(arguments, Workspace::Config::pluginsOnly);
    workspace.catalog.beQuiet();
    workspace.scan();
    Installer installer(workspace, arguments.has("replace"));
    for (const std::string& name : arguments.words) {
        installer.add(name);
    }
    if (arguments.words.empty()) {
        throw Failure::invalid("install needs a FILE or a folder");
    }
    return installer.run();
}

} // namespace

Subcommand installSubcommand() {
    return {"install",
            "Check plugins or shaders, or a folder of them, and add them to your own",
            runInstall,
            "FILE...",
            SettingKey::plugins,
            withFolderOptions(
                {{"replace", "",
                  "Replace a different plugin of yours with the same id, or shader with the same name"}})};
}

} // namespace glow
