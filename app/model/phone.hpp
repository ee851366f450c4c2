// What an effect shows on a player's phone. The SDK's players.h says what each field means.
#pragma once

#include "model/input.hpp"

#include <idleglow/players.h>

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace glow {

constexpr PlayerId allPlayers = 0xFFFFFFFF;
constexpr std::array<const char*, 4> padControlNames{"button", "stick", "touch", "tilt"};

struct PadControl {
    std::uint32_t kind = 0; ///< an index of padControlNames
    std::string code;
    std::string label;
    std::uint32_t color = 0;
    std::array<float, 4> box{}; ///< x, y, width and height

    auto fields() { return std::tie(kind, code, label, color, box); }
    bool operator==(const PadControl&) const = default;
};

struct Phone {
    static constexpr std::size_t maxControls = IG_MAX_CONTROLS;

    PlayerId player = allPlayers;
    std::string status;
    std::optional<double> score;
    std::vector<PadControl> pad;
    std::uint32_t buzzes = 0; ///< how many there have been
    double buzzSeconds = 0;   ///< of the last

    auto fields() { return std::tie(player, status, score, pad, buzzes, buzzSeconds); }
    bool operator==(const Phone&) const = default;
};

/// With printable text, and all within the SDK's limits.
Phone withinLimits(Phone phone);
/// The player's own, with everyone's where it has nothing.
Phone phoneFor(const std::map<PlayerId, Phone>& phones, PlayerId player);

} // namespace glow
