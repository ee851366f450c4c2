// Players' names and phones, and the effect's store.
#pragma once

#include "host.hpp"

namespace idleglow {

/// See ig_control.
struct Control {
    enum class Type : std::uint32_t {
        button = IG_CONTROL_BUTTON,
        stick = IG_CONTROL_STICK,
        touch = IG_CONTROL_TOUCH,
        tilt = IG_CONTROL_TILT
    };

    Type type = Type::button;
    std::array<float, 4> box{0, 0, 1, 1}; ///< x, y, width and height
    const char* label = "";
    const char* code = "";
    Color color = 0;
};

/// See ig_players. It is cheap to copy. On an older host, players have numbers for names, and phones show
/// nothing.
class Phones {
public:
    static constexpr std::uint32_t everyone = IG_PLAYER_ALL;

    explicit Phones(Host host)
        : host_(&host.raw()), table_(static_cast<const ig_players*>(host.extension(IG_EXT_PLAYERS))) {}

    std::string name(std::uint32_t player) const {
        return table_ != nullptr ? table_->name(host_, player) : "Player " + std::to_string(player);
    }
    void setStatus(std::uint32_t player, const std::string& status) const {
        call(&ig_players::set_status, player, status.c_str());
    }
    void setScore(std::uint32_t player, double score) const { call(&ig_players::set_score, player, score); }
    void buzz(std::uint32_t player, double seconds = 0.15) const { call(&ig_players::buzz, player, seconds); }
    void setPad(std::uint32_t player, const std::vector<Control>& controls) const {
        std::vector<ig_control> raw;
        raw.reserve(controls.size());
        for (const auto& [type, box, label, code, color] : controls) {
            raw.push_back({sizeof(ig_control), static_cast<std::uint32_t>(type), code, label, color, box[0],
                           box[1], box[2], box[3]});
        }
        call(&ig_players::set_pad, player, raw.data(), static_cast<std::uint32_t>(raw.size()));
    }

private:
    template <class Function, class... Arguments>
    void call(Function ig_players::*function, Arguments... arguments) const {
        if (table_ != nullptr) {
            (table_->*function)(host_, arguments...);
        }
    }

    const ig_host* host_;
    const ig_players* table_;
};

/// See ig_store. It is cheap to copy. On an older host it is always empty.
class Store {
public:
    explicit Store(Host host)
        : host_(&host.raw()), table_(static_cast<const ig_store*>(host.extension(IG_EXT_STORE))) {}

    std::string load() const { return table_ != nullptr ? table_->load(host_) : ""; }
    bool save(const std::string& text) const {
        return table_ != nullptr && table_->save(host_, text.c_str());
    }

private:
    const ig_host* host_;
    const ig_store* table_;
};

} // namespace idleglow
