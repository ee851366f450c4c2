#include "cli/ctl_verbs.hpp"

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "cli/text_table.hpp"
#include "live/quit_signals.hpp"
#include "live/show_address.hpp"
#include "live/workspace.hpp"
#include "model/descriptor_json.hpp"
#include "model/param_values.hpp"
#include "store/companions.hpp"
#include "store/tokens.hpp"

#include <QCoreApplication>
#include <QSaveFile>
#include <algorithm>

namespace glow {
namespace {

/// They are checked, and added together or not at all. Returns the ids of the items that they make.
Json uploadTogether(const Control& control, const std::vector<Path>& files, Json params = Json::object()) {
    params["batch"] = newToken();
    for (const Path& file : files) {
        uploadOne(control, file, params["batch"]);
    }
    const Json added = control.ask("media.add", params);
    for (const Json& warning : added.at("warnings")) {
        logLine(warning);
    }
    return added.at("ids");
}

std::vector<Path> withCompanions(const Path& file, const std::vector<std::string>& types) {
    std::vector<Path> files =
        types.empty() ? std::vector<Path>() : filesNamedBy(file, candidatesBeside(file, types));
    files.push_back(file);
    return files;
}

FileRef localOrMedia(const std::string& text) {
    const Path path = resolvePath(text);
    if (isOnDisk(path)) {
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
            throw Failure::refused(
                inQuotes(text) +
                " is a folder; upload its files with `idleglow ctl album NAME FILE...`, and give that NAME");
        }
        return {path.filename(), path, false};
    }
    if (text.find('/') != std::string::npos) {
        throw Failure::refused("there is no file " + inQuotes(text));
    }
    return {
        .name = text, .path = text, .media = true, .folder = true}; // the show checks whether it is an album
}

Descriptor declarationShowing(const Control& control) {
    return declarationOf(control, plainText(control.ask("state.get")["effect"]));
}

/// The effect with which the show would open this media id. It follows the rule of effectOpening().
std::optional<Descriptor> declarationOpening(const Control& control, const std::string& id) {
    bool album = false;
    for (const Json& item : control.ask("media.list")) {
        album = album || (item.at("id") == id && item.at("kind") == "album");
    }
    std::optional<Descriptor> builtIn;
    for (const Json& each : control.ask("effects.list")) {
        if (textField(each, "opens").empty()) {
            continue;
        }
        Descriptor effect = descriptorFromJson(each);
        if (!effect.canOpen(id, album)) {
            continue;
        }
        if (!effect.id.starts_with(builtInPrefix)) {
            return effect;
        }
        if (!builtIn) {
            builtIn = effect;
        }
    }
    return builtIn;
}

std::string selectEffect(const Control& control, const Words& words) {
    Json params{{"id", words[0]}};
    if (words.size() > 1) {
        const bool isEffect = !control.ask("effects.list", params).empty();
        const std::optional<Descriptor> effect = isEffect ? std::optional(declarationOf(control, words[0]))
                                                          : declarationOpening(control, words[0]);
        if (effect) { // otherwise the show refuses the id, and says why
            params["params"] = valuesFor(control, *effect, {words.begin() + 1, words.end()});
        }
    }
    return control.tell("effect.select", params);
}

std::string followSignals(const Control& control, const Words& words) {
    const Descriptor effect = declarationShowing(control);
    std::vector<Json> calls;
    for (const std::string& word : words) {
        const bool none = word.ends_with("=none");
        const auto follow = followFromText(effect, none ? word.substr(0, word.find('=')) + "=level" : word);
        Json& params = calls.emplace_back(none ? Json{{"signal", "none"}} : followsToJson({follow}).front());
        params["id"] = follow.first;
    }
    std::string last;
    for (const Json& params : calls) {
        last = control.tell("params.follow", params);
    }
    return last;
}

Json presetNamed(const Words& words) {
    return words.size() > 1 ? Json{{"name", words[0]}, {"effect", words[1]}} : Json{{"name", words[0]}};
}

std::string revokeDevice(const Control& control, const Words& words) {
    std::string told = control.tell("devices.revoke", {{"id", words[0]}});
    Json problems;
    try {
        problems = control.ask("problems.list");
    } catch (const Failure&) {
        return told; // it has revoked itself
    }
    for (const Json& problem : problems) {
        if (problem.at("id") == "access") {
            logLine(joined(splitAt(problem.at("details").get<std::string>(), '\n'), "; "));
        }
    }
    return told;
}

/// A guest may see only the state.
Json statsIfAllowed(const Control& control) {
    try {
        return control.ask("stats.get");
    } catch (const Failure& failure) {
        if (failure.kind != Failure::Kind::forbidden) {
            throw;
        }
        return {{"readouts", Json::object()}};
    }
}

/// Why the show hears nothing though its audio is on. Empty if it hears, or if we may not ask.
std::string audioTrouble(const Control& control) {
    try {
        const Json sound = control.ask("audio.get");
        const std::string source = plainText(sound.at("source"));
        if (source == "off") {
            return {};
        }
        if (sound.at("problem").is_string()) {
            return source + ": " + plainText(sound.at("problem"));
        }
        return sound.at("listening") == true && sound.at("level") == 0 ? source + ": nothing is heard" : "";
    } catch (const Failure& failure) {
        if (failure.kind != Failure::Kind::forbidden && failure.kind != Failure::Kind::unknownMethod) {
            throw;
        }
        return {};
    }
}

std::string statusOfShow(const Control& control, const Words& /*words*/) {
    Json state = control.ask("state.get");
    Json stats = statsIfAllowed(control);
    std::vector<Words> rows{{plainText(state["effect"]), state["power"] == false   ? "switched off"
                                                         : state["paused"] == true ? "paused"
                                                         : stats.contains("fps")
                                                             ? plainText(stats["fps"]) + " frames a second"
                                                             : "playing"}};
    if (Json playlist = state["playlist"]; playlist.is_object()) {
        rows.push_back({"playlist", plainText(playlist["name"]) + ", item " +
                                        std::to_string(playlist.value("index", 0) + 1) + " of " +
                                        plainText(playlist["count"])});
    }
    if (state["scene"].is_string() || state["layers"].size() > 1) {
        rows.push_back({"scene", (state["scene"].is_string() ? plainText(state["scene"]) + ", " : "") +
                                     std::to_string(state["layers"].size()) + " layers"});
    }
    if (state.value("brightness", 1.0) < 1) {
        rows.push_back({"brightness", plainText(state["brightness"])});
    }
    // Asking makes a show that rests open its microphone for a moment.
    if (!control.json && state["power"] != false && state["paused"] != true) {
        if (const std::string trouble = audioTrouble(control); !trouble.empty()) {
            rows.push_back({"audio", trouble});
        }
    }
    for (const auto& param : state["params"].items()) {
        const bool follows = state["follows"].contains(param.key());
        rows.push_back(
            {"  " + param.key(),
             plainText(param.value()) +
                 (follows ? " (follows " + plainText(state["follows"][param.key()]["signal"]) + ")" : "")});
    }
    for (const auto& readout : stats["readouts"].items()) {
        rows.push_back({"  " + readout.key(), plainText(readout.value()) + " (readout)"});
    }
    state["stats"] = stats;
    return control.report(state, rows);
}

std::string takeScreenshot(const Control& control, const Words& words) {
    control.direct("a screenshot");
    const std::string name = words.empty() ? "screenshot.png" : words[0];
    const QByteArray png =
        QByteArray::fromBase64(QByteArray::fromStdString(control.ask("screenshot.get")["png"]));
    if (name == "-") {
        return png.toStdString();
    }
    QSaveFile file(QString::fromStdString(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(png) < 0 || !file.commit()) {
        throw Failure::system("cannot write " + name + ": " + file.errorString().toStdString());
    }
    return {};
}

std::string uploadFiles(const Control& control, const Words& files) {
    control.direct("uploading a file");
    const Words leading = control.ask("effects.types").at("item_types");
    const bool together = std::ranges::any_of(
        files, [&](const std::string& file) { return std::ranges::count(leading, fileType(file)) > 0; });
    Json list = Json::array();
    const auto note = [&](const Json& id) {
        list.push_back({{"id", id}});
        print(control.json ? "" : plainText(id) + "\n"); // at once, since the next may fail
    };
    if (together) {
        for (const Json& id : uploadTogether(control, {files.begin(), files.end()})) {
            note(id);
        }
    } else {
        for (const std::string& file : files) {
            note(uploadOne(control, file, {}));
        }
    }
    return control.report(list, {});
}

std::string watchState(const Control& control, const Words& /*words*/) {
    Connection& show = control.direct("watching");
    Json last = control.ask("state.get");
    print(dumpJson(last) + "\n");
    Outcome ended;
    const QuitSignals quitSignals;
    const Subscription changes = show.notifications.add([&](const std::string& name, const Json& state) {
        if (name == "state.changed" && state["revision"] > last["revision"]) {
            last = state;
            const std::string line = dumpJson(state) + "\n";
            if (std::fputs(line.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
                QCoreApplication::exit(); // as when `head` has had enough
            }
        }
    });
    const Subscription loss = show.statusChanged.add([&](const Outcome& outcome) {
        ended = outcome;
        QCoreApplication::exit();
    });
    QCoreApplication::exec();
    if (ended) {
        throw Failure(*ended);
    }
    return {};
}

std::string callMethod(const Control& control, const Words& words) {
    try {
        return dumpJson(control.ask(words[0], words.size() > 1 ? parseJson(words[1]) : Json())) + "\n";
    } catch (const Failure& failure) {
        throw Failure(failure.kind,
                      std::string(failure.what()) + " (error " + std::to_string(failure.code()) + ")");
    }
}

} // namespace

Descriptor declarationOf(const Control& control, const std::string& id) {
    if (const Json only = control.ask("effects.list", {{"id", id}}); only.size() == 1) {
        return descriptorFromJson(only[0]);
    }
    const Json effects = control.ask("effects.list");
    Words ids;
    std::transform(effects.begin(), effects.end(), std::back_inserter(ids),
                   [](const Json& each) { return each.at("id"); });
    return descriptorFromJson(effects[indexOfName("effect", id, ids)]);
}

Json valuesFor(const Control& control, const Descriptor& effect, const Words& settings) {
    Values values = valuesFromSettings(effect, settings, localOrMedia);
    for (auto& named : values) {
        if (auto* file = std::get_if<FileRef>(&named.second);
            file != nullptr && !file->path.empty() && !file->media) {
            const Param& param = effect.param(named.first);
            file->name = uploadTogether(control, withCompanions(file->path, param.companionTypes),
                                        {{"effect", effect.id}, {"param", param.id}})
                             .at(0);
        }
    }
    return valuesToJson(values);
}

std::string plainText(const Json& value) {
    return value.is_string() ? value.get<std::string>() : dumpJson(value);
}

Json Control::ask(const std::string& method, const Json& params) const {
    const Words wholeShow = splitAt("album audio controllers devices guests media outputs pair player "
                                    "problems references remote rpc screens session stores tempo",
                                    ' ');
    if (output.empty() || params.is_array() ||
        std::ranges::count(wholeShow, method.substr(0, method.find('.'))) > 0) {
        return awaitCall(show, method, params);
    }
    Json named = params;
    named["output"] = output;
    return awaitCall(show, method, named);
}

std::string Control::tell(const std::string& method, const Json& params) const {
    return report(ask(method, params), {});
}

std::string Control::report(const Json& result, const std::vector<Words>& rows) const {
    return json ? dumpJson(result, 2) + "\n" : textTable(rows);
}

std::string Control::tabulate(const Json& list, const Words& columns) const {
    std::vector<Words> rows;
    for (const Json& item : list) {
        std::ranges::transform(columns, std::back_inserter(rows.emplace_back()),
                               [&](const std::string& key) { return plainText(item.value(key, Json(""))); });
    }
    return report(list, rows);
}

Connection& Control::direct(const std::string& need) const {
    if (connection == nullptr) {
        throw Failure::invalid(need + " needs a connection to one screen: give --url in place of --fleet");
    }
    return *connection;
}

std::vector<Verb> showVerbs() {
    using C = const Control&;
    using W = const Words&;
    return {{"status", "", 0, 0, "What is playing, and its values", statusOfShow},
            {"list", "", 0, 0, "The show's effects",
             [](C c, W) {
                 return c.tabulate(c.ask("effects.list"), {"id", "name", "reason"});
             }},
            {"select", "EFFECT [ID=VALUE...]", 1, Verb::any, "Show an effect", selectEffect},
            {"next", "", 0, 0, "Show the next effect, or the playlist's next item",
             [](C c, W) { return c.tell("effect.next"); }},
            {"previous", "", 0, 0, "Show the one before", [](C c, W) { return c.tell("effect.previous"); }},
            {"surprise", "", 0, 0, "Show a look at random", [](C c, W) { return c.tell("show.surprise"); }},
            {"undo", "", 0, 0, "Go back to the look before", [](C c, W) { return c.tell("show.undo"); }},
            {"retry", "EFFECT", 1, 1, "Show an effect that was set aside",
             [](C c, W w) {
                 return c.tell("effect.retry", {{"id", w[0]}});
             }},
            {"set", "ID=VALUE...", 1, Verb::any, "Change parameters; a local file is uploaded first",
             [](C c, W w) {
                 return c.tell("params.set", {{"values", valuesFor(c, declarationShowing(c), w)}});
             }},
            {"follow", "ID=SIGNAL...", 1, Verb::any,
             "Move parameters with signals, as speed=bass,0.5; =none stops one", followSignals},
            {"reset", "", 0, 0, "Put every parameter back to its default",
             [](C c, W) { return c.tell("params.reset"); }},
            {"pause", "", 0, 0, "Stop the clock",
             [](C c, W) {
                 return c.tell("show.pause", {{"paused", true}});
             }},
            {"resume", "", 0, 0, "Let it run",
             [](C c, W) {
                 return c.tell("show.pause", {{"paused", false}});
             }},
            {"presets", "", 0, 0, "List the presets",
             [](C c, W) {
                 return c.tabulate(c.ask("presets.list"), {"effect", "name"});
             }},
            {"load", "NAME [EFFECT]", 1, 2, "Show a preset",
             [](C c, W w) { return c.tell("presets.load", presetNamed(w)); }},
            {"save", "NAME", 1, 1, "Save what is playing as a preset",
             [](C c, W w) {
                 return c.tell("presets.save", {{"name", w[0]}});
             }},
            {"delete-preset", "NAME [EFFECT]", 1, 2, "Delete a saved preset",
             [](C c, W w) { return c.tell("presets.delete", presetNamed(w)); }},
            {"screenshot", "[FILE]", 0, 1, "Write a PNG: screenshot.png, or - for standard output",
             takeScreenshot},
            {"upload", "FILE...", 1, Verb::any, "Put files in the media folder, and print their ids",
             uploadFiles},
            {"watch", "", 0, 0, "Print the state as a line of JSON, now and at each change", watchState},
            {"devices", "", 0, 0, "List the paired devices and printed invitations",
             [](C c, W) {
                 return c.tabulate(c.ask("devices.list"), {"id", "role", "created", "name"});
             }},
            {"revoke", "ID", 1, 1, "End one of those", revokeDevice},
            {"call", "METHOD [JSON]", 1, 2, "Call any of the protocol's methods, and print the result",
             callMethod}};
}

} // namespace glow
