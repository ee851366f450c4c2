// Five controls with plain payloads, and the discovery messages that make them a device in Home Assistant.
#pragma once

#include "api/app_context.hpp"

#include <map>

namespace glow {

/// Payloads by topic, or by the end of one.
using Retained = std::map<std::string, std::string>;

/// The JSON-RPC notification that sets power, brightness, effect, preset or scene. Throws what the control
/// accepts.
std::string requestToSet(const std::string& control, const std::string& payload);

/// By the control's name. The preset is the one whose values and follows are showing.
Retained controlValues(const AppContext& app);

/// By topic.
Retained discoveryMessages(const AppContext& app, const MqttSettings& settings);

} // namespace glow
