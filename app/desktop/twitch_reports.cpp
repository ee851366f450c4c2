#include "desktop/twitch_reports.hpp"

#include "model/failure.hpp"

#include <QCoreApplication>
#include <QProcess>

#include <fcntl.h>
#include <sys/eventfd.h>

namespace glow {
namespace {

constexpr const char* twitchVariable = "_IDLEGLOW_TWITCH_FD";

FileHandle newTwitchCounter() {
    FileHandle counter(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (!counter) {
        throw Failure::fromErrno("cannot make a descriptor for the saver");
    }
    return counter;
}

class TwitchReporter : public QObject {
public:
    explicit TwitchReporter(int counter) : counter_(counter) { qApp->installEventFilter(this); }

private:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched->isWindowType() &&
            (event->type() == QEvent::MouseMove || event->type() == QEvent::Enter)) {
            ::eventfd_write(counter_.get(), 1);
        }
        return false;
    }

    FileHandle counter_;
};

} // namespace

TwitchReports::TwitchReports(QProcess& saver)
    : counter_(newTwitchCounter()), arrivals_(counter_.get(), QSocketNotifier::Read) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(twitchVariable, QString::number(counter_.get()));
    saver.setProcessEnvironment(environment);
    saver.setChildProcessModifier([before = saver.childProcessModifier(), counter = counter_.get()] {
        before ? before() : void();
        ::fcntl(counter, F_SETFD, 0);
    });
    QObject::connect(&arrivals_, &QSocketNotifier::activated, [this] {
        if (eventfd_t count = 0; ::eventfd_read(counter_.get(), &count) == 0) {
            latest_ = std::chrono::steady_clock::now();
        }
    });
}

Subscription reportTwitches() {
    const int counter = qEnvironmentVariableIntValue(twitchVariable);
    qunsetenv(twitchVariable);
    return counter > 0 && ::fcntl(counter, F_SETFD, FD_CLOEXEC) == 0
               ? std::make_shared<TwitchReporter>(counter)
               : nullptr;
}

} // namespace glow
