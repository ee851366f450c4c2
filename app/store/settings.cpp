#include "store/settings.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "store/folders.hpp"
#include "store/setting_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace glow {
namespace {

/// The config may say `false` for "off".
bool isOff(const std::string& value) { return value == "off" || value == "false"; }

std::uint64_t seedOf(const std::string& value) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), seed);
    if (error != std::errc() || end != value.data() + value.size()) {
        throw takes("a whole number from 0 to 2^64 - 1", value);
    }
    return seed;
}

Size sizeFrom(const std::string& value) {
    const auto parts = splitAt(lowerCase(value), 'x');
    const auto side = [&](std::size_t index) {
        const double number = parts.size() == 2 ? parseNumber(parts[index]).value_or(0) : 0;
        return number > 0 && number < 1e6 && number == std::floor(number) ? static_cast<int>(number) : 0;
    };
    if (!isFrameSize(FrameKind::pixels, {side(0), side(1)})) {
        throw takes("WIDTHxHEIGHT such as 1280x720, each from 1 to 16384, and 8192x8192 pixels at most",
                    value);
    }
    return {side(0), side(1)};
}

Address addressOf(const std::string& value) {
    const std::size_t colon = value.rfind(':');
    const auto port = colon == std::string::npos ? std::nullopt : parseNumber(value.substr(colon + 1));
    if (!port || *port < 0 || *port > 65535 || *port != std::floor(*port) || colon == 0) {
        throw takes("ADDRESS:PORT such as 127.0.0.1:7469, with a port up to 65535", value);
    }
    const std::string host = value.substr(0, colon);
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    return {bracketed             ? host.substr(1, host.size() - 2)
            : host == "localhost" ? "127.0.0.1"
                                  : host,
            static_cast<int>(*port)};
}

std::string publicUrlOf(const std::string& value) {
    const bool web = value.starts_with("http://") || value.starts_with("https://");
    if (!web || value.ends_with("//") || value.find_first_of(" #?@") != std::string::npos ||
        printable(value) != value) {
        throw takes("a URL such as https://glow.example.org", value);
    }
    return value.ends_with('/') ? value : value + "/";
}

ScheduleRule ruleOf(const std::string& value) {
    try {
        return ruleFromJson(value.starts_with('{') ? parseJson(value) : Json(value));
    } catch (const Failure& failure) {
        throw failure.within("has a wrong rule");
    }
}

