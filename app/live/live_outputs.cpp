#include "live/live_outputs.hpp"

#include "base/text.hpp"

#include <QRandomGenerator>

namespace glow {

LiveOutputs::LiveOutputs(Workspace& workspace, Workspace::Config config, const ServedOutput::Shared& shared,
                         Problems& problems, const OutputFormat& format)
    : outputs_(shared.table), workspace_(workspace), config_(config), shared_(shared), problems_(problems),
      seed_(QRandomGenerator::system()->generate64()),
      assignments_(stateFile(workspace.folders, workspace.settings.mode, "screens")) {
    listing_.setSingleShot(true);
    listing_.callOnTimeout([this] {
        if (const Json now{outputsToJson(), screensToJson()}; std::exchange(listed_, now) != now) {
            shared_.table.events.notify("outputs.changed");
        }
    });
    add({}, format);
    addCommands();
    replan();
    listed_ = {outputsToJson(), screensToJson()};
}

Settings LiveOutputs::settingsFor(const std::string& key) const {
    return key.empty()
               ? workspace_.settings
               : Workspace::readSettings(
                     workspace_.arguments,
                     config_ == Workspace::Config::whole ? Workspace::Config::examined : config_, key);
}

void LiveOutputs::add(const std::string& key, const OutputFormat& format) {
    ServedOutput& served =
        shows_.emplace_back(workspace_, shared_, problems_, key, settingsFor(key), format, seed_).served;
    outputs_.add(served);
    subscriptions_.push_back(served.output.changed.add([this] {
        if (shows_.size() > 1 && !listing_.isActive()) {
            listing_.start(std::chrono::seconds(1));
        }
    }));
}

OutputShow& LiveOutputs::showNamed(const std::string& name) {
    if (const auto found = std::ranges::find(shows_, name, &OutputShow::key); found != shows_.end()) {
        return *found;
    }
    add(name, first().served.output.format());
    OutputShow& show = shows_.back();
    show.served.output.setVisible(false);
    show.served.playback.display.setFullScreen(true);
    show.remember();
    show.open([name](const Outcome& outcome) {
        if (outcome) {
            logLine(outcome->within("the output " + name).what());
        }
    });
    return show;
}

void LiveOutputs::replan() {
    assignments_.configure(workspace_.settings.outputs);
    const std::vector<ConfiguredOutput> wanted = assignments_.outputs();
    first().served.name = wanted.front().name;
    plan_ = {{&first(), wanted.front().screens}};
    for (std::size_t index = 1; index < wanted.size(); ++index) {
        const bool known = std::ranges::count(shows_, wanted[index].name, &OutputShow::key) > 0;
        // Until it has begun, the other outputs' screens are only kept free.
        const bool made = known || (begun_ && fullScreen_ && shows_.size() < 2 * maxOutputs);
        plan_.push_back({made ? &showNamed(wanted[index].name) : nullptr, wanted[index].screens});
    }
    for (OutputShow& show : shows_) {
        if (const bool inUse = std::ranges::count(plan_, &show, &Planned::show) > 0;
            std::exchange(show.served.inUse, inUse) != inUse) {
            show.served.output.announce();
        }
    }
    replanned.notify();
    listing_.start(0);
}

void LiveOutputs::begin() {
    begun_ = true;
    replan();
}

void LiveOutputs::configure() {
    for (OutputShow& show : shows_) {
        show.configure(settingsFor(show.key()));
    }
    replan();
}

void LiveOutputs::applyEditedContent() {
    for (OutputShow& show : shows_) {
        show.applyEditedContent();
    }
}

void LiveOutputs::reopen() {
    for (OutputShow& show : shows_) {
        if (show.settings().content.empty()) {
            show.reopen();
        }
    }
}

void LiveOutputs::setFullScreen(bool fullScreen) {
    if (std::exchange(fullScreen_, fullScreen) != fullScreen &&
        std::ranges::count(plan_, nullptr, &Planned::show) > 0) {
        QTimer::singleShot(0, &listing_, [this] { replan(); }); // the windows are being arranged
    }
}

void LiveOutputs::setScreens(const std::vector<Screen>& screens) {
    screens_ = screens;
    listing_.start(0);
}

void LiveOutputs::assign(const std::string& screen, const std::string& output) {
    if (!fullScreen_) {
        throw Failure::refused("screens can be assigned only while the show is full screen");
    }
    std::vector<std::string> names;
    // What the other screens show is kept as it is, however it came about.
    std::map<std::string, std::string> choices{{screen, output}};
    for (const Screen& each : screens_) {
        names.push_back(each.name);
        if (!each.output.empty()) {
            choices.emplace(each.name, each.output);
        }
    }
    if (std::ranges::count(names, screen) == 0) {
        throw Failure::invalid(unknownName("screen", screen, names));
    }
    if (!output.empty()) {
        checkOutputName(output);
    }
    if (!output.empty() && outputs_.find(output) == nullptr &&
        (plan_.size() == maxOutputs || shows_.size() == 2 * maxOutputs)) {
        throw Failure::limit("there can be " + std::to_string(maxOutputs) +
                             " outputs at once, and twice that in one run");
    }
    const std::string& firstName = first().served.name;
    if (std::ranges::none_of(choices, [&](const auto& choice) { return choice.second == firstName; }) &&
        std::ranges::count(screens_, firstName, &Screen::output) > 0) {
        throw Failure::refused(inQuotes(firstName) +
                               " is the first output, and needs a screen; give it another one first");
    }
    assignments_.assign(choices);
    replan();
}

Json LiveOutputs::outputsToJson() const {
    Json list = Json::array();
    for (const Planned& planned : plan_) {
        if (planned.show == nullptr) {
            continue;
        }
        const ServedOutput& served = planned.show->served;
        const EffectPtr effect = served.output.mainSlot().effect();
        const auto leader = std::ranges::find(shows_, served.output.leader(),
                                              [](const OutputShow& each) { return &each.served.output; });
        Json& entry = list.emplace_back(
            Json{{"name", served.name},
                 {"screens", Json::array()},
                 {"size", {served.output.format().pixels.width, served.output.format().pixels.height}},
                 {"effect", effect ? Json(effect->descriptor.id) : Json()},
                 {"game", effect && std::ranges::count(effect->descriptor.tags, "game") > 0},
                 {"same_as", leader == shows_.end() ? Json() : Json(leader->served.name)}});
        for (const Screen& screen : screens_) {
            if (screen.output == served.name) {
                entry["screens"].push_back(screen.name);
            }
        }
    }
    return list;
}

Json LiveOutputs::screensToJson() const {
    Json list = Json::array();
    for (const auto& [name, place, pixels, output] : screens_) {
        list.push_back({{"name", name},
                        {"place", {place.x, place.y, place.width, place.height}},
                        {"size", {pixels.width, pixels.height}},
                        {"output", output.empty() ? Json() : Json(output)}});
    }
    return list;
}

void LiveOutputs::addCommands() {
    CommandTable& table = shared_.table;
    table.add({"outputs.list",
               Role::guest,
               "Lists the outputs. Calls act on the first unless they name another.",
               {},
               {"Output[]"},
               atOnce([this](const Call&) { return outputsToJson(); }),
               alsoBroker});
    table.add({"screens.list",
               Role::owner,
               "Lists the screens. A show with no window has none.",
               {},
               {"Screen[]"},
               atOnce([this](const Call&) { return screensToJson(); }),
               alsoBroker});
    table.add(
        {"screens.assign",
         Role::owner,
         "Chooses what a screen shows while the show is full screen, now and after a restart.",
         {Argument::text("screen", "A screen's name."),
          Argument::text("output",
                         "An output's name. A new one makes an output. Without it, the screen is not used.")
              .optional()},
         {"Screen[]"},
         atOnce([this](const Call& call) {
             assign(call.text("screen"), call.text("output"));
             return screensToJson();
         }),
         alsoBroker});
    table.add({"screens.identify",
               Role::owner,
               "Shows each screen's name on it for a few seconds.",
               {},
               {"null"},
               atOnce([this](const Call&) {
                   identifying.notify();
                   return Json();
               }),
               alsoBroker});
}

} // namespace glow
