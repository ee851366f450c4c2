// What the panel knows of its show, and the one way in which its widgets act on it.
#pragma once

#include "client/connection.hpp"
#include "client/panel/edits.hpp"
#include "model/descriptor.hpp"
#include "model/frame_sink.hpp"

#include <QSize>

namespace glow {

using DescriptorPtr = std::shared_ptr<const Descriptor>;

struct ListedEffect {
    DescriptorPtr descriptor; ///< the same object for as long as the build is the same
    std::string build;
    std::string obstacle; ///< why it cannot be shown, or empty
    bool setAside = false;

    bool operator==(const ListedEffect&) const = default;
};

class ShowMirror {
public:
    using Take = std::function<void(const Json&)>;

    explicit ShowMirror(Connection& show);

    bool isOwner() const { return owner_; }
    /// Takes "select" or "params".
    bool may(const std::string& right) const;

    /// Sends a command. Its failure goes to `messages`, and its result to `take` if `asker` is still there.
    void command(const std::string& method, const Json& params, QObject* asker = nullptr,
                 const Take& take = {});
    /// The same for one that replaces the values and answers with the state. `take` gets null on failure.
    void changeLook(const std::string& method, const Json& params, QObject* asker = nullptr,
                    const Take& take = {});

    void set(const Param& param, const Value& value);
    /// Sends a local file with its companions, and then sets `param` to it.
    void upload(const Param& param, const Path& file);
    void cancelUpload();

    void say(const QString& news) { messages.notify(news, false); }
    void complain(const QString& problem) { messages.notify(problem, true); }

    Connection& connection;

    // For widgets to read.
    std::vector<ListedEffect> effects;
    DescriptorPtr effect; ///< null while it is not known
    Values values;        ///< one of the right type for each of `effect`'s parameters, triggers aside
    bool paused = false;
    QSize size{16, 9};
    std::optional<Progress> loading;
    std::optional<Progress> uploading;
    QString playerColor;

    /// The connection has come or gone, or a guest's rights have changed.
    Listeners sessionChanged;
    Listeners effectsChanged;
    /// `effect` is another.
    Listeners switched;
    Listeners stateChanged;
    /// A sentence for the user, and whether it tells of a failure.
    ListenersOf<const QString&, bool> messages;

private:
    void takeStatus();
    void takeNotification(const std::string& name, const Json& params);
    void takeEffects(const Json& list);
    ListedEffect listed(const Json& entry) const;
    void takeState(const Json& state);
    void takeAnswer(const Json& state, const Outcome& outcome);
    void report(const Failure& failure);
    void derive();

    bool owner_ = false;
    bool cancelled_ = false; ///< the upload
    std::vector<std::string> rights_;
    std::shared_ptr<const Json> state_;
    Edits edits_;
    Subscription status_;
    Subscription notifications_;
};

/// Calls `update` now, and whenever `source` says so for as long as `owner` lives.
void watch(QObject* owner, Listeners& source, const std::function<void()>& update);
void keepWith(QObject* owner, const Subscription& subscription);

} // namespace glow
