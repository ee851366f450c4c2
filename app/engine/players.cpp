#include "engine/players.hpp"

#include <algorithm>
#include <utility>

namespace glow {
namespace {

bool isKey(const Input& input) {
    return input.type == Input::Type::keyDown || input.type == Input::Type::keyUp;
}

} // namespace

Players::Players() { add(false, localPlayer); }

PlayerId Players::add(bool guest, std::optional<PlayerId> id, const std::string& name) {
    const PlayerId player = id ? *id : ++lastId_;
    players_[player] = {
        .guest = guest, .color = playerColor(player), .name = name.empty() ? playerName(player) : name};
    return player;
}

Input Players::from(PlayerId player, Input input) const {
    input.player = player;
    input.color = players_.at(player).color;
    input.guest = players_.at(player).guest;
    if (isPresence(input)) {
        input.name = players_.at(player).name;
    }
    return input;
}

std::vector<Input> Players::accept(Input input) {
    using enum Input::Type;
    if (!players_.contains(input.player)) {
        return {};
    }
    Player& player = players_.at(input.player);
    input = from(input.player, input);
    const auto held = std::ranges::find_if(player.held, [&](const Input& press) {
        return isKey(press) == isKey(input) && press.code == input.code && press.pointer == input.pointer;
    });
    const bool isHeld = held != player.held.end();
    if (input.type == pointerDown && isHeld) {
        input.type = pointerMove; // its release was lost
    }
    if (input.type == keyDown || input.type == pointerDown) {
        if (isHeld || player.held.size() == maxHeld) {
            return {};
        }
        player.held.push_back(input);
    } else if (input.type == keyUp || input.type == pointerUp || input.type == pointerMove) {
        if (!isHeld) {
            return {};
        }
        input.secondary = held->secondary;
        held->x = input.x;
        held->y = input.y;
        if (input.type != pointerMove) {
            player.held.erase(held);
        }
    } else if (input.type == tilt) {
        player.tilt = {input};
    } else if (input.type == stick && (input.x != 0 || input.y != 0)) {
        player.sticks[input.pointer] = input;
    } else if (input.type == stick && player.sticks.erase(input.pointer) == 0) {
        return {};
    }
    std::vector<Input> inputs;
    if (!player.joined) {
        player.joined = true;
        inputs.push_back(from(input.player, {join}));
    }
    if (input.type != join) {
        inputs.push_back(input);
    }
    return inputs;
}

std::vector<Input> Players::releaseAll(PlayerId player) {
    if (!has(player)) {
        return {};
    }
    std::vector<Input> releases = std::exchange(players_.at(player).held, {});
    for (Input& input : releases) {
        input.type = isKey(input) ? Input::Type::keyUp : Input::Type::pointerUp;
    }
    for (const auto& pushed : std::exchange(players_.at(player).sticks, {})) {
        releases.push_back(from(player, {.type = Input::Type::stick, .pointer = pushed.first}));
    }
    return releases;
}

std::vector<Input> Players::remove(PlayerId player) {
    std::vector<Input> inputs = releaseAll(player);
    if (players_.contains(player) && players_.at(player).joined) {
        inputs.push_back(from(player, {Input::Type::leave}));
    }
    players_.erase(player);
    return inputs;
}

std::vector<Input> Players::setAway(PlayerId player, bool away) {
    std::vector<Input> inputs = releaseAll(player);
    if (has(player) && players_.at(player).joined && std::exchange(players_.at(player).away, away) != away) {
        inputs.push_back(from(player, {away ? Input::Type::away : Input::Type::back}));
    }
    return inputs;
}

std::vector<Input> Players::rename(PlayerId player, const std::string& name) {
    if (!has(player)) {
        return {};
    }
    players_.at(player).name = name;
    return {from(player, {Input::Type::rename})};
}

std::vector<Input> Players::currentInput() const {
    std::vector<Input> inputs;
    for (const auto& [id, player] : players_) {
        if (player.joined) {
            inputs.push_back(from(id, {Input::Type::join}));
            inputs.insert(inputs.end(), player.held.begin(), player.held.end());
            inputs.insert(inputs.end(), player.tilt.begin(), player.tilt.end());
            for (const auto& pushed : player.sticks) {
                inputs.push_back(pushed.second);
            }
            if (player.away) {
                inputs.push_back(from(id, {Input::Type::away}));
            }
        }
    }
    return inputs;
}

} // namespace glow
