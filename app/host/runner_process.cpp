#include "host/runner_process.hpp"

#include "host/posix_usage.hpp"
#include "model/failure.hpp"
#include "model/text.hpp"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QThread>

#include <unistd.h>

namespace glow {
namespace {

using namespace std::chrono_literals;

// Silence is counted in ticks rather than by the clock, so that waking from SIGSTOP or sleep is no hang.
constexpr std::chrono::milliseconds watchdogTick = 250ms;
constexpr int logLinesPerTick = 5;
constexpr int maxMessagesPerTick = 5000;
// A runner sends ten signs of life a second. The excess allows for a socket that filled while we were
// stopped.
constexpr int workingPerTick = 10;
constexpr int maxExcessWorking = 1000;
constexpr std::chrono::milliseconds endingPoll = 2ms;
constexpr int endingPolls = 150;
constexpr int maxThreads = 1024;  // far more would use up the process ids that a restart needs
constexpr int loadAllowance = 10; // how many times slower a busy machine may be

bool endsRequest(const wire::Reply& reply) {
    return std::holds_alternative<wire::Finished>(reply) || std::holds_alternative<wire::Advanced>(reply) ||
           std::holds_alternative<wire::Probed>(reply);
}

} // namespace

Path privateCache(const RunnerOptions& options, const Path& plugin) {
    const auto hash = QCryptographicHash::hash(plugin.c_str(), QCryptographicHash::Sha256);
    return options.cacheFolder /
           (plugin.stem().string().substr(0, 64) + "-" + hash.toHex().left(12).toStdString());
}

RunnerProcess::Handle RunnerProcess::start(const RunnerOptions& options, const std::string& name,
                                           const PluginFile* plugin, Listener listener) {
    return Handle(
        new RunnerProcess(options, name, plugin, std::move(listener), Channel::makePair(), makePipe()));
}

RunnerProcess::RunnerProcess(const RunnerOptions& options, const std::string& name, const PluginFile* plugin,
                             Listener listener, std::pair<FileHandle, FileHandle> sockets,
                             std::pair<FileHandle, FileHandle> log)
    : options_(options), listener_(std::move(listener)), channel_(std::move(sockets.first)),
      logPipe_(std::move(log.first)), log_(name), channelReady_(channel_.descriptor(), QSocketNotifier::Read),
      logReady_(logPipe_.get(), QSocketNotifier::Read) {
    const std::string cache = privateCache(options, plugin != nullptr ? plugin->path() : "probe");
    std::error_code ignored; // a plugin can do without its cache
    std::filesystem::create_directories(cache, ignored);
    std::vector<std::string> arguments{options.program, std::to_string(QCoreApplication::applicationPid()),
                                       cache, std::to_string(options.memoryMb)};
    if (options.debug) {
        arguments.push_back(plugin != nullptr ? plugin->path() : Path());
    }
    if (options.debug && ::isatty(STDERR_FILENO) != 0) {
        arguments.emplace_back("hold"); // someone is there to attach gdb to a crash
    }
    static_assert(wire::channelDescriptor == 3 && wire::pluginDescriptor == 4);
    child_.emplace(arguments,
                   std::vector{log.second.get(), log.second.get(), sockets.second.get(),
                               plugin != nullptr ? plugin->descriptor() : -1},
                   cache);
    connect(&channelReady_, &QSocketNotifier::activated, this, [this] { readMessage(); });
    connect(&logReady_, &QSocketNotifier::activated, this, [this] { readLog(); });
    connect(&watchdog_, &QTimer::timeout, this, [this] { watch(); });
    watchdog_.start(watchdogTick);
}

RunnerProcess::~RunnerProcess() {
    // Only at exit is the process still there, and then no event loop is left to wait in.
    for (int tries = 0; tries < endingPolls && !child_->ending(); ++tries) {
        QThread::msleep(1);
    }
    readLog();
}

void RunnerProcess::request(const wire::Request& request, std::chrono::seconds patience) {
    patience_ = patience;
    heard();
    messagesThisTick_ = 0;
    channel_.send(wire::encode(request),
                  Channel::Wait::no); // if it fails, the runner is dead or will be found hung
}

void RunnerProcess::grant(int descriptor, const std::string& refusal) {
    channel_.send(wire::encode(wire::Request(wire::Grant{refusal})), Channel::Wait::no, descriptor);
}

void RunnerProcess::grantFile(const std::function<FileHandle()>& open) {
    try {
        grant(open().get());
    } catch (const std::runtime_error& refusal) {
        grant(-1, refusal.what());
    }
}

void RunnerProcess::readMessage() {
    std::string_view bytes;
    const Channel::Status status = channel_.receive(bytes, Channel::Wait::no);
    if (status == Channel::Status::closed) {
        channelReady_.setEnabled(false);
        awaitEnding(endingPolls);
    }
    if (status != Channel::Status::message) {
        return;
    }
    try {
        const wire::Reply reply = wire::decodeReply(bytes);
        if (const auto* failed = std::get_if<wire::Failed>(&reply)) {
            throw Failure::effect(clipped(failed->reason, wire::maxReasonBytes, Newlines::keep));
        }
        if (const auto* crashing = std::get_if<wire::Crashing>(&reply);
            crashing != nullptr && crashSite_.empty()) {
            crashSite_ = " " + clipped(crashing->site, 200);
            return;
        }
        const bool working = std::holds_alternative<wire::Working>(reply);
        if (++messagesThisTick_ > maxMessagesPerTick || (working && ++excessWorking_ > maxExcessWorking)) {
            throw Failure::effect("it flooded the host with messages");
        }
        if (!patience_ && working) {
            return; // from a thread of its own, between two callbacks
        }
        if (!patience_) {
            throw Failure::effect("it sent a message that was not asked for");
        }
        heard();
        if (endsRequest(reply)) {
            patience_.reset();
        }
        listener_.replied(reply);
    } catch (const Failure& failure) {
        fail(failure.what());
    }
}

void RunnerProcess::readLog() {
    const auto output = readAvailable(logPipe_);
    log_.take(output.value_or(""));
    logReady_.setEnabled(output && !log_.flooded()); // a flood then fills its own pipe, and costs us nothing
}

void RunnerProcess::watch() {
    messagesThisTick_ = 0;
    excessWorking_ = std::max(0, excessWorking_ - workingPerTick);
    log_.allowMore(options_.debug ? LogRelay::burstLines : logLinesPerTick);
    logReady_.setEnabled(true);
    if (options_.debug) {
        return;
    }
    const ProcessUsage usage = usageOf(pid());
    if (usage.memoryBytes >> 20 > static_cast<std::size_t>(options_.memoryMb)) {
        fail("it used more than its " + std::to_string(options_.memoryMb) + " MB of memory");
    } else if (usage.threads > maxThreads) {
        fail("it started more than " + std::to_string(maxThreads) + " threads");
    } else if (deadline_ && ++ticks_ * watchdogTick > *deadline_) {
        fail("it took more than " + std::to_string(deadline_->count()) + " seconds", true);
    } else if (patience_ && ++silentTicks_ * watchdogTick > *patience_ && !starved(usage.threads)) {
        fail("it hung: it was silent for " + std::to_string(patience_->count()) + " seconds", true);
    }
}

void RunnerProcess::heard() {
    silentTicks_ = 0;
    if (options_.allowForLoad) {
        cpuWhenHeard_ = cpuTimeOf(pid());
    }
}

bool RunnerProcess::starved(int threads) const {
    const auto patience = patience_.value_or(0s);
    return options_.allowForLoad && silentTicks_ * watchdogTick <= patience * loadAllowance &&
           cpuTimeOf(pid()) - cpuWhenHeard_ < patience * std::clamp(threads, 1, QThread::idealThreadCount());
}

void RunnerProcess::awaitEnding(int triesLeft) {
    if (silenced_) {
        return;
    }
    if (const auto ending = child_->ending(); ending || triesLeft == 0) {
        fail(ending.value_or("it closed its connection to the host") + crashSite_);
    } else {
        QTimer::singleShot(endingPoll, this, [this, triesLeft] { awaitEnding(triesLeft - 1); });
    }
}

void RunnerProcess::fail(const std::string& reason, bool hung) {
    if (std::exchange(silenced_, true)) {
        return;
    }
    child_->kill();
    channelReady_.setEnabled(false);
    watchdog_.stop();
    readLog(); // its last words come before our verdict
    listener_.failed(reason, hung);
}

void RunnerProcess::retire() {
    silenced_ = true;
    channelReady_.setEnabled(false);
    watchdog_.stop();
    channel_.send(wire::encode(wire::Request(wire::Stop{})), Channel::Wait::no);
    setParent(QCoreApplication::instance());
    auto* reaper = new QTimer(this);
    connect(reaper, &QTimer::timeout, this, [this, polls = 0]() mutable {
        if (child_->ending()) {
            delete this;
        } else if (++polls == 15) {
            child_->kill();
        }
    });
    reaper->start(20ms);
}

} // namespace glow
