#include "runner/debugging.hpp"

#include <array>
#include <charconv>
#include <csignal>
#include <string_view>
#include <sys/prctl.h>
#include <unistd.h>

namespace glow {
namespace {

/// A signal handler: the heap may be broken, so it allocates nothing.
void waitForDebugger(int /*signal*/) {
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

void holdCrashes() {
    static std::array<char, 128 * 1024> spareStack; // for when the crash is a stack overflow
    const stack_t stack{spareStack.data(), 0, spareStack.size()};
    ::sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = waitForDebugger;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
        ::sigaction(signal, &action, nullptr);
    }
}

} // namespace glow
