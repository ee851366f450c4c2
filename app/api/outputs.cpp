#include "api/outputs.hpp"

#include "base/text.hpp"
#include "playback/scene_resolver.hpp"

namespace glow {
namespace {

/// Long enough for two outputs that play one playlist to have both moved on.
constexpr std::chrono::milliseconds comparingDelay{300};

/// Equal for outputs that show the same thing in the same shape.
Json pictureKey(const Output& output) {
    const Size size = output.format().pixels;
    return {layersToJson(specsOf(output.scene.selections())), output.paused(),
            std::lround(50.0 * size.width / size.height)};
}

} // namespace

Argument outputArgument() {
    return Argument::text("output", "An output's name; the session's own by default.").optional();
}

Outputs::Outputs(CommandTable& table) : table_(table) {
    comparing_.setSingleShot(true);
    comparing_.callOnTimeout([this] { shareEqualPictures(); });
    expiring_.callOnTimeout([this] { removeExpired(std::chrono::steady_clock::now()); });
    subscriptions_.push_back(table.events.add([this](const std::string& event) {
        if (event == "playlists.changed" && all_.size() > 1) { // the output that was asked knows already
            for (ServedOutput* served : all_) {
                served->playback.playlists.changed.notify();
            }
        }
    }));
}

Outputs::~Outputs() {
    for (ServedOutput* served : all_) {
        served->output.follow(nullptr);
        served->output.setSignalSource(nullptr);
    }
}

void Outputs::add(ServedOutput& served) {
    if (all_.empty()) {
        for (std::size_t row = 0; row < served.rows.commands().size(); ++row) {
            Command command = served.rows.commands()[row];
            command.arguments.push_back(outputArgument());
            command.handler = [this, row](const Call& call) { passOn(row, call); };
            table_.add(std::move(command));
        }
    }
    all_.push_back(&served);
    served.output.setSignalSource(&signals.addListener());
    subscriptions_.push_back(served.output.changed.add([this] {
        if (all_.size() > 1 && !comparing_.isActive()) {
            comparing_.start(comparingDelay);
        }
    }));
    added.notify(served);
}

ServedOutput* Outputs::find(const std::string& name) const {
    const auto found = std::ranges::find_if(
        all_, [&](const ServedOutput* each) { return each->inUse && each->name == name; });
    return found == all_.end() ? nullptr : *found;
}

ServedOutput& Outputs::of(const Session& session) const {
    ServedOutput* named = find(session.output);
    return named != nullptr ? *named : first();
}

ServedOutput& Outputs::sourceOf(ServedOutput& served) const {
    const auto leader = std::ranges::find(all_, served.output.leader(),
                                          [](const ServedOutput* each) { return &each->output; });
    return leader == all_.end() ? served : **leader;
}

ServedOutput& Outputs::of(const Call& call) const {
    ServedOutput* target = call.has("output") ? find(call.text("output")) : &of(*call.session);
    if (target == nullptr) {
        std::vector<std::string> names;
        for (const ServedOutput* each : all_) {
            if (each->inUse) {
                names.push_back(each->name);
            }
        }
        throw Failure::invalid(unknownName("output", call.text("output"), names));
    }
    return *target;
}

void Outputs::passOn(std::size_t row, const Call& call) const {
    ServedOutput* target = &of(call);
    const std::string& method = target->rows.commands()[row].name;
    if (method.starts_with("input.")) {
        target = &sourceOf(*target);
        seat(*call.session, target->output.scene);
    } else if (method.starts_with("preview.")) { // a socket has one preview
        for (ServedOutput* other : all_) {
            if (other != target) {
                other->pictures.previews.stop(call.session);
            }
        }
    }
    if (call.has("output")) {
        Call plain = call;
        plain.arguments.erase("output");
        target->rows.commands()[row].handler(plain);
    } else {
        target->rows.commands()[row].handler(call);
    }
}

void Outputs::seat(const Session& session, Scene& scene) const {
    if (!scene.players().has(session.player)) {
        scene.addPlayer(session.role == Role::guest, session.player, roster.nameOf(session.player));
    }
}

void Outputs::removePlayer(PlayerId player, const ServedOutput* except) const {
    for (ServedOutput* served : all_) {
        if (served != except && served->output.scene.players().has(player)) {
            served->output.scene.removePlayer(player);
        }
    }
}

Scene& Outputs::moveToOwnOutput(const Session& session) const {
    ServedOutput& own = sourceOf(of(session));
    removePlayer(session.player, &own);
    seat(session, own.output.scene);
    return own.output.scene;
}

void Outputs::join(const SessionPtr& session) {
    players_.insert(session);
    roster.arrive(session->player);
    moveToOwnOutput(*session).setAway(session->player, false);
}

void Outputs::removeAway() { removeExpired(std::chrono::steady_clock::now() + 2 * Roster::awayTime); }

void Outputs::removeExpired(Clock::Time now) {
    for (const PlayerId player : roster.takeExpired(now)) {
        removePlayer(player);
    }
    if (!roster.anyoneAway()) {
        expiring_.stop();
    }
}

void Outputs::rename(PlayerId player, const std::string& name, bool byOwner) {
    roster.rename(player, name, byOwner);
    for (ServedOutput* served : all_) {
        served->output.scene.renamePlayer(player, roster.nameOf(player));
    }
}

void Outputs::release(const Session& session) const {
    for (ServedOutput* served : all_) {
        if (served->output.scene.players().has(session.player)) {
            served->output.scene.release(session.player);
        }
    }
}

void Outputs::leave(const SessionPtr& session, bool mayReturn) {
    players_.erase(session);
    roster.depart(session->player,
                  mayReturn ? std::optional(std::chrono::steady_clock::now()) : std::nullopt);
    if (!mayReturn) {
        removePlayer(session->player);
    } else if (!expiring_.isActive()) {
        expiring_.start(std::chrono::seconds(1));
    }
    for (ServedOutput* served : all_) {
        served->output.scene.setAway(session->player, true);
        served->pictures.previews.stop(session);
    }
}

/// The largest of those that are equal draws for the rest. Each keeps its own brightness and flash limit.
void Outputs::shareEqualPictures() {
    if (std::ranges::any_of(all_, [](const ServedOutput* each) { return each->output.scene.selecting(); })) {
        comparing_.start(comparingDelay);
        return;
    }
    std::vector<ServedOutput*> bySize = all_;
    std::ranges::stable_sort(bySize, std::greater(),
                             [](const ServedOutput* each) { return each->output.format().pixels.area(); });
    std::map<Json, Output*> leaders;
    std::vector<std::pair<Output*, Output*>> moves;
    for (ServedOutput* served : bySize) {
        Output& output = served->output;
        const bool shows = served->inUse && output.mainSlot().effect();
        Output* leader = shows ? leaders.try_emplace(pictureKey(output), &output).first->second : &output;
        if (Output* wanted = leader == &output ? nullptr : leader; wanted != output.leader()) {
            output.follow(nullptr); // first, so that no two follow each other
            moves.emplace_back(&output, wanted);
        }
    }
    for (const auto& [output, leader] : moves) {
        output->follow(leader);
    }
    if (moves.empty()) {
        return;
    }
    for (const SessionPtr& session : std::set<SessionPtr>(players_)) {
        moveToOwnOutput(*session);
    }
}

} // namespace glow
