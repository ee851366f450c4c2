// A thread for work that would hold up a frame.
#pragma once

#include "host/mailbox.hpp"

#include <condition_variable>
#include <thread>

namespace glow {

class Worker {
public:
    using Sequel = std::function<void()>;
    using Job = std::function<Sequel()>;

    /// Waits for the job under way, and drops the others and every sequel.
    ~Worker();

    /// Jobs run one at a time, and the sequel of each in the event loop. Both are destroyed there, so they
    /// may keep alive what only the main thread may touch.
    void start(Job job);

private:
    void serve();

    Mailbox mainThread_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    bool ending_ = false;
    std::thread thread_; ///< from the first job
};

} // namespace glow
