#include "cli/manual.hpp"

#include "base/text.hpp"
#include "cli/completion.hpp"
#include "cli/man_sections.hpp"
#include "live/qt_application.hpp"
#include "live/workspace.hpp"
#include "store/playlists.hpp"

#include <algorithm>

namespace glow {
namespace {

Installed listInstalled(const Arguments& typed) {
    const QtApplication<QCoreApplication> application;
    Workspace workspace(typed, Workspace::Config::pluginsOnly);
    workspace.catalog.beQuiet();
    workspace.scan();
    Installed found;
    for (const EffectPtr& effect : workspace.catalog.effects()) {
        found.effects.push_back(effect->descriptor);
        for (const Preset& preset : effect->descriptor.presets) {
            found.presets.push_back({preset.name, effect->descriptor.id});
        }
    }
    for (const SavedPreset& preset : workspace.presets.list()) {
        found.presets.push_back({preset.name, preset.effect});
    }
    for (const StoredScene& scene : workspace.scenes.list()) {
        found.scenes.push_back({scene.spec->name, ""});
    }
    for (const auto& playlists :
         {workspace.settings.playlists, Playlists(workspace.folders.data / "playlists").list()}) {
        for (const Playlist& playlist : playlists) {
            found.playlists.push_back({playlist.name, ""});
        }
    }
    return found;
}

std::string completionLines(const Completion& completion) {
    std::string lines =
        std::array{"words\n", "files\n", "folders\n"}.at(static_cast<std::size_t>(completion.kind));
    for (const Candidate& candidate : completion.words) {
        lines += printable(candidate.word) +
                 (candidate.help.empty() ? "" : "\t" + printable(candidate.help)) + "\n";
    }
    return lines;
}

} // namespace

std::vector<EpilogueLine> epilogueLines(const Subcommand& subcommand) {
    std::vector<EpilogueLine> lines;
    for (const std::string& line : splitAt(subcommand.epilogue, '\n')) {
        const auto gap = line.starts_with("  ") ? line.find("  ", 2) : std::string::npos;
        if (gap != std::string::npos) {
            lines.push_back({line.substr(2, gap - 2), std::string(trimmed(line.substr(gap)))});
        } else if (!line.empty()) {
            lines.push_back({"", line});
        }
    }
    return lines;
}

bool answerAboutCommandLine(const std::vector<std::string>& words,
                            const std::vector<Subcommand>& subcommands) {
    if (words.size() == 1 && words.front() == "--man-sections") {
        print(manSections(subcommands));
    } else if (words.size() > 1 && words.front() == "--complete") {
        print(
            completionLines(completeLastWord({words.begin() + 1, words.end()}, subcommands, listInstalled)));
    } else {
        return false;
    }
    return true;
}

} // namespace glow
