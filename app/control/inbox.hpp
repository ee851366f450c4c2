// Carries work from the server's thread to the main one.
#pragma once

#include "host/mailbox.hpp"
#include "server/service.hpp"

#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace glow {

/// The owner's work goes first. Strangers, one of whom may be the owner arriving, take turns with guests, so
/// that neither can hold up the other. It works a few milliseconds at a time, so that frames come between.
class Inbox {
public:
    using Standing = server::Standing;

    /// From any thread.
    void post(Standing whose, std::function<void()> work);
    /// Until this is called, work only gathers.
    void open();

private:
    void wake();
    void drain();

    Mailbox mainThread_;
    std::mutex mutex_;
    std::map<Standing, std::deque<std::function<void()>>> queues_;
    Standing servedLast_ = Standing::guest;
    bool awake_ = true;
};

} // namespace glow
