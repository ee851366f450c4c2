// What the host reads from its user's files, from controllers and from a terminal. An input's first byte
// chooses the reader. The rest is refused with a Failure, or else is usable and reads back as it is written.
#include "base/json.hpp"
#include "base/text.hpp"
#include "display/terminal/input_parser.hpp"
#include "require.hpp"
#include "signals/knob.hpp"
#include "signals/midi_messages.hpp"
#include "store/bindings.hpp"
#include "store/config.hpp"
#include "store/scene_spec.hpp"
#include "transports/osc/osc_packet.hpp"

#include <QTemporaryDir>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

namespace {

using namespace glow;

/// What `read` gives, or nothing if it refuses and says why. Any other exception ends the run.
template <class Read>
auto accepted(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Failure& failure) {
        require(*failure.what() != '\0');
        return std::nullopt;
    }
}

Path fileHolding(std::string_view bytes) {
    static const QTemporaryDir scratch;
    Path file = scratch.filePath("input").toStdString();
    std::filesystem::remove(file); // ext4 writes a file to the disk at once if it is truncated
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

bool within(double number, double min, double max) { return number >= min && number <= max; }

void checkEffect(const EffectSpec& effect, std::set<std::string>& ids) {
    require(!effect.id.empty() && ids.insert(effect.id).second);
    require(effect.params->is_object());
    for (const Json& given : *effect.follows) {
        const Follow follow = followFromJson(given);
        require(followFromJson(parseJson(dumpJson(followsToJson({{"x", follow}}))).at("x")) == follow);
    }
}

/// Its layers are what `scene.set` takes too.
void tryScene(std::string_view text) {
    const auto scene = accepted([&] { return readSceneFile(fileHolding(text)); });
    if (!scene) {
        return;
    }
    const std::string written = dumpJson(layersToJson(scene->layers));
    const std::vector<LayerSpec> again = layersFromJson(parseJson(written), JsonPlace());
    require(dumpJson(layersToJson(again)) == written);
    require(std::ranges::equal(again, scene->layers, {}, &LayerSpec::style, &LayerSpec::style));
    std::set<std::string> layerIds;
    for (const LayerSpec& layer : scene->layers) {
        checkEffect(layer.source, layerIds);
        std::set<std::string> filterIds;
        for (const EffectSpec& filter : layer.filters) {
            checkEffect(filter, filterIds);
        }
        const Rect box = layer.style.place.in({80, 24});
        require(isFrameSize(FrameKind::cells, {box.width, box.height}) && within(layer.style.opacity, 0, 1));
    }
}

void checkPlaylist(Playlist playlist) {
    for (PlaylistItem& item : playlist.items) {
        require(
            within(item.duration.value_or(playlist.duration), Playlist::minDuration, Playlist::maxDuration));
        require(within(item.fade.value_or(playlist.fade), 0, Playlist::maxFade));
        require(within(playlist.beatsOf(item), 0, Playlist::maxBeats));
        item.content.base.reset(); // the config's folder, which is not written
    }
    require(playlistFromJson(playlist.name, parseJson(dumpJson(playlistToJson(playlist)))) == playlist);
}

void tryPlaylist(std::string_view text) {
    if (const auto playlist = accepted([&] { return playlistFromJson("p", parseJson(text)); })) {
        checkPlaylist(*playlist);
    }
}

void checkSchedule(const Schedule& schedule) {
    for (const ScheduleRule& rule : schedule) {
        require(rule.days.any() && within(rule.from, 0, minutesInDay - 1) &&
                within(rule.to, 0, minutesInDay - 1));
        require(scheduleFromJson(parseJson(dumpJson(scheduleToJson({rule})))) == Schedule{rule});
    }
}

void trySchedule(std::string_view text) {
    if (const auto schedule = accepted([&] { return scheduleFromJson(parseJson(text)); })) {
        checkSchedule(*schedule);
    }
}

void tryConfig(std::string_view text) {
    const Path file = fileHolding(text);
    const Configured config = readConfig(file);
    for (const Failure& problem : config.problems) {
        require(std::string_view(problem.what()).starts_with(file.string()));
        require(config.modes.empty() && config.outputs.empty() && config.playlists.empty());
    }
    const auto apply = [&](const std::vector<Assignment>& assignments) {
        Settings settings;
        applyAssignments(settings, assignments, file.parent_path());
        checkSchedule(settings.schedule);
    };
    for (const auto& mode : config.modes) {
        apply(mode.second);
    }
    require(config.outputs.size() <= maxOutputs);
    for (const auto& output : config.outputs) {
        checkOutputName(output.first.name);
        apply(output.second);
    }
    std::ranges::for_each(config.playlists, checkPlaylist);
}

/// A file that cannot be read gives no bindings, and a line in the log.
void tryBindings(std::string_view text) {
    if (!accepted([&] { return parseJson(text); })) {
        return; // it would only fill the log
    }
    const Bindings bindings(fileHolding(text));
    require(within(bindings.screenDelayMs(), -500, 500));
    for (const Binding& binding : bindings.all()) {
        require(targetFromJson(parseJson(dumpJson(targetToJson(binding.target)))) == binding.target);
    }
}

void tryOsc(std::string_view packet) {
    const auto messages = accepted([&] { return readOscPacket(packet); });
    for (const OscMessage& message : messages.value_or(std::vector<OscMessage>())) {
        require(message.address.starts_with('/') && printable(message.address) == message.address);
        require(parseJson(dumpJson(message.arguments)) == message.arguments); // so it is finite, and UTF-8
    }
}

/// Each message follows a byte that gives its length, and the time since the last.
void tryMidi(std::string_view bytes) {
    MidiClock clock;
    Knob knob;
    double position = 0.5;
    double now = 0;
    while (!bytes.empty()) {
        const auto head = static_cast<std::uint8_t>(bytes.front());
        const std::string_view taken = bytes.substr(1, head % 4);
        bytes.remove_prefix(1 + taken.size());
        const std::vector<std::uint8_t> message(taken.begin(), taken.end());
        now += 0.01 * (head >> 2);
        clock.hear(message, now);
        const TempoReading tempo = clock.reading(now);
        require(std::isfinite(tempo.beats));
        require(!tempo.sure || within(tempo.bpm, TempoClock::minBpm, TempoClock::maxBpm));
        if (const auto signal = signalOfMidi(message)) {
            position = knob.turn(signal->value, position, 0.01).value_or(position);
            require(isControllerSignal(signal->name) && within(signal->value, 0, 1) &&
                    within(position, 0, 1));
        }
    }
}

/// It does not matter where the bytes are cut, and Ctrl-C works whatever came before it.
void tryTerminal(std::string_view bytes) {
    InputParser whole;
    InputParser piecemeal;
    std::vector<Report> reports;
    for (const char& byte : bytes) {
        std::ranges::move(piecemeal.feed({&byte, 1}), std::back_inserter(reports));
    }
    require(whole.feed(bytes) == reports);
    for (const Report& report : reports) {
        const auto* mouse = std::get_if<MouseReport>(&report);
        require(mouse == nullptr || (mouse->column >= 0 && mouse->row >= 0));
    }
    require(whole.feed("\3") == InputParser().feed("\3") && !whole.waiting());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    const std::string_view rest(reinterpret_cast<const char*>(data) + 1, size - 1);
    switch (data[0]) {
    case 'b': tryBindings(rest); break;
    case 'c': tryConfig(rest); break;
    case 'm': tryMidi(rest); break;
    case 'o': tryOsc(rest); break;
    case 'p': tryPlaylist(rest); break;
    case 'r': trySchedule(rest); break;
    case 's': tryScene(rest); break;
    case 't': tryTerminal(rest); break;
    default: break;
    }
    return 0;
}
