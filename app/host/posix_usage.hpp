// What another process uses. Each figure is 0 once the process has gone.
#pragma once

#include <chrono>

namespace glow {

struct ProcessUsage {
    std::size_t memoryBytes = 0; ///< resident or swapped out, without libraries and other mapped files
    int threads = 0;
};

/// Cheap, and good to a megabyte or so.
ProcessUsage usageOf(int pid);

/// Its heap and stacks, exact to the page. The kernel walks all of its memory for this.
std::size_t heapBytesOf(int pid);

/// Of all its threads.
std::chrono::nanoseconds cpuTimeOf(int pid);

} // namespace glow
