#include "runner/crash_site.hpp"

#include "model/wire.hpp"
#include "runner/debugging.hpp"

#include <array>
#include <atomic>
#include <unistd.h>

namespace glow {
namespace {

// A signal handler can reach only globals, and may not allocate. So the message is encoded beforehand.
std::array<char, 512> siteMessage;
std::atomic<std::size_t> siteBytes{0};

void sendSiteAndDie(int signal, siginfo_t* about, void* /*context*/) {
    const bool ownDoing = about->si_code > 0 || about->si_pid == ::getpid();
    if (const std::size_t bytes = siteBytes.exchange(0); bytes > 0 && ownDoing) {
        [[maybe_unused]] const auto sent = ::write(wire::channelDescriptor, siteMessage.data(), bytes);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

void reportCrashSites() { handleCrashes(sendSiteAndDie); }

CrashSite::CrashSite(const std::string& callback, const std::string& given) {
    const std::string message = wire::encode(wire::Reply(
        wire::Crashing{"in its " + callback + " callback" + (given.empty() ? "" : ", given ") + given}));
    if (message.size() <= siteMessage.size()) {
        siteBytes = message.copy(siteMessage.data(), message.size());
    }
}

CrashSite::~CrashSite() { siteBytes = 0; }

} // namespace glow
