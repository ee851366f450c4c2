#include "cli/backstage.hpp"
#include "control/audio_commands.hpp"
#include "desktop/audio/pulse_capture.hpp"

namespace glow {

Subscription liveSound(Backstage& backstage) {
    const Workshop& workshop = backstage.workshop;
    const Settings& settings = workshop.settings;
    // Someone is there to read why it did not start. A saver or a kiosk goes on without the file.
    if (const auto file =
            settings.mode == Mode::run ? soundFileOf(settings.audio, workshop.media) : std::nullopt) {
        const SoundFile playable(file->path);
    }
    std::optional<StoredFile> memory;
    if (settings.mode == Mode::kiosk) {
        memory.emplace(workshop.folders.state / "audio-kiosk.json", 1);
    }
    const auto audio =
        std::make_shared<AudioCommands>(backstage.table, backstage.theatre, makePulseCapture(), memory);
    audio->configure(settings.audio);
    return backstage.reconfigured.add([audio, &settings](const Settings& before) {
        if (settings.audio != before.audio) {
            audio->configure(settings.audio);
        }
    });
}

} // namespace glow
