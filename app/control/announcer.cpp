#include "control/announcer.hpp"

namespace glow {
namespace {

constexpr std::chrono::milliseconds announcementGap{20};

} // namespace

Announcer::Announcer(CommandTable& table, const Theatre& theatre)
    : table_(table),
      theatre_(theatre), sources_{theatre.show.changed.add([this] { raise("state.changed"); }),
                                  theatre.catalog.changed.add([this] { raise("effects.changed"); }),
                                  table.events.add([this](const std::string& name) { raise(name); })} {
    quiet_.setSingleShot(true);
    quiet_.callOnTimeout([this] { flush(); });
}

void Announcer::call(const std::string& method, const Json& params, Answer answer) {
    table_.dispatch(session_, method, params, answer);
}

void Announcer::raise(const std::string& notification) {
    raised_.insert(notification);
    if (!quiet_.isActive()) {
        quiet_.start(0);
    }
}

void Announcer::flush() {
    if (!raised_.empty()) {
        quiet_.start(announcementGap);
    }
    for (const std::string& name : std::exchange(raised_, {})) {
        notifications.notify(name, name == "state.changed" ? theatre_.state() : Json::object());
    }
}

} // namespace glow
