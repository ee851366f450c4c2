#include "session.hpp"

#include <QDir>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace testing {
namespace {

QStringList busCommand(const Home& home) {
    const QByteArray config = "<busconfig><listen>unix:dir=" + home.path().toUtf8() +
                              "</listen><policy context='default'><allow user='*'/><allow own='*'/>"
                              "<allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>";
    return {"dbus-daemon", "--nofork", "--print-address", "--config-file", home.write("bus.conf", config)};
}

QString xfconfDaemon() {
    QFile service("/usr/share/dbus-1/services/org.xfce.Xfconf.service");
    if (!service.open(QIODevice::ReadOnly)) {
        qFatal("xfconf is not installed");
    }
    return QString(service.readAll()).section("Exec=", 1).section('\n', 0, 0);
}

QStringList swayCommand(Home& home, const QString& config) {
    const QString file =
        config.isEmpty() ? home.write("sway.conf", "xwayland disable\noutput * mode 320x200\n") : config;
    handToOrdinaryUser(home);
    return asOrdinaryUser({"env", "WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1",
                           "sway", "--debug", "--config", file});
}

} // namespace

QStringList asOrdinaryUser(const QStringList& command) {
    const QStringList nobody{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
                             "--pdeathsig=TERM"};
    return getuid() == 0 ? nobody + command : command;
}

void handToOrdinaryUser(const Home& home) {
    if (getuid() == 0) {
        home.execute("chown", {"-R", "65534:65534", home.path()});
    }
}

QString installInto(const Home& home, const QString& prefix) {
    QDir().mkpath(home.path(prefix));
    home.execute("sh",
                 {"-c",
                  R"(cd "$0" && cp -r --parents bin/idleglow libexec $(find lib* -name doom-fire.so) "$1")",
                  buildPath(""), home.path(prefix)});
    return home.path(prefix + "/bin/idleglow");
}

void offerProgram(Home& home, const QString& name, const QByteArray& script) {
    QFile::setPermissions(home.write("tools/bin/" + name, "#!/bin/sh\n" + script + "\n"),
                          QFile::Permissions(0x7755));
    home.environment.insert("PATH", home.path("tools/bin") + ":" + qEnvironmentVariable("PATH"));
}

QByteArray commandLineOf(qint64 pid) {
    QFile file(QStringLiteral("/proc/%1/cmdline").arg(pid));
    return file.open(QIODevice::ReadOnly) ? file.readAll().replace('\0', '|') : QByteArray();
}

bool hasEnded(qint64 pid) { return commandLineOf(pid).isEmpty(); }

qint64 descendantOf(qint64 pid, const QByteArray& words) {
    for (const qint64 child : pid > 0 ? childrenOf(pid) : QList<qint64>()) {
        const qint64 deeper = descendantOf(child, words);
        if (deeper != 0 || commandLineOf(child).contains(words)) {
            return deeper != 0 ? deeper : child;
        }
    }
    return 0;
}

Background::Background(const Home& home, const QStringList& command) {
    process.setProcessEnvironment(home.environment);
    process.setWorkingDirectory(home.path());
    process.setStandardInputFile(QProcess::nullDevice());
    process.setProcessChannelMode(QProcess::MergedChannels);
    endWithUs(process);
    process.start(command.front(), command.mid(1));
    if (!process.waitForStarted()) {
        qFatal("cannot start %s", qPrintable(command.front()));
    }
}

Background::~Background() {
    process.terminate();
    eventually([&] { return ended(); });
}

PrivateBus::PrivateBus(Home& home) : daemon_(home, busCommand(home)) {
    const auto printed = [&] { return daemon_.said().section("unix:", 1); };
    if (!eventually([&] { return printed().contains('\n'); })) {
        qFatal("the bus did not start: %s", qPrintable(daemon_.said()));
    }
    address = "unix:" + printed().section('\n', 0, 0);
    home.environment.insert("DBUS_SESSION_BUS_ADDRESS", address);
    home.environment.insert("DBUS_SYSTEM_BUS_ADDRESS", address);
}

Xfconf::Xfconf(const Home& home) : home_(home), daemon_(home, {xfconfDaemon()}) {
    if (!eventually([&] { return home.execute("xfconf-query", {"--list"}).status == 0; })) {
        qFatal("xfconfd did not start: %s", qPrintable(daemon_.said()));
    }
}

Finished Xfconf::operator()(const QString& words) const {
    return home_.execute("xfconf-query", ("-c xfce4-screensaver " + words).split(' '));
}

Sway::Sway(Home& home, const QString& config) : Background(home, swayCommand(home, config)), home_(home) {
    if (!eventually([&] { return said().contains("Running compositor on wayland display") || ended(); }) ||
        ended()) {
        qFatal("Sway did not start: %s", qPrintable(said()));
    }
    const auto made = [&](const char* pattern) {
        return QDir(home.path()).entryList({pattern}, QDir::System).value(0);
    };
    home.environment.insert("WAYLAND_DISPLAY", made("wayland-?"));
    home.environment.insert("SWAYSOCK", home.path(made("sway-ipc*")));
    home.environment.insert("QT_QPA_PLATFORM", "wayland");
}

NotifySocket::NotifySocket(Home& home, bool abstract)
    : socket_(socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    const QByteArray name = (abstract ? "@" : "") + home.path("notify").toUtf8();
    sockaddr_un address{.sun_family = AF_UNIX};
    std::copy(name.begin() + abstract, name.end(), address.sun_path + abstract);
    if (bind(socket_, reinterpret_cast<sockaddr*>(&address), offsetof(sockaddr_un, sun_path) + name.size()) !=
        0) {
        qFatal("cannot bind %s", name.data());
    }
    home.environment.insert("NOTIFY_SOCKET", name);
    home.environment.insert("WATCHDOG_USEC", "300000");
    home.environment.insert("WATCHDOG_PID", "1");
}

NotifySocket::~NotifySocket() { close(socket_); }

QStringList NotifySocket::heard() {
    char text[256];
    for (ssize_t size = 0; (size = recv(socket_, text, sizeof text, 0)) > 0;) {
        heard_ += QString::fromUtf8(text, size).split('\n');
    }
    return heard_;
}

void WithinSession::adopt(const QProcessEnvironment& environment) {
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
        qunsetenv(qPrintable(name));
    }
    for (const QString& name : environment.keys()) {
        qputenv(qPrintable(name), environment.value(name).toUtf8());
    }
}

} // namespace testing
