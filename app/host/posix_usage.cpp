#include "host/posix_usage.hpp"

#include "host/posix_process.hpp"

#include <cstdlib>
#include <ctime>
#include <fcntl.h>

namespace glow {
namespace {

/// One of the kernel's files of "Name: number" lines.
class ProcTable {
public:
    ProcTable(int pid, const char* name) {
        const std::string path = "/proc/" + std::to_string(pid) + "/" + name;
        text_ = readAvailable(FileHandle(::open(path.c_str(), O_RDONLY | O_CLOEXEC))).value_or("");
    }

    std::size_t operator[](const std::string& name) const {
        const std::size_t at = text_.find("\n" + name + ":");
        return at == std::string::npos ? 0 : std::strtoull(&text_[at + name.size() + 2], nullptr, 10);
    }

private:
    std::string text_;
};

} // namespace

ProcessUsage usageOf(int pid) {
    const ProcTable status(pid, "status");
    return {(status["VmRSS"] - status["RssFile"] + status["VmSwap"]) * 1024,
            static_cast<int>(status["Threads"])};
}

std::size_t heapBytesOf(int pid) {
    const ProcTable totals(pid, "smaps_rollup");
    const std::size_t kilobytes = totals["Anonymous"] + totals["Swap"];
    return kilobytes > 0 ? kilobytes * 1024 : usageOf(pid).memoryBytes; // a kernel may be built without it
}

std::chrono::nanoseconds cpuTimeOf(int pid) {
    clockid_t clock = 0;
    timespec time{};
    if (pid > 0 && ::clock_getcpuclockid(pid, &clock) == 0) {
        ::clock_gettime(clock, &time);
    }
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace glow
