#include "cli/qt_application.hpp"
#include "cli/quit_signals.hpp"
#include "cli/show_address.hpp"
#include "cli/subcommands.hpp"
#include "cli/text_table.hpp"
#include "cli/workshop.hpp"
#include "client/file_upload.hpp"
#include "model/descriptor_json.hpp"
#include "model/json.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <QSaveFile>

namespace glow {
namespace {

using Words = std::vector<std::string>;

std::string plainText(const Json& value) {
    return value.is_string() ? value.get<std::string>() : dumpJson(value);
}

class Control {
public:
    Control(Connection& show, bool json) : show_(show), json_(json) {}

    void call(const Words& words) {
        print(dumpJson(ask(words[0], words.size() > 1 ? parseJson(words[1]) : Json())) + "\n");
    }

    void select(const Words& words) {
        const Json values = valuesFor(words[0], {words.begin() + 1, words.end()});
        report(ask("effect.select",
                   values.empty() ? Json{{"id", words[0]}} : Json{{"id", words[0]}, {"params", values}}));
    }
    void set(const Words& words) {
        report(ask("params.set", {{"values", valuesFor(plainText(ask("state.get")["effect"]), words)}}));
    }
    void reset(const Words& /*words*/) { report(ask("params.reset")); }
    void next(const Words& /*words*/) { report(ask("effect.next")); }
    void previous(const Words& /*words*/) { report(ask("effect.previous")); }
    void retry(const Words& words) { report(ask("effect.retry", {{"id", words[0]}})); }
    void pause(const Words& /*words*/) { report(ask("show.pause", {{"paused", true}})); }
    void resume(const Words& /*words*/) { report(ask("show.pause", {{"paused", false}})); }
    void load(const Words& words) { report(ask("presets.load", {{"name", words[0]}})); }
    void save(const Words& words) { report(ask("presets.save", {{"name", words[0]}})); }
    void revoke(const Words& words) { report(ask("devices.revoke", {{"id", words[0]}})); }

    void list(const Words& /*words*/) { tabulate(ask("effects.list"), {"id", "name", "reason"}); }
    void presets(const Words& /*words*/) { tabulate(ask("presets.list"), {"effect", "name"}); }
    void devices(const Words& /*words*/) { tabulate(ask("devices.list"), {"id", "role", "created", "name"}); }

    void status(const Words& /*words*/) {
        Json state = ask("state.get");
        Json stats = ask("stats.get");
        std::vector<Words> rows{
            {plainText(state["effect"]),
             state["paused"] == true ? "paused" : plainText(stats["fps"]) + " frames a second"}};
        for (const Json* values : {&state["params"], &stats["readouts"]}) {
            for (const auto& entry : values->items()) {
                rows.push_back({"  " + entry.key(),
                                plainText(entry.value()) + (values == &state["params"] ? "" : " (readout)")});
            }
        }
        state.update(stats);
        print(json_ ? dumpJson(state, 2) + "\n" : textTable(rows));
    }

    void screenshot(const Words& words) {
        const std::string name = words.empty() ? "screenshot.png" : words[0];
        const QByteArray png =
            QByteArray::fromBase64(QByteArray::fromStdString(ask("screenshot.get")["png"]));
        QSaveFile file(QString::fromStdString(name));
        if (name == "-") {
            print(png.toStdString());
        } else if (!file.open(QIODevice::WriteOnly) || file.write(png) < 0 || !file.commit()) {
            throw Failure::system("cannot write " + name + ": " + file.errorString().toStdString());
        }
    }

    void upload(const Words& words) {
        for (const std::string& file : words) {
            print(printable(uploaded([&](const Answer& answer) { show_.upload(file, false, answer); })) +
                  "\n");
        }
    }

