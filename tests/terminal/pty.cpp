#include "pty.hpp"

#include <QCoreApplication>
#include <QDeadlineTimer>

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

namespace testing {

Pty::Pty(glow::Size size)
    : screen(size), master_(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
    ::unlockpt(master_.get());
    slave_ = glow::FileHandle(::open(::ptsname(master_.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (!slave_) {
        qFatal("cannot open a pseudo-terminal");
    }
    resize(size);
    modesBefore_ = modes();
    home.environment.insert("TERM", "xterm-256color");
    home.environment.insert("COLORTERM", "truecolor");
    home.environment.insert("PS1", "ready>");
    for (const char* name : {"NO_COLOR", "STY", "XTERM_VERSION", "ENV"}) {
        home.environment.remove(name);
    }
}

Pty::~Pty() {
    hangUp();
    process.kill();
    process.waitForFinished();
}

void Pty::run(const QString& program, const QStringList& arguments) {
    process.setProcessEnvironment(home.environment);
    process.setWorkingDirectory(home.path());
    process.setChildProcessModifier([slave = slave_.get()] {
        ::setsid();
        ::ioctl(slave, TIOCSCTTY, 0);
        for (const int standard : {0, 1, 2}) {
            ::dup2(slave, standard);
        }
        for (const int number :
             {SIGINT, SIGQUIT, SIGHUP, SIGTSTP}) { // whatever started the tests may ignore them
            std::signal(number, SIG_DFL);
        }
        const rlimit noCores{};
        ::setrlimit(RLIMIT_CORE, &noCores);
    });
    process.start(program, arguments);
    process.waitForStarted();
}

void Pty::start(const QStringList& arguments) { run(programPath(), arguments); }

QStringList Pty::probeArguments() {
    return {"term", "probe", "--plugin-dir", buildPath("tests/terminal"), "--fade", "0"};
}

void Pty::startProbe(const QStringList& more) { start(probeArguments() << "--no-remote" << more); }

bool Pty::startShell() {
    run("/bin/sh", {"-i"});
    return shows("ready>");
}

std::size_t Pty::readSome(std::size_t most) {
    std::string bytes(most, '\0');
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(::read(master_.get(), bytes.data(), most), 0)));
    received += bytes;
    if (const std::string replies = screen.feed(bytes); answers) {
        type(replies);
    }
    return bytes.size();
}

bool Pty::until(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(20'000);
    while (!condition()) {
        if (deadline.hasExpired()) {
            qInfo().noquote() << "The screen:\n" << screen.text();
            return false;
        }
        pollfd output{reads ? master_.get() : -1, POLLIN, 0};
        for (int turns = 0; turns < 16 && ::poll(&output, 1, turns == 0 ? 5 : 0) > 0; ++turns) {
            readSome(4096);
        }
        QCoreApplication::processEvents();
    }
    return true;
}

bool Pty::shows(const QString& text) {
    return until([&] { return screen.text().contains(text); });
}

bool Pty::ends() {
    const bool ended = until([&] { return process.state() == QProcess::NotRunning; });
    while (reads && readSome(4096) > 0) {
    }
    return ended;
}

void Pty::type(std::string_view bytes) {
    if (!bytes.empty() && ::write(master_.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
        qFatal("cannot type into the pseudo-terminal");
    }
}

void Pty::resize(glow::Size size) {
    if (!size.empty()) {
        screen.resize(size);
    }
    const winsize window{static_cast<unsigned short>(size.height), static_cast<unsigned short>(size.width), 0,
                         0};
    ::ioctl(master_.get(), TIOCSWINSZ, &window);
}

void Pty::signal(int number) const {
    if (process.processId() > 0) {
        ::kill(static_cast<pid_t>(process.processId()), number);
    }
}

std::string Pty::modes() const {
    termios now{};
    ::tcgetattr(slave_.get(), &now);
    std::string text(std::begin(now.c_cc), std::end(now.c_cc));
    for (const tcflag_t flags : {now.c_iflag, now.c_oflag, now.c_cflag, now.c_lflag}) {
        text += ' ' + std::to_string(flags);
    }
    return text;
}

bool Pty::isRaw() const { return modes() != modesBefore_; }

bool Pty::isFull() const {
    pollfd room{slave_.get(), POLLOUT, 0};
    return ::poll(&room, 1, 0) == 0;
}

QString Pty::damage() {
    QStringList found;
    const auto note = [&](bool wrong, const char* what) { wrong ? found.append(what) : void(); };
    note(isRaw(), "its line discipline");
    note((::fcntl(slave_.get(), F_GETFL) & O_NONBLOCK) != 0, "it does not block");
    note(screen.alternateScreen, "the alternate screen");
    note(!screen.cursorVisible, "no cursor");
    note(screen.reportsMouse, "mouse reports");
    for (const auto& [on, off] : {std::pair{"[?2026h", "[?2026l"},
                                  {"[>15u", "[<u"},
                                  {"[?1004h", "[?1004l"},
                                  {"[?1006h", "[?1006l"},
                                  {"[?7l", "[?7h"}}) {
        const std::size_t last = received.rfind(on);
        note(last != std::string::npos && received.find(off, last) == std::string::npos, on);
    }
    screen.feed("@\r\n");
    const QString text = screen.text();
    const auto at = static_cast<int>(text.lastIndexOf('@'));
    const int stride = screen.size().width + 1;
    note(at < 0 || screen.at(at % stride, at / stride) !=
                       glow::Cell{'@', Emulator::defaultColor, Emulator::defaultColor},
         "the pen");
    note(text.contains(u'▀') || text.contains(u'\uFFFD') || text.contains("^["), "leftovers on the screen");
    return found.join(", ");
}

} // namespace testing
