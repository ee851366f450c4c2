#include "desktop/setup/kiosk_session.hpp"

#include "base/failure.hpp"
#include "desktop/child_program.hpp"
#include "desktop/message_bus.hpp"

#include <QRandomGenerator>

#include <array>
#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

namespace glow {
namespace {

constexpr std::chrono::milliseconds showAnswer{3000};
constexpr std::chrono::milliseconds showCleanUp{10'000};
constexpr std::chrono::milliseconds serverGrace{4000};

/// The kernel names it, and says who sent each message.
FileHandle openNotifyInbox() {
    FileHandle inbox(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int yes = 1;
    const sockaddr unnamed{.sa_family = AF_UNIX};
    if (!inbox || ::setsockopt(inbox.get(), SOL_SOCKET, SO_PASSCRED, &yes, sizeof yes) != 0 ||
        ::bind(inbox.get(), &unnamed, sizeof unnamed.sa_family) != 0) {
        throw Failure::fromErrno("cannot make a socket for the show");
    }
    return inbox;
}

std::string notifyAddressOf(const FileHandle& inbox) {
    sockaddr_un address{};
    socklen_t size = sizeof address;
    ::getsockname(inbox.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return "@" + std::string(address.sun_path + 1);
}

/// An Xauthority entry for any display. Without one, every user of the machine could watch and type.
QByteArray newXAuthority() {
    std::array<quint32, 4> cookie{};
    QRandomGenerator::system()->fillRange(cookie.data(), cookie.size());
    return QByteArray::fromHex("ffff 0000 0000 0012") + "MIT-MAGIC-COOKIE-1" + QByteArray::fromHex("0010") +
           QByteArray(reinterpret_cast<const char*>(cookie.data()), sizeof cookie);
}

} // namespace

KioskSession::KioskSession(DisplayServer server, const std::vector<std::string>& show)
    : socket_(openNotifyInbox()), readable_(socket_.get(), QSocketNotifier::Read) {
    QObject::connect(&readable_, &QSocketNotifier::activated, [this] { relay(); });
    const auto keep = [this](QProcess& process, const std::string& name) {
        keepAsChild(process);
        whenEnded(process, [this, name](const std::string& problem) {
            ended.notify(problem.empty() ? "" : name + " " + problem);
        });
    };
    keep(server_, server == DisplayServer::cage ? "cage, or the show in it," : "the X server");
    keep(show_, "the show");
    if (!hasSessionBus()) {
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:"); // or Qt would have one launched
    }
    // For the show alone: an X server would say READY as well.
    std::vector<std::string> command{"/bin/sh", "-c",
                                     "NOTIFY_SOCKET=" + notifyAddressOf(socket_) + " WATCHDOG_USEC=" +
                                         std::to_string(service_.watchdog().count()) + R"( exec "$0" "$@")"};
    command.insert(command.end(), show.begin(), show.end());
    server == DisplayServer::cage ? startCage(command) : startX(command);
}

KioskSession::~KioskSession() {
    server_.disconnect();
    show_.disconnect();
    endShow();
    endProgram(show_, showAnswer);
    if (showHandle_ && server_.program() == u"cage") {
        server_.waitForFinished(2000); // it ends with its program, and may abort on a signal meanwhile
    }
    endProgram(server_, serverGrace);
}

void KioskSession::startCage(const std::vector<std::string>& show) {
    qputenv("QT_QPA_PLATFORM", "wayland");
    qputenv("WLR_LIBINPUT_NO_DEVICES", "1"); // it would not start with no keyboard or mouse
    std::vector<std::string> command{"cage", "-d", "--"};
    command.insert(command.end(), show.begin(), show.end());
    setCommand(server_, command);
    server_.start();
}

void KioskSession::startX(const std::vector<std::string>& show) {
    authority_.setFileTemplate(qEnvironmentVariable("XDG_RUNTIME_DIR", "/tmp") + "/idleglow-xauthority");
    if (!authority_.open() || authority_.write(newXAuthority()) < 0 || !authority_.flush()) {
        throw Failure::system("cannot write " + authority_.fileTemplate().toStdString() + ": " +
                              authority_.errorString().toStdString());
    }
    setCommand(server_,
               {"Xorg", "vt" + qEnvironmentVariable("XDG_VTNR", "1").toStdString(), "-keeptty", "-nolisten",
                "tcp", "-noreset", "-auth", authority_.fileName().toStdString(), "-displayfd", "1"});
    setCommand(show_, show);
    server_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    QObject::connect(&server_, &QProcess::readyRead, [this] {
        while (server_.canReadLine()) {
            bool isNumber = false;
            const uint display = server_.readLine().trimmed().toUInt(&isNumber);
            if (isNumber && show_.state() == QProcess::NotRunning) {
                qputenv("DISPLAY", ":" + QByteArray::number(display));
                qputenv("XAUTHORITY", authority_.fileName().toLocal8Bit());
                qputenv("QT_QPA_PLATFORM", "xcb");
                qunsetenv("WAYLAND_DISPLAY");
                outputs_.emplace();
                show_.start();
            }
        }
    });
    server_.start();
}

void KioskSession::relay() {
    while (true) {
        std::array<char, 256> text{};
        iovec part{text.data(), text.size()};
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(ucred))> control{};
        msghdr message{.msg_iov = &part,
                       .msg_iovlen = 1,
                       .msg_control = control.data(),
                       .msg_controllen = control.size()};
        const auto size = ::recvmsg(socket_.get(), &message, 0);
        const cmsghdr* header = size < 0 ? nullptr : CMSG_FIRSTHDR(&message);
        if (header == nullptr) {
            return;
        }
        ucred sender{};
        std::memcpy(&sender, CMSG_DATA(header), sizeof sender);
        if (sender.uid == ::getuid()) {
            if (!showHandle_) {
                showHandle_ = FileHandle(static_cast<int>(::syscall(SYS_pidfd_open, sender.pid, 0)));
            }
            const std::string_view said(text.data(), static_cast<std::size_t>(size));
            showStops_ = showStops_ || said == "STOPPING=1";
            service_.send(said);
        }
    }
}

/// Before the server, so that it can wake the display. One that hangs does not say STOPPING, and gets less
/// time.
void KioskSession::endShow() {
    relay();
    const auto endsOn = [this](int signal, std::chrono::milliseconds time) {
        ::syscall(SYS_pidfd_send_signal, showHandle_.get(), signal, nullptr, 0);
        pollfd gone{showHandle_.get(), POLLIN};
        return TEMP_FAILURE_RETRY(::poll(&gone, 1, static_cast<int>(time.count()))) > 0;
    };
    if (showHandle_ && !endsOn(SIGTERM, showAnswer)) {
        relay();
        if (!showStops_ || !endsOn(0, showCleanUp)) {
            logLine("the show does not end, and is killed");
            endsOn(SIGKILL, showAnswer);
        }
    }
}

} // namespace glow
