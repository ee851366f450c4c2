#include "desktop/saver_launcher.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "desktop/child_program.hpp"
#include "desktop/inhibitors.hpp"
#include "desktop/locker.hpp"

namespace glow {
namespace {

/// The longest gap between the desktop's report of a slight movement and the saver's.
constexpr std::chrono::milliseconds jitterDelay{1000};
/// How long the pointer must be still after a slight movement, and the deadline for that.
constexpr std::chrono::milliseconds jitterRest{500};
constexpr std::chrono::milliseconds longestJitter{2000};
constexpr std::chrono::milliseconds saverGrace{2000};
constexpr std::chrono::milliseconds lockingGrace{10'000};
constexpr std::chrono::milliseconds firstRetry{5000};
constexpr int mostDoublings = 7;

} // namespace

SaverLauncher::SaverLauncher(const std::vector<std::string>& command, std::chrono::milliseconds after)
    : after_(after) {
    setCommand(saver_, command);
    keepAsChild(saver_);
    jitter_.emplace(saver_);
    whenEnded(saver_, [this](const std::string& problem) { saverEnded(problem); });
    next_.setSingleShot(true);
    next_.callOnTimeout([this] { consider(); });
    inputCheck_.setSingleShot(true);
    inputCheck_.setTimerType(Qt::PreciseTimer);
    inputCheck_.callOnTimeout([this] { checkInput(); });
    killTimer_.setSingleShot(true);
    killTimer_.callOnTimeout([this] { saver_.kill(); });
    watch();
}

SaverLauncher::~SaverLauncher() {
    saver_.disconnect();
    endProgram(saver_, grace());
}

void SaverLauncher::setAfter(std::chrono::milliseconds after) {
    after_ = after;
    if (after_ != watchedTime_ && !saverRuns()) {
        next_.start(0);
    }
}

/// A watch reports input only after its idle time has passed, so after a slight movement that time must be
/// short.
std::chrono::milliseconds SaverLauncher::timeToWatch() const {
    return !saverRuns() ? after_ : inputSeenAt_ ? jitterRest : watchedTime_;
}

void SaverLauncher::watch() {
    idleness_.reset();
    idleness_ = watchIdleness(watchedTime_ = timeToWatch());
    away_ = heldBack_ = false;
    subscriptions_ = {idleness_->away.add([this](bool away) { userWent(away); }),
                      idleness_->sessionEnded.add([this] { sessionEnded.notify(); })};
}

void SaverLauncher::userWent(bool away) {
    away_ = away;
    heldBack_ = false;
    locked_ = locked_ && away;
    if (!away && (idleness_->ignoresJitter() || dismissed_)) {
        endSaver();
    } else if (!away && saverRuns() && !inputCheck_.isActive()) {
        inputSeenAt_ = std::chrono::steady_clock::now();
        inputCheck_.start(jitterDelay);
    }
    next_.start(0);
}

/// The saver ends by itself on real input. What it did not see went to a locker or another window.
void SaverLauncher::checkInput() {
    const auto began = inputSeenAt_.value_or(std::chrono::steady_clock::time_point());
    const bool seen = jitter_->latest() > began - jitterDelay;
    if (!seen || (!away_ && std::chrono::steady_clock::now() - began >= longestJitter)) {
        endSaver();
    } else if (!away_) {
        inputCheck_.start(jitterDelay);
    }
}

void SaverLauncher::consider() {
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
    next_.start(std::min(after_, heldBackPoll));
    if (!saverHeldBackBy().empty()) {
        heldBack_ = true;
        endSaver();
    } else if (std::exchange(heldBack_, false)) {
        next_.start(after_); // idle time counts from the end of a film
    } else if (!saverRuns() && !locked_) {
        dismissed_ = false;
        saver_.start();
    }
}

std::chrono::milliseconds SaverLauncher::grace() const { return locks_ ? lockingGrace : saverGrace; }

void SaverLauncher::endSaver() {
    if (saverRuns() && !std::exchange(dismissed_, true)) {
        saver_.terminate();
        killTimer_.start(grace());
    }
}

void SaverLauncher::saverEnded(const std::string& problem) {
    killTimer_.stop();
    inputCheck_.stop();
    inputSeenAt_.reset();
    const bool handedOver =
        saver_.exitStatus() == QProcess::NormalExit && saver_.exitCode() == lockedExitStatus;
    locked_ = handedOver && away_;
    if (problem.empty() || dismissed_ || handedOver) {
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
