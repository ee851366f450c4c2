#include "client/panel/show_mirror.hpp"

#include "client/file_upload.hpp"
#include "client/panel/words.hpp"
#include "model/descriptor_json.hpp"
#include "model/json.hpp"
#include "model/param_values.hpp"

#include <QPointer>

namespace glow {
namespace {

/// The state and the list of effects come apart, so just after a rebuild a value may not fit.
Values valuesShown(const Descriptor& effect, const Json& params, const Values& unanswered) {
    Values values = effect.defaults();
    for (auto& [id, value] : values) {
        try {
            value = unanswered.contains(id)
                        ? unanswered.at(id)
                        : valueFromJson(effect.param(id), params.at(id), [](const std::string& name) {
                              return FileRef{name, name};
                          });
        } catch (const std::exception&) {
            continue;
        }
    }
    return values;
}

} // namespace

ShowMirror::ShowMirror(Connection& show)
    : connection(show),
      edits_(show, [this](const Json& state, const Outcome& outcome) { takeAnswer(state, outcome); }),
      status_(show.statusChanged.add([this](const Outcome&) { takeStatus(); })),
      notifications_(show.notifications.add(
          [this](const std::string& name, const Json& params) { takeNotification(name, params); })) {}

bool ShowMirror::may(const std::string& right) const {
    return owner_ || std::ranges::count(rights_, right) > 0;
}

void ShowMirror::takeStatus() {
    edits_.discard();
    if (connection.connected()) {
        const Json& session = connection.session();
        owner_ = textOf(session, "role") == u"owner";
        playerColor = textOf(session, "color");
        rights_ = session.value("rights", std::vector<std::string>());
        state_.reset(); // revisions start again
        takeNotification("effects.changed", {});
    }
    sessionChanged.notify();
}

void ShowMirror::takeNotification(const std::string& name, const Json& params) {
    if (name == "state.changed") {
        takeState(params);
    } else if (name == "effects.changed") {
        command("effects.list", {}, &connection, [this](const Json& list) { takeEffects(list); });
    } else if (name == "session.changed") {
        rights_ = params.value("rights", std::vector<std::string>());
        sessionChanged.notify();
    }
}

ListedEffect ShowMirror::listed(const Json& entry) const {
    ListedEffect result{nullptr, entry.value("build", ""), entry.value("reason", ""),
                        entry.value("set_aside", false)};
    const std::string id = entry.value("id", "");
    for (const ListedEffect& known : effects) {
        if (known.descriptor->id == id && known.build == result.build) {
            result.descriptor = known.descriptor;
            return result;
        }
    }
    try {
        result.descriptor = std::make_shared<const Descriptor>(descriptorFromJson(entry));
    } catch (const Failure&) { // a newer show's: it can still be selected
        result.descriptor = std::make_shared<const Descriptor>(
            Descriptor{id, entry.value("name", id), "Its settings need a newer idleglow on this machine."});
    }
    return result;
}

void ShowMirror::takeEffects(const Json& list) {
    std::vector<ListedEffect> now;
    for (const Json& entry : list) {
        now.push_back(listed(entry));
    }
    if (now != effects) {
        effects = std::move(now);
        effectsChanged.notify();
        derive();
    }
}

void ShowMirror::takeState(const Json& state) {
    if (!state_ || state.at("revision") >= state_->at("revision")) {
        paused = state.at("paused").get<bool>();
        size = QSize(state.at("size").at(0).get<int>(), state.at("size").at(1).get<int>());
        loading.reset();
        if (const Json& progress = state.at("progress"); progress.is_object()) {
            const Json& fraction = progress.at("fraction");
            loading = {progress.value("what", ""), fraction.is_number() ? fraction.get<double>() : -1};
        }
        state_ = std::make_shared<const Json>(state);
    }
    derive();
}

void ShowMirror::takeAnswer(const Json& state, const Outcome& outcome) {
    if (outcome) {
        report(*outcome);
        derive();
    } else {
        takeState(state);
    }
}

void ShowMirror::derive() {
    if (!state_) {
        return;
    }
    const DescriptorPtr before = std::exchange(effect, nullptr);
    for (const ListedEffect& each : effects) {
        effect = toQt(each.descriptor->id) == textOf(*state_, "effect") ? each.descriptor : effect;
    }
    if (effect != before) {
        edits_.discard();
    }
    values = effect ? valuesShown(*effect, state_->at("params"), edits_.unanswered()) : Values();
    if (effect != before) {
        switched.notify();
    }
    stateChanged.notify();
}

void ShowMirror::report(const Failure& failure) {
    if (connection.connected()) { // or else the panel says that it is not
        complain(sentence(failure.what()));
    }
}

void ShowMirror::command(const std::string& method, const Json& params, QObject* asker, const Take& take) {
    connection.call(method, params,
                    [this, asker = QPointer(asker), take](const Json& result, const Outcome& outcome) {
                        if (outcome) {
                            report(*outcome);
                        } else if (asker && take) {
                            take(result);
                        }
                    });
}

void ShowMirror::changeLook(const std::string& method, const Json& params, QObject* asker, const Take& take) {
    edits_.discard();
    connection.call(method, params,
                    [this, asker = QPointer(asker), take](const Json& state, const Outcome& outcome) {
                        takeAnswer(state, outcome);
                        if (asker && take) {
                            take(state);
                        }
                    });
}

void ShowMirror::set(const Param& param, const Value& value) {
    edits_.set(param.id, value, param.type == ParamType::trigger || param.type == ParamType::file);
    derive();
}

void ShowMirror::upload(const Param& param, const Path& file) {
    if (uploading) {
        complain("Wait for the upload under way, or cancel it.");
        return;
    }
    uploading = {"Uploading " + file.filename().string()};
    cancelled_ = false;
    const auto progress = [this](double fraction) {
        if (uploading) {
            uploading->fraction = fraction;
            stateChanged.notify();
        }
    };
    const auto finish = [this, param, meantFor = effect](const Json& result, const Outcome& outcome) {
        uploading.reset();
        const std::string id = textOf(result, "id").toStdString();
        if (outcome && !cancelled_) {
            complain(sentence(outcome->what()));
        } else if (!outcome && !cancelled_ && effect == meantFor) {
            set(param, FileRef{id, id});
        } else if (!outcome) {
            say("Uploaded " + inCurlyQuotes(toQt(id)));
        }
        stateChanged.notify();
    };
    progress(0);
    uploadFor(connection, param, file, finish, progress);
}

void ShowMirror::cancelUpload() {
    cancelled_ = true;
    connection.cancelUploads();
}

void watch(QObject* owner, Listeners& source, const std::function<void()>& update) {
    keepWith(owner, source.add(update));
    update();
}

void keepWith(QObject* owner, const Subscription& subscription) {
    QObject::connect(owner, &QObject::destroyed, [subscription] {});
}

} // namespace glow
