#include "runner/player_services.hpp"

#include "base/text.hpp"
#include "runner/host_services.hpp"

namespace glow {
namespace {

constexpr std::size_t phoneBytesInReply = 48 * 1024;

PlayerServices& playersOf(const ig_host* host) { return HostServices::of(host).players; }

std::vector<PadControl> padFrom(const ig_control* controls, std::uint32_t count) {
    std::vector<PadControl> pad;
    for (const ig_control* each = controls;
         each != nullptr && pad.size() < std::min<std::size_t>(count, Phone::maxControls);
         each = reinterpret_cast<const ig_control*>(reinterpret_cast<const char*>(each) + controls->size)) {
        pad.push_back({.kind = each->kind,
                       .code = orEmpty(each->code),
                       .label = orEmpty(each->label),
                       .color = each->color,
                       .box = {each->x, each->y, each->width, each->height}});
    }
    return pad;
}

} // namespace

void PlayerServices::change(PlayerId player, const auto& edit) {
    if (player != allPlayers && !names_.contains(player)) {
        return;
    }
    Phone& phone = phones_[player];
    Phone edited = phone;
    edit(edited);
    edited = withinLimits(std::move(edited));
    if (edited != phone) {
        phone = std::move(edited);
        phone.player = player;
        changed_.insert(player);
    }
}

const ig_players PlayerServices::playersTable{
    .size = sizeof(ig_players),
    .name =
        [](const ig_host* host, std::uint32_t player) {
            const auto& names = playersOf(host).names_;
            return names.contains(player) ? names.at(player).c_str() : "";
        },
    .set_status =
        [](const ig_host* host, std::uint32_t player, const char* status) {
            playersOf(host).change(player, [&](Phone& phone) { phone.status = orEmpty(status); });
        },
    .set_score =
        [](const ig_host* host, std::uint32_t player, double score) {
            playersOf(host).change(player, [&](Phone& phone) { phone.score = score; });
        },
    .buzz =
        [](const ig_host* host, std::uint32_t player, double seconds) {
            playersOf(host).change(player, [&](Phone& phone) {
                ++phone.buzzes;
                phone.buzzSeconds = seconds;
            });
        },
    .set_pad =
        [](const ig_host* host, std::uint32_t player, const ig_control* controls, std::uint32_t count) {
            playersOf(host).change(player, [&](Phone& phone) { phone.pad = padFrom(controls, count); });
        }};

const ig_store PlayerServices::storeTable{
    .size = sizeof(ig_store),
    .load = [](const ig_host* host) { return playersOf(host).stored_.c_str(); },
    .save =
        [](const ig_host* host, const char* text) {
            const std::string given = orEmpty(text);
            const bool fits = given.size() <= IG_MAX_STORE_BYTES && isUtf8(given);
            if (PlayerServices& self = playersOf(host); fits && given != self.stored_) {
                self.stored_ = given;
                self.unsaved_ = true;
            }
            return fits;
        }};

void PlayerServices::forget(PlayerId player) {
    names_.erase(player);
    phones_.erase(player);
    changed_.erase(player);
}

std::vector<Phone> PlayerServices::takePhones() {
    std::vector<Phone> taken;
    for (std::size_t bytes = 0; !changed_.empty() && bytes < phoneBytesInReply;) {
        const auto next = changed_.upper_bound(sentLast_);
        sentLast_ = changed_.extract(next == changed_.end() ? changed_.begin() : next).value();
        const Phone& phone = taken.emplace_back(phones_.at(sentLast_));
        bytes += sizeof phone + phone.status.size() + phone.pad.size() * sizeof(PadControl);
    }
    return taken;
}

} // namespace glow
