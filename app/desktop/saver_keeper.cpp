#include "desktop/saver_keeper.hpp"

#include "desktop/child_program.hpp"
#include "desktop/inhibitors.hpp"
#include "model/failure.hpp"
#include "model/text.hpp"

namespace glow {
namespace {

constexpr std::chrono::milliseconds inhibitorLook{10'000};
constexpr std::chrono::milliseconds saverGrace{2000};
constexpr std::chrono::milliseconds firstRetry{5000};
constexpr int mostDoublings = 7;

} // namespace

SaverKeeper::SaverKeeper(const std::vector<std::string>& command, std::chrono::milliseconds after)
    : after_(after) {
    setCommand(saver_, command);
    keepAsChild(saver_);
    whenEnded(saver_, [this](const std::string& problem) { saverEnded(problem); });
    next_.setSingleShot(true);
    next_.callOnTimeout([this] { consider(); });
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

void SaverKeeper::watch() {
    idleness_.reset();
    idleness_ = watchIdleness(watchedTime_ = after_);
    away_ = heldBack_ = false;
    hearing_ = {idleness_->away.add([this](bool away) { userWent(away); }),
                idleness_->sessionEnded.add([this] { sessionEnded.notify(); })};
}

void SaverKeeper::userWent(bool away) {
    away_ = away;
    heldBack_ = false;
    if (!away) {
        endSaver();
    }
    next_.start(0);
}

void SaverKeeper::consider() {
    if (after_ != watchedTime_ && !saverRuns()) {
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
    next_.start(std::min(after_, inhibitorLook));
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
    if (problem.empty() || dismissed_) {
        failures_ = 0;
        next_.start(away_ ? after_ : std::chrono::milliseconds(0));
        return;
    }
    const auto pause = firstRetry * (1 << std::min(failures_++, mostDoublings));
    logLine("the saver " + problem + "; it is tried again in " +
            formatSeconds(static_cast<double>(pause.count()) / 1000));
    next_.start(pause);
}

} // namespace glow
