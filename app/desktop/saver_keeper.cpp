#include "desktop/saver_keeper.hpp"

#include "desktop/child_program.hpp"
#include "desktop/inhibitors.hpp"
#include "model/failure.hpp"
#include "model/text.hpp"

namespace glow {
namespace {

/// How far apart the desktop's and the saver's word of one twitch may be.
constexpr std::chrono::milliseconds twitchDelay{1000};
/// The stillness that ends a twitch, and by when it must have come.
constexpr std::chrono::milliseconds twitchRest{500};
constexpr std::chrono::milliseconds longestTwitch{2000};
constexpr std::chrono::milliseconds saverGrace{2000};
constexpr std::chrono::milliseconds firstRetry{5000};
constexpr int mostDoublings = 7;

} // namespace

SaverKeeper::SaverKeeper(const std::vector<std::string>& command, std::chrono::milliseconds after)
    : after_(after) {
    setCommand(saver_, command);
    keepAsChild(saver_);
    twitches_.emplace(saver_);
    whenEnded(saver_, [this](const std::string& problem) { saverEnded(problem); });
    next_.setSingleShot(true);
    next_.callOnTimeout([this] { consider(); });
    judgement_.setSingleShot(true);
    judgement_.setTimerType(Qt::PreciseTimer);
    judgement_.callOnTimeout([this] { judgeInput(); });
    lastResort_.setSingleShot(true);
    lastResort_.callOnTimeout([this] { saver_.kill(); });
    watch();
}

SaverKeeper::~SaverKeeper() {
    saver_.disconnect();
    endProgram(saver_, saverGrace);
}

void SaverKeeper::setAfter(std::chrono::milliseconds after) {
    after_ = after;
    if (after_ != watchedTime_ && !saverRuns()) {
        next_.start(0);
    }
}

/// A watch tells of input only once its time has passed, so after a twitch it must be short.
std::chrono::milliseconds SaverKeeper::timeToWatch() const {
    return !saverRuns() ? after_ : stirred_ ? twitchRest : watchedTime_;
}

void SaverKeeper::watch() {
    idleness_.reset();
    idleness_ = watchIdleness(watchedTime_ = timeToWatch());
    away_ = heldBack_ = false;
    hearing_ = {idleness_->away.add([this](bool away) { userWent(away); }),
                idleness_->sessionEnded.add([this] { sessionEnded.notify(); })};
}

void SaverKeeper::userWent(bool away) {
    away_ = away;
    heldBack_ = false;
    if (!away && (idleness_->ignoresTwitches() || dismissed_)) {
        endSaver();
    } else if (!away && saverRuns() && !judgement_.isActive()) {
        stirred_ = std::chrono::steady_clock::now();
        judgement_.start(twitchDelay);
    }
    next_.start(0);
}

/// The saver ends by itself on real input. What it did not see went to a locker or another window.
void SaverKeeper::judgeInput() {
    const auto began = stirred_.value_or(std::chrono::steady_clock::time_point());
    const bool seen = twitches_->latest() > began - twitchDelay;
    if (!seen || (!away_ && std::chrono::steady_clock::now() - began >= longestTwitch)) {
        endSaver();
    } else if (!away_) {
        judgement_.start(twitchDelay);
    }
}

void SaverKeeper::consider() {
    if (timeToWatch() != watchedTime_) {
        try {
            watch();
        } catch (const Failure& failure) {
            logLine(failure.what());
            sessionEnded.notify();
        }
    }
    if (!away_) {
        return;
    }
    next_.start(std::min(after_, heldBackLook));
    if (!saverHeldBackBy().empty()) {
        heldBack_ = true;
        endSaver();
    } else if (std::exchange(heldBack_, false)) {
        next_.start(after_); // whoever watched a film has only now begun to be idle
    } else if (!saverRuns()) {
        dismissed_ = false;
        saver_.start();
    }
}

void SaverKeeper::endSaver() {
    if (saverRuns() && !std::exchange(dismissed_, true)) {
        saver_.terminate();
        lastResort_.start(saverGrace);
    }
}

void SaverKeeper::saverEnded(const std::string& problem) {
    lastResort_.stop();
    judgement_.stop();
    stirred_.reset();
    if (problem.empty() || dismissed_) {
        failures_ = 0;
        next_.start(away_ && watchedTime_ == after_ ? after_ : std::chrono::milliseconds(0));
        return;
    }
    const auto pause = firstRetry * (1 << std::min(failures_++, mostDoublings));
    logLine("the saver " + problem + "; it is tried again in " +
            formatSeconds(static_cast<double>(pause.count()) / 1000));
    next_.start(pause);
}

} // namespace glow
