#include "runner/sandbox.hpp"

#include "model/failure.hpp"
#include "runner/landlock_rules.hpp"
#include "runner/seccomp_filter.hpp"

#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <linux/capability.h>

namespace glow {
namespace {

void lowerLimit(int resource, rlim_t most) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_max = std::min(limit.rlim_max, most);
    limit.rlim_cur = std::min(limit.rlim_cur, limit.rlim_max);
    ::setrlimit(resource, &limit);
}

/// A kiosk may run as root, whose capabilities would otherwise pass over limits and file modes.
void dropCapabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    ::syscall(SYS_capset, &header, none.data());
}

} // namespace

void dieWithHost(int host) {
    if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != host) {
        ::_exit(1);
    }
}

Confinement enterSandbox(const std::string& cacheFolder, std::uint64_t memoryBytes) {
    // GL drivers and thread stacks reserve far more than they touch, so this is only a backstop for one
    // huge allocation. The host watches resident memory.
    constexpr rlim_t reserve = rlim_t{2} << 30;
#ifndef __SANITIZE_ADDRESS__
    lowerLimit(RLIMIT_DATA, memoryBytes + reserve);
#endif
    lowerLimit(RLIMIT_FSIZE, rlim_t{64} << 20);
    lowerLimit(RLIMIT_NOFILE, 256);
    lowerLimit(RLIMIT_CORE, 0);
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
        throw Failure::fromErrno("cannot enter the sandbox");
    }
    const std::uint32_t landlockAbi = restrictFiles(cacheFolder);
    dropCapabilities();
    return {landlockAbi, restrictSystemCalls(landlockAbi)};
}

} // namespace glow
