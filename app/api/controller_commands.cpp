#include "api/controller_commands.hpp"

#include "base/text.hpp"

namespace glow {
namespace {

constexpr std::chrono::seconds learningTime{60};
constexpr std::chrono::seconds portPoll{1};
constexpr std::size_t mostListedSignals = 32;

Knob::Kind firstKindOf(const std::string& signal) {
    const auto has = [&](const char* part) { return signal.find(part) != std::string::npos; };
    return signal.starts_with("osc.")          ? Knob::Kind::direct
           : has(".cc.")                       ? Knob::Kind::unknown
           : has(".note.") || has(".program.") ? Knob::Kind::pad
                                               : Knob::Kind::direct;
}

const char* nameOfKind(Knob::Kind kind) { return Knob::kindNames.at(static_cast<std::size_t>(kind)); }

std::vector<Argument> targetArguments() {
    return {
        Argument::choice("action", "What the controller does.",
                         {ControlTarget::actions.begin(), ControlTarget::actions.end()}),
        Argument::text("effect", "For `param`, `preset` and `effect`.").optional(),
        Argument::text("name", "A parameter's id, or the name of a preset, a scene or a playlist.")
            .optional(),
        Argument::text("layer", "For `opacity`. For `param`, it leaves other layers of that effect alone.")
            .optional(),
        Argument::text("output", "The first by default.").optional()};
}

} // namespace

ControllerCommands::ControllerCommands(CommandTable& table, ControllerActions& actions, SignalBus& signals,
                                       Bindings& bindings, std::function<double()> now)
    : table_(table), actions_(actions), signals_(signals), bindings_(bindings), now_(std::move(now)),
      received_(
          signals.received.add([this](const std::string& signal, double value) { receive(signal, value); })) {
    learningEnds_.setSingleShot(true);
    learningEnds_.callOnTimeout([this] {
        learning_.reset();
        announce();
    });
    polling_.callOnTimeout([this] { updateMidi(); });
    addRows();
}

void ControllerCommands::configure(bool midi, const std::string& osc) {
    midiByConfig_ = midi;
    osc_ = osc;
    updateMidi();
}

void ControllerCommands::updateMidi() {
    bindings_.file().refresh();
    bindings_.file().retry();
    if (!midiByConfig_ && !bindings_.midiIsOn()) {
        midi_.reset();
        polling_.stop();
    } else if (!midi_) {
        midi_.emplace([this](std::span<const std::uint8_t> bytes) {
            mailbox_.post([this, message = std::vector(bytes.begin(), bytes.end()), time = now_()] {
                signals_.hearMidi(message, time);
            });
        });
        polling_.start(portPoll);
    }
    if (midi_) {
        midi_->refresh();
    }
    announce();
}

void ControllerCommands::receive(const std::string& signal, double value) {
    if (heard_.size() < mostListedSignals && firstKindOf(signal) != Knob::Kind::pad &&
        std::ranges::count(heard_, signal) == 0) {
        heard_.push_back(signal);
        announce();
    }
    if (learning_ && value > 0) {
        learn(signal);
        return;
    }
    std::vector<Binding> bound;
    std::ranges::copy_if(bindings_.all(), std::back_inserter(bound),
                         [&](const Binding& each) { return each.signal == signal; });
    for (Binding& binding : bound) {
        Knob& knob = knobs_[signal + " " + binding.target.effect];
        const auto named = std::ranges::find(Knob::kindNames, binding.kind);
        const auto kind = named == Knob::kindNames.end()
                              ? firstKindOf(signal)
                              : static_cast<Knob::Kind>(named - Knob::kindNames.begin());
        knob.kind = kind;
        actions_.apply(binding.target, knob, value);
        if (knob.kind != kind) {
            binding.kind = nameOfKind(knob.kind);
            bindings_.bind(binding);
            announce();
        }
    }
}

void ControllerCommands::learn(const std::string& signal) {
    const ControlTarget target = *learning_;
    learning_.reset();
    learningEnds_.stop();
    knobs_.erase(signal + " " + target.effect);
    try {
        bindings_.bind({.signal = signal, .target = target, .kind = nameOfKind(firstKindOf(signal))});
    } catch (const Failure& failure) {
        actions_.log(failure.what());
    }
    announce();
}

void ControllerCommands::announce() {
    if (const Json now = toJson(); std::exchange(announced_, now) != now) {
        table_.events.notify("controllers.changed");
    }
}

Json ControllerCommands::toJson() const {
    Json list = Json::array();
    for (const auto& [signal, target, kind] : bindings_.all()) {
        list.push_back({{"signal", signal}, {"target", targetToJson(target)}, {"kind", kind}});
    }
    const std::string& unsaved = bindings_.file().problem();
    const std::string& problem = unsaved.empty() && midi_ ? midi_->problem() : unsaved;
    return {{"midi", midi_.has_value()},
            {"ports", midi_ ? midi_->ports() : std::vector<std::string>()},
            {"problem", problem.empty() ? Json() : Json(problem)},
            {"osc", osc_.empty() ? Json() : Json(osc_)},
            {"learning", learning_ ? targetToJson(*learning_) : Json()},
            {"signals", heard_},
            {"bindings", list}};
}

void ControllerCommands::addRows() {
    const auto add = [this](const char* name, const char* summary, std::vector<Argument> arguments,
                            const std::function<void(const Call&)>& act) {
        table_.add({name,
                    Role::owner,
                    summary,
                    std::move(arguments),
                    {"Controllers"},
                    atOnce([this, act](const Call& call) {
                        act(call);
                        updateMidi();
                        return toJson();
                    }),
                    alsoBroker});
    };
    add("controllers.get", "Gives the MIDI ports, where OSC listens, and what is bound.", {},
        [](const Call&) {});
    add("controllers.midi", "Starts or stops listening to MIDI. It outlasts a restart.",
        {Argument::boolean("on", "True to listen.")}, [this](const Call& call) {
            bindings_.setMidi(call.flag("on"));
            midiByConfig_ = midiByConfig_ && call.flag("on");
        });
    add("controllers.learn",
        "Binds the next knob, pad or OSC address that moves within a minute. With OSC off, it turns MIDI on.",
        targetArguments(), [this](const Call& call) {
            learning_ = targetFromJson(call.arguments);
            learningEnds_.start(learningTime);
            if (osc_.empty() && !midi_) {
                bindings_.setMidi(true);
            }
        });
    add("controllers.cancel", "Stops waiting for one.", {}, [this](const Call&) { learning_.reset(); });
    add("controllers.forget", "Removes a binding.", targetArguments(),
        [this](const Call& call) { bindings_.unbind(targetFromJson(call.arguments)); });
}

} // namespace glow
