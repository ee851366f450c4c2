// Four controls with plain payloads, and the discovery messages that make them a device in Home Assistant.
#pragma once

#include "control/theatre.hpp"

#include <map>

namespace glow {

/// Payloads by topic, or by the end of one.
using Retained = std::map<std::string, std::string>;

/// The JSON-RPC notification that sets power, brightness, effect or preset. Throws what the control accepts.
std::string requestToSet(const std::string& control, const std::string& payload);

/// Knows the presets, which takes reading their folder.
class HomeControls {
public:
    explicit HomeControls(const Theatre& theatre) : theatre_(theatre) {}

    /// The effects or the presets have changed.
    void forget() { knownFor_.reset(); }
    /// Finds out whether the presets' files have, which nothing announces.
    void lookAgain();

    /// By the control's name. The preset is the one whose values and follows are showing.
    Retained values();
    /// By topic.
    Retained discovery(const MqttSettings& settings);

private:
    struct Choice {
        std::string option;
        std::optional<std::pair<Values, Follows>> look; ///< only of the effect that is showing
    };

    const std::vector<Choice>& presets();

    const Theatre& theatre_;
    std::optional<EffectPtr> knownFor_;
    std::string stamps_; ///< of the files, when they were read
    std::vector<Choice> presets_;
};

} // namespace glow
