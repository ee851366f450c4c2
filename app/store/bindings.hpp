// What each knob, pad and OSC address does, and the settings that go with them.
#pragma once

#include "store/shared_file.hpp"

namespace glow {

/// Something on the page that a controller can change.
struct ControlTarget {
    static constexpr std::array<const char*, 12> actions{"param",    "opacity",  "brightness", "effect",
                                                         "preset",   "scene",    "playlist",   "next",
                                                         "previous", "surprise", "tap",        "downbeat"};

    std::string action;
    std::string effect; ///< of a parameter, a preset or an effect
    std::string name;   ///< of a parameter, a preset, a scene or a playlist
    std::string layer;  ///< for an opacity; for a parameter, none is every layer that has the effect
    std::string output;

    bool operator==(const ControlTarget&) const = default;
};

/// Throws if its action lacks a field that it needs.
ControlTarget targetFromJson(const Json& json);
Json targetToJson(const ControlTarget& target);

struct Binding {
    std::string signal;
    ControlTarget target;
    std::string kind; ///< see Knob
};

/// Changes hold at once, even if the file cannot be saved.
class Bindings {
public:
    static constexpr std::size_t maxCount = 1000;

    explicit Bindings(const Path& file);

    const std::vector<Binding>& all() const { return bindings_; }
    bool midiIsOn() const { return midi_; }
    double screenDelayMs() const { return screenDelayMs_; }

    /// In place of the target's earlier one. One knob can serve several effects' parameters, since they
    /// seldom show together, but it does nothing else besides.
    void bind(const Binding& binding);
    void unbind(const ControlTarget& target);
    void setMidi(bool on);
    void setScreenDelayMs(double delay);

    SharedFile& file() { return file_; }

private:
    std::vector<Binding> bindings_;
    bool midi_ = false;
    double screenDelayMs_ = 0;
    SharedFile file_;
};

} // namespace glow