    void watch(const Words& /*words*/) {
        Json last = ask("state.get");
        print(dumpJson(last) + "\n");
        Outcome ended;
        const QuitSignals quitSignals;
        const Subscription changes = show_.notifications.add([&](const std::string& name, const Json& state) {
            if (name == "state.changed" && state["revision"] > last["revision"]) {
                last = state;
                const std::string line = dumpJson(state) + "\n";
                if (std::fputs(line.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
                    QCoreApplication::exit(); // as when `head` has had enough
                }
            }
        });
        const Subscription loss = show_.statusChanged.add([&](const Outcome& outcome) {
            ended = outcome;
            QCoreApplication::exit();
        });
        QCoreApplication::exec();
        if (ended) {
            throw Failure(*ended);
        }
    }

private:
    Json ask(const std::string& method, const Json& params = {}) { return awaitCall(show_, method, params); }

    void report(const Json& result) const {
        if (json_) {
            print(dumpJson(result, 2) + "\n");
        }
    }

    void tabulate(const Json& list, const Words& columns) const {
        std::vector<Words> rows;
        for (const Json& item : list) {
            Words& row = rows.emplace_back();
            std::ranges::transform(columns, std::back_inserter(row), [&](const std::string& key) {
                return plainText(item.value(key, Json("")));
            });
        }
        print(json_ ? dumpJson(list, 2) + "\n" : textTable(rows));
    }

    static std::string uploaded(const std::function<void(const Answer&)>& start) {
        std::string id;
        await([&](const Done& done) {
            start([&id, done](const Json& result, const Outcome& outcome) {
                id = outcome ? "" : result["id"];
                done(outcome);
            });
        });
        return id;
    }

    /// Every value is checked before any file is sent.
    Json valuesFor(const std::string& id, const Words& settings) {
        Words ids;
        for (const Json& entry : settings.empty() ? Json::array() : ask("effects.list")) {
            if (ids.emplace_back(entry.at("id")) != id) {
                continue;
            }
            const Descriptor effect = descriptorFromJson(entry);
            Values values = valuesFromSettings(effect, settings, localOrMedia);
            for (auto& named : values) {
                if (auto* file = std::get_if<FileRef>(&named.second);
                    file != nullptr && !file->path.empty() && !file->media) {
                    file->name = uploaded([&](const Answer& answer) {
                        uploadFor(show_, effect.param(named.first), file->path, answer);
                    });
                }
            }
            return valuesToJson(values);
        }
        if (!settings.empty()) {
            throw Failure::invalid(unknownName("effect", id, ids));
        }
        return Json::object();
    }

    static FileRef localOrMedia(const std::string& text) {
        const Path path = resolvePath(text);
        if (!fileStamp(path).empty()) {
            return {path.filename(), path, false};
        }
        if (text.find('/') != std::string::npos) {
            throw Failure::refused("there is no file " + inQuotes(text));
        }
        return {text, text, true};
    }

    Connection& show_;
    bool json_;
};

struct Verb {
    std::string name;
    std::string operands;
    std::size_t least;
    std::size_t most;
    void (Control::*run)(const Words&);
    std::string help;
};

std::vector<Verb> ctlVerbs() {
    constexpr std::size_t any = 1000;
    return {
        {"status", "", 0, 0, &Control::status, "What is playing, and its values"},
        {"list", "", 0, 0, &Control::list, "The show's effects"},
        {"select", "EFFECT [ID=VALUE...]", 1, any, &Control::select, "Show an effect"},
        {"next", "", 0, 0, &Control::next, "Show the next effect"},
        {"previous", "", 0, 0, &Control::previous, "Show the one before"},
        {"retry", "EFFECT", 1, 1, &Control::retry, "Show an effect that was set aside"},
        {"set", "ID=VALUE...", 1, any, &Control::set, "Change parameters; a local file is uploaded first"},
        {"reset", "", 0, 0, &Control::reset, "Put every parameter back to its default"},
        {"pause", "", 0, 0, &Control::pause, "Stop the clock"},
        {"resume", "", 0, 0, &Control::resume, "Let it run"},
        {"presets", "", 0, 0, &Control::presets, "List the presets"},
        {"load", "NAME", 1, 1, &Control::load, "Show a preset"},
        {"save", "NAME", 1, 1, &Control::save, "Save what is playing as a preset"},
        {"screenshot", "[FILE]", 0, 1, &Control::screenshot,
         "Write a PNG: screenshot.png, or - for standard output"},
        {"upload", "FILE...", 1, any, &Control::upload, "Put files in the media folder, and print their ids"},
        {"watch", "", 0, 0, &Control::watch, "Print the state as a line of JSON, now and at each change"},
        {"devices", "", 0, 0, &Control::devices, "List the paired devices and printed invitations"},
        {"revoke", "ID", 1, 1, &Control::revoke, "End one of those"},
        {"call", "METHOD [JSON]", 1, 2, &Control::call,
         "Call any of the protocol's methods, and print the result"}};
}

int runCtl(const Arguments& arguments) {
    const std::vector<Verb> verbs = ctlVerbs();
    const std::string name = arguments.words.empty() ? "status" : arguments.words.front();
    const auto verb = std::ranges::find(verbs, name, &Verb::name);
    if (verb == verbs.end()) {
        Words names(verbs.size());
        std::ranges::transform(verbs, names.begin(), &Verb::name);
        throw Failure::invalid(unknownName("verb", name, names) + " See `idleglow ctl --help`");
    }
    const Words operands(arguments.words.begin() + (arguments.words.empty() ? 0 : 1), arguments.words.end());
    if (operands.size() < verb->least || operands.size() > verb->most) {
        throw Failure::invalid("usage: idleglow ctl " + verb->name + " " + verb->operands);
    }
    const QtApplication<QCoreApplication> application;
    const auto show = connectToShow(arguments);
    Control control(*show, arguments.has("json"));
    try {
        (control.*verb->run)(operands);
    } catch (const Failure& failure) {
        throw name == "call" ? Failure(failure.kind, std::string(failure.what()) + " (error " +
                                                         std::to_string(failure.code()) + ")")
                             : failure;
    }
    return 0;
}

} // namespace

Subcommand ctlSubcommand() {
    std::vector<Words> rows;
    for (const Verb& verb : ctlVerbs()) {
        rows.push_back({verb.name + " " + verb.operands, verb.help});
    }
    return {"ctl",
            "Control a running show",
            runCtl,
            "[VERB...]",
            0,
            withAddressOptions({{"json", "", "Print results as JSON"}}),
            "Verbs:\n" + textTable(rows, "  ")};
}

} // namespace glow
