// A compositor says that there was input, but not what it was. So the saver tells the program that started it
// of each movement of the pointer that it sees, and stays through.
#pragma once

#include "model/listeners.hpp"
#include "model/posix_handles.hpp"

#include <QSocketNotifier>

#include <chrono>

class QProcess;

namespace glow {

class TwitchReports {
public:
    /// Has this process report whenever it runs.
    explicit TwitchReports(QProcess& saver);

    std::chrono::steady_clock::time_point latest() const { return latest_; }

private:
    FileHandle counter_;
    QSocketNotifier arrivals_;
    std::chrono::steady_clock::time_point latest_;
};

/// The saver's end. Null if nobody listens.
[[nodiscard]] Subscription reportTwitches();

} // namespace glow
