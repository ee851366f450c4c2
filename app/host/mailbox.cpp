#include "host/mailbox.hpp"

#include <QCoreApplication>

namespace glow {

void Mailbox::post(std::function<void()> work) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(work));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Mailbox::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    const auto work = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    work();
}

} // namespace glow