std::vector<SettingKey> makeSettingKeys() {
    using enum SettingKey::Scope;
    using S = Settings&;
    using V = const std::string&;
    using B = const Path&;
    return {
        {"effect", "EFFECT", look, "An effect's id, or the path of a plugin, a shader or a model",
         [](S s, V v, B base) {
             s.content.effect = v;
             s.content.base = base;
         }},
        {"preset", "NAME", look, "Start from this preset", [](S s, V v, B) { s.content.preset = v; }},
        {"scene", "NAME|FILE", look, "Show this scene: a saved one, a built-in one, or a .json file",
         [](S s, V v, B base) {
             s.content.scene = v;
             s.content.base = base;
         }},
        {"set", "ID=VALUE", look, "Set a parameter; `idleglow describe EFFECT` lists them",
         [](S s, V v, B base) {
             s.content.set.push_back({v, base});
         },
         true},
        {"follow", "ID=SIGNAL", look, "Move a parameter with a signal, as speed=bass,0.5",
         [](S s, V v, B base) {
             s.content.follow.push_back({v, base});
         },
         true},
        {"playlist", "NAME", look, "Play this playlist", [](S s, V v, B) { s.content.playlist = v; }},
        {"audio", "SOURCE", look, "Listen to system, mic, a device by its name, or a sound file",
         [](S s, V v, B base) {
             s.audio = {v, base};
         }},
        {"seed", "N", look, "Seed the effect's random numbers", [](S s, V v, B) { s.seed = seedOf(v); }},
        {"fps", "N", look, "Frames a second: in a live show, a cap",
         [](S s, V v, B) { s.fps = numberIn(v, 0.01, 1000); }},
        {"size", "WxH", look, "The picture's size", [](S s, V v, B) { s.size = sizeFrom(v); }},
        {"plugin-dir", "DIR", plugins, "Also look for plugins here",
         [](S s, V v, B base) { s.pluginDirs.push_back(resolvePath(v, base)); }, true},
        {"memory-mb", "N", plugins, "End an effect that uses more memory than this (2048)",
         [](S s, V v, B) { s.memoryMb = wholeIn(v, 64, 1 << 20); }},
        {"fade", "SECONDS", live, "How long effects cross-fade (0.6)",
         [](S s, V v, B) { s.fade = secondsIn(v, 0, 60); }},
        {"midi", "", live, "Listen to MIDI controllers and MIDI clock",
         [](S s, V v, B) { s.midi = switchOf(v); }},
        {"osc", "ADDR:PORT", live,
         "Listen for OSC here. It has no password: anyone who can reach it can change the look",
         [](S s, V v, B) { s.osc = v == "off" ? std::nullopt : std::optional(addressOf(v)); }},
        {"screen-delay", "MS", live, "How late the screen is, so that the picture is drawn ahead of the beat",
         [](S s, V v, B) { s.screenDelayMs = numberIn(v, -500, 500); }},
        {"brightness", "0..1", live, "Dim the picture",
         [](S s, V v, B) { s.brightness = numberIn(v, 0, 1); }},
        {"flash-limit", "auto|on|off", live,
         "Hold effects to three flashes a second; auto is on in full screen",
         [](S s, V v, B) {
             const int choice = indexIn(v, {"auto", "on", "off", "true", "false"});
             s.flashLimit = choice == 0 ? std::nullopt : std::optional(choice % 2 == 1);
         }},
        {"schedule", "RULE", live, R"(What to do at set times, as "mon-fri 22:00-07:00 off")",
         [](S s, V v, B) { s.schedule.push_back(ruleOf(v)); }, true},
        {"battery-fps", "N|off", live, "The most frames a second on battery (24)",
         [](S s, V v, B) {
             s.power.batteryFps = isOff(v) ? std::nullopt : std::optional(numberIn(v, 0.01, 1000));
         }},
        {"cpu-budget", "SHARE|off", live,
         "The most of one core to use (0.25 for a saver or a wallpaper, and otherwise off)",
         [](S s, V v, B) { s.cpuBudget = isOff(v) ? std::nullopt : std::optional(numberIn(v, 0.02, 256)); }},
        {"power-off-command", "COMMAND", live, "A shell command that powers the display down for off hours",
         [](S s, V v, B) { s.power.offCommand = v; }},
        {"power-on-command", "COMMAND", live, "One that wakes it again",
         [](S s, V v, B) { s.power.onCommand = v; }},
        {"after", "TIME", idle, "How long the user is away before the saver starts (5m)",
         [](S s, V v, B) { s.idleSeconds = secondsIn(v, 1, 86'400); }},
        {"lock-after", "TIME|off", lock,
         "How long the saver shows before it hands over to the desktop's locker (off)",
         [](S s, V v, B) {
             s.lockSeconds = isOff(v) ? std::nullopt : std::optional(secondsIn(v, 0, 86'400));
         }},
        {"lock-command", "COMMAND", lock, "A shell command that locks the screen (loginctl lock-session)",
         [](S s, V v, B) { s.lockCommand = v; }},
        {"kiosk", "", window,
         "Fill the screen, ignore the keys that would leave it, and read [kiosk] in the config",
         [](S s, V v, B) {
             s.mode = isSaverOrWallpaper(s.mode) ? s.mode : switchOf(v) ? Mode::kiosk : Mode::run;
         }},
        {"fullscreen", "", window, "Fill the screen", [](S s, V v, B) { s.fullscreen = switchOf(v); }},
        {"headless", "", window, "No window: only the remote sees the show",
         [](S s, V v, B) { s.headless = switchOf(v); }},
        {"screen", "NAME", window, "Open on this screen", [](S s, V v, B) { s.screen = v; }},
        {"screens", "one|mirror|span", screen,
         "In full screen: use one screen, show the same on all, or span them",
         [](S s, V v, B) {
             s.screens = static_cast<ScreenUse>(indexIn(v, {"one", "mirror", "span"}));
         }},
        {"fit", "whole|fill", screen,
         "On a mirrored screen of another shape: show the whole picture, or crop it to fill",
         [](S s, V v, B) {
             s.fills = indexIn(v, {"whole", "fill"}) == 1;
         }},
        {"bezel", "PIXELS", screen, "The gap between spanned screens, which the picture runs on behind",
         [](S s, V v, B) { s.bezel = wholeIn(v, 0, 2000); }},
        {"rotate", "0|90|180|270", screen,
         "Turn the picture clockwise, for a screen that is mounted on its side",
         [](S s, V v, B) {
             s.rotation = 90 * indexIn(v, {"0", "90", "180", "270"});
         }},
        {"surface", "auto|gl|raster", screen,
         "How the window draws; auto takes raster where OpenGL is software",
         [](S s, V v, B) {
             s.surface = static_cast<SurfaceChoice>(indexIn(v, {"auto", "gl", "raster"}));
         }},
        {"no-remote", "", live, "Do not listen at all", [](S s, V v, B) { s.remote.enabled = !switchOf(v); }},
        {"listen", "ADDR:PORT", live, "Where the remote listens (127.0.0.1:7469); port 0 takes a free one",
         [](S s, V v, B) { s.remote.listen = addressOf(v); }},
        {"lan", "", live, "Open the remote to the local network, and show a code to pair a phone",
         [](S s, V v, B) { s.remote.lan = switchOf(v); }},
        {"tls", "", live,
         "Make guests use HTTPS, as owners on other machines do; --tls=false lets owners use plain HTTP",
         [](S s, V v, B) { s.remote.tls = switchOf(v); }},
        {"tls-cert", "FILE", live, "A PEM certificate chain; implies --tls",
         [](S s, V v, B base) { s.remote.tlsCert = resolvePath(v, base); }},
        {"tls-key", "FILE", live, "Its PEM private key",
         [](S s, V v, B base) { s.remote.tlsKey = resolvePath(v, base); }},
        {"public-url", "URL", live, "The address to put in links, such as a reverse proxy's",
         [](S s, V v, B) { s.remote.publicUrl = publicUrlOf(v); }},
        {"allow-host", "NAME", live, "Also answer to this host name",
         [](S s, V v, B) { s.remote.allowedHosts.push_back(lowerCase(v)); }, true},
        {"guest-code", "CORNER", live,
         "Show the guests' QR code: top-left, top-right, bottom-left, bottom-right or off",
         [](S s, V v, B) {
             const int corner =
                 indexIn(v, {cornerNames[0], cornerNames[1], cornerNames[2], cornerNames[3], "off"});
             s.remote.guestCorner = v == "off" ? std::nullopt : std::optional(static_cast<Corner>(corner));
         }},
        {"guest-code-size", "0.1..0.8", live,
         "The size of that code, as a share of the screen's shorter side (0.2)",
         [](S s, V v, B) { s.remote.guestCodeSize = numberIn(v, Invitation::minSize, Invitation::maxSize); }},
        {"guests-may", "select|params|names", live,
         "Let guests also choose effects, change parameters, or type their names",
         [](S s, V v, B) {
             s.remote.guestRights.emplace_back(
                 guestRightNames.at(indexIn(v, {guestRightNames.begin(), guestRightNames.end()})));
         },
         true},
        {"guest-idle", "SECONDS", live,
         "When every place is taken, a guest who has done nothing for this long gives up theirs (120)",
         [](S s, V v, B) { s.remote.guestIdleSeconds = static_cast<int>(secondsIn(v, 1, 86'400)); }},
    };
}

} // namespace

void checkOutputName(const std::string& name) {
    constexpr std::size_t maxBytes = 40;
    if (trimmed(name).empty() || name.size() > maxBytes || printable(name) != name) {
        throw Failure::invalid("an output's name is text of 1 to 40 bytes, not " + inQuotes(name));
    }
}

const std::vector<SettingKey>& settingKeys() {
    static const std::vector<SettingKey> keys = makeSettingKeys();
    return keys;
}

void applyAssignments(Settings& settings, const std::vector<Assignment>& assignments, const Path& base) {
    for (const auto& [key, value] : assignments) {
        try {
            std::ranges::find(settingKeys(), key, &SettingKey::name)->apply(settings, value, base);
        } catch (const Failure& failure) {
            throw Failure::invalid("--" + key + " " + failure.what());
        }
    }
}

} // namespace glow
