// Qt's thread pool hands a job over under a lock that ThreadSanitizer cannot see. The linker puts this in
// front of QThreadPool::start(QRunnable*, int), to hand it over under one that it can.
#include <QThreadPool>

#include <memory>
#include <mutex>

void startInPool(QThreadPool* pool, QRunnable* job, int priority) asm("__real_" POOL_START);
void startInOrder(QThreadPool* pool, QRunnable* job, int priority) asm("__wrap_" POOL_START);

namespace {

std::mutex handover;

struct OrderedJob : QRunnable {
    void run() override {
        handover.lock();
        handover.unlock();
        job->run();
    }

    std::unique_ptr<QRunnable> job;
};

} // namespace

void startInOrder(QThreadPool* pool, QRunnable* job, int priority) {
    const std::scoped_lock lock(handover);
    auto* ordered = new OrderedJob;
    ordered->job.reset(job);
    startInPool(pool, ordered, priority);
}
