#include "runner/debugging.hpp"

#include <array>
#include <charconv>
#include <string_view>
#include <sys/prctl.h>
#include <unistd.h>

namespace glow {
namespace {

/// A signal handler: the heap may be broken, so it allocates nothing.
void waitForDebugger(int /*signal*/, siginfo_t* /*about*/, void* /*context*/) {
    constexpr std::string_view words = "it crashed, and waits for you. To see where: gdb -ex bt -p ";
    std::array<char, words.size() + 16> line{};
    char* end = std::to_chars(&line[words.copy(line.data(), words.size())], &line.back(), ::getpid()).ptr;
    *end++ = '\n';
    while (::write(STDERR_FILENO, line.data(), end - line.data()) < 0) {
        ::usleep(100'000); // the log is full
    }
    while (true) {
        ::pause();
    }
}

} // namespace

void letDebuggerAttach() { ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); }

void handleCrashes(void (*handler)(int, siginfo_t*, void*)) {
    static std::array<char, 128 * 1024> spareStack; // for when the crash is a stack overflow
    const stack_t stack{spareStack.data(), 0, spareStack.size()};
    ::sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_ONSTACK | SA_SIGINFO;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
        struct sigaction present = {};
        if (::sigaction(signal, nullptr, &present) == 0 && present.sa_handler == SIG_DFL) {
            ::sigaction(signal, &action, nullptr);
        }
    }
}

void holdCrashes() { handleCrashes(waitForDebugger); }

} // namespace glow
