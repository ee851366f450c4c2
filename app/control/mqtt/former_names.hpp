// Takes off the broker what a screen left there before its name or a prefix changed.
#pragma once

#include "broker/fleet.hpp"
#include "library/stored_file.hpp"

namespace glow {

/// Another machine may have a copy of the file, and a name that it lists. So a name is forgotten only if the
/// health under it is from the run that the file names, and nothing answers to it.
class FormerNames {
public:
    /// `run` is what the screen puts in its health.
    FormerNames(MqttSettings settings, std::string run, Path file);

    /// Call each time that `link`, the screen's own, has connected.
    void clear(BrokerLink& link);

private:
    struct Entry {
        ScreenAddress address;
        std::string run;
    };

    void load();
    void save();
    void visitAll(bool lastTime);
    void visit(Fleet& fleet, const Entry& entry, const std::function<void()>& settled);

    MqttSettings settings_;
    std::string run_;
    Path path_;
    StoredFile file_;
    std::vector<Entry> former_;
    std::vector<std::shared_ptr<Fleet>> visits_;
    QTimer again_;
};

} // namespace glow
