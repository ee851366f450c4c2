#include "cli/qt_application.hpp"
#include "cli/subcommands.hpp"
#include "cli/workshop.hpp"
#include "control/script.hpp"
#include "control/show_commands.hpp"
#include "display/file/file_display.hpp"
#include "model/text.hpp"

#include <QGuiApplication>

#include <cmath>
#include <unistd.h>

namespace glow {
namespace {

constexpr Size renderSize{1280, 720};
constexpr double renderFps = 30;
constexpr double renderSeconds = 7.5;

int frameCount(const Arguments& arguments, double fps) {
    const auto count =
        arguments.has("frames") ? parseNumber(arguments.option("frames")) : std::ceil(renderSeconds * fps);
    if (!count || *count < 1 || *count > 1e9 || *count != std::floor(*count)) {
        throw Failure::invalid("--frames takes a whole number from 1 to 1000000000, not " +
                               inQuotes(arguments.option("frames")));
    }
    return static_cast<int>(*count);
}

std::vector<Cue> readScript(const std::string& name) {
    const auto bytes = readFile(name == "-" ? "/dev/stdin" : name, maxScriptBytes);
    if (!bytes) {
        throw Failure::system("there is no script " + inQuotes(name));
    }
    return parseScript(*bytes, name);
}

/// Gives each cue to the command table when its time comes.
class ScriptPlayer {
public:
    ScriptPlayer(const Theatre& theatre, const Arguments& arguments)
        : show_(theatre.show),
          cues_(arguments.has("script") ? readScript(arguments.option("script")) : std::vector<Cue>()),
          base_(Path(arguments.option("script")).parent_path()) {
        addShowCommands(table_, theatre);
        addInputCommands(table_, theatre.show);
        addLibraryCommands(table_, theatre);
    }

    void playUntil(double seconds) {
        constexpr double rounding = 1e-9; // a cue at 0.1 belongs to frame 3 of 30
        for (; next_ < cues_.size() && cues_[next_].seconds <= seconds + rounding; ++next_) {
            const Cue& cue = cues_[next_];
            show_.seek(std::min(cue.seconds, seconds));
            await([&](const Done& done) {
                table_.dispatch(sessionOf(cue.player), cue.method, cue.params,
                                [&cue, done](const Json&, const Outcome& outcome) {
                                    done(outcome ? outcome->within(cue.place) : outcome);
                                });
            });
        }
        show_.seek(seconds);
    }

private:
    SessionPtr sessionOf(int player) {
        SessionPtr& session = sessions_[player];
        if (!session) {
            session = std::make_shared<Session>(
                Session{.player = player == 0 ? localPlayer : show_.addPlayer(true), .base = base_});
        }
        return session;
    }

    Show& show_;
    CommandTable table_;
    std::vector<Cue> cues_;
    std::size_t next_ = 0;
    Path base_;
    std::map<int, SessionPtr> sessions_;
};

int runRender(const Arguments& arguments) {
    const QtApplication<QGuiApplication> application(noDisplay);
    Workshop workshop(arguments, Workshop::Config::pluginsOnly);
    const Settings& settings = workshop.settings;
    const Size size = settings.size.value_or(renderSize);
    const double fps = settings.fps.value_or(renderFps);
    const int frames = frameCount(arguments, fps);
    FileDisplay file(arguments.option("output"), size);
    if (file.usesStandardOutput() && ::isatty(STDOUT_FILENO) != 0) {
        throw Failure::invalid("-o - writes raw pixels, so send standard output to a file or a program");
    }
    workshop.scan();
    Show show(workshop.catalog, Output::forPixels(size), settings.seed.value_or(0));
    const Theatre theatre{workshop.catalog, show, workshop.presets, workshop.media};
    ScriptPlayer script(theatre, arguments);
    await([&](const Done& done) { show.select(theatre.selectionFor(settings.look, nullptr), done); });
    for (int frame = 0; frame < frames; ++frame) {
        script.playUntil(frame / fps);
        await([&](const Done& done) { show.draw(done); });
        file.write(show.screens.picture(), frame, frame + 1 == frames);
    }
    if (arguments.has("json")) {
        const Json report{{"effect", show.effect()->descriptor.id},
                          {"frames", frames},
                          {"readouts", readingsToJson(show.readings())}};
        std::fputs((dumpJson(report) + "\n").c_str(), file.usesStandardOutput() ? stderr : stdout);
    }
    return 0;
}

} // namespace

Subcommand renderSubcommand() {
    return {"render",
            "Draw an effect into files, with no display",
            runRender,
            "EFFECT",
            SettingKey::plugins | SettingKey::look,
            withFolderOptions({{"o,output", "OUT",
                                "x.png for the last frame, x-%04d.png for each, or - for raw RGBA", true},
                               {"frames", "N", "How many frames; frame n shows time n / fps"},
                               {"script", "FILE", R"(JSON Lines of {"time", "method", "params"})"},
                               {"json", "", "Print the effect, the frame count and the readouts"},
                               {"debug", "", "No sandbox and no watchdog, so that gdb can attach"}}),
            "By default: 1280x720, 30 frames a second for 7.5 seconds, and seed 0."};
}

} // namespace glow
