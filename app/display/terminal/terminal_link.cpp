#include "display/terminal/terminal_link.hpp"

#include "base/failure.hpp"

namespace glow {
namespace {

using LinkClock = std::chrono::steady_clock;

constexpr std::string_view mouseOn = "\x1b[?1002h\x1b[?1006h";
constexpr std::string_view mouseOff = "\x1b[?1006l\x1b[?1002l";

std::string setUpSequenceFor(const Capabilities& capabilities) {
    std::string bytes = "\x1b[?1049h\x1b[?25l\x1b[?7l"; // the other screen, no cursor, no wrapping
    if (capabilities.modern) {
        bytes += "\x1b[?1004h\x1b[>15u\x1b[?u"; // focus reports; the kitty keyboard, and whether it took
    }
    if (capabilities.mayBeDirect) {
        bytes += "\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\"; // XTGETTCAP for RGB, and for Tc
    }
    return bytes + "\x1b[m\x1b[H\x1b[J";
}

std::string resetSequenceFor(const Capabilities& capabilities) {
    // A frame may have been cut anywhere. CAN and ST end a sequence, and the space ends a UTF-8 character.
    std::string bytes = "\x18\x1b\\ ";
    if (capabilities.modern) {
        bytes.append("\x1b[?2026l\x1b[<u\x1b[?1004l").append(mouseOff);
    }
    // Clearing is for a terminal that has only one screen.
    return bytes + "\x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l";
}

} // namespace

TerminalLink::TerminalLink(const Capabilities& capabilities, Listener listener)
    : capabilities_(capabilities), listener_(std::move(listener)), terminal_(resetSequenceFor(capabilities)),
      readable_(terminal_.descriptor(), QSocketNotifier::Read),
      writable_(terminal_.descriptor(), QSocketNotifier::Write),
      signals_(terminal_.signalDescriptor(), QSocketNotifier::Read) {
    readable_.setEnabled(false);
    writable_.setEnabled(false);
    QObject::connect(&readable_, &QSocketNotifier::activated, [this] { receive(); });
    QObject::connect(&signals_, &QSocketNotifier::activated, [this] { signalled(); });
    QObject::connect(&writable_, &QSocketNotifier::activated, [this] {
        flush();
        listener_.ready();
    });
    escapeTimer_.setSingleShot(true);
    escapeTimer_.callOnTimeout([this] {
        receive(); // it may be we who were late
        if (!escapeTimer_.isActive()) {
            pass(parser_.giveUp());
        }
    });
    pollTimer_.setInterval(std::chrono::milliseconds(250));
    pollTimer_.callOnTimeout([this] { poll(); });
}

void TerminalLink::open() {
    pollTimer_.start();
    take();
    if (!taken()) {
        logLine("this is a background job, so the picture waits for `fg`");
    }
}

void TerminalLink::take() {
    unsent_.clear();
    sent_ = 0;
    parser_ = {};
    readable_.setEnabled(terminal_.take());
    send(setUpSequenceFor(capabilities_)
             .append(capabilities_.modern && mouse_ ? mouseOn : "")
             .append(pacer_.greeting(LinkClock::now())));
    listener_.reset();
}

void TerminalLink::suspend() { terminal_.suspend(); }

bool TerminalLink::ready() const { return taken() && unsent_.empty() && pacer_.ready(LinkClock::now()); }

void TerminalLink::sendFrame(std::string bytes) { send(bytes.append(pacer_.afterFrame(LinkClock::now()))); }

void TerminalLink::captureMouse(bool capture) {
    if (std::exchange(mouse_, capture) != capture && capabilities_.modern) {
        send(capture ? mouseOn : mouseOff);
    }
}

void TerminalLink::send(std::string_view bytes) {
    unsent_ += bytes;
    flush();
}

void TerminalLink::flush() {
    if (!unsent_.empty()) {
        sent_ += terminal_.write(std::string_view(unsent_).substr(sent_));
    }
    if (sent_ == unsent_.size()) {
        unsent_.clear();
        sent_ = 0;
    }
    writable_.setEnabled(!unsent_.empty());
}

void TerminalLink::receive() {
    const auto bytes = terminal_.read();
    readable_.setEnabled(bytes && taken());
    if (!bytes) {
        writable_.setEnabled(false);
        listener_.hungUp();
    } else if (!bytes->empty()) {
        pass(parser_.feed(*bytes));
        if (parser_.waiting()) {
            // If an answer is due, this may be its first byte, and otherwise the answer will settle it.
            escapeTimer_.start(std::chrono::milliseconds(pacer_.expectsAnswer() ? 600 : 60));
        } else {
            escapeTimer_.stop();
        }
        listener_.ready();
    }
}

void TerminalLink::pass(const std::vector<Report>& reports) {
    for (const Report& report : reports) {
        if (const auto* notice = std::get_if<Notice>(&report)) {
            pacer_.answered(*notice, LinkClock::now());
        }
        listener_.reported(report);
    }
}

void TerminalLink::signalled() {
    const PosixTerminal::Signals signals = terminal_.takeSignals();
    if (signals.continued && pollTimer_.isActive()) {
        terminal_.giveBack(); // after SIGSTOP we still hold it, but the shell has changed its modes
        take();
    } else if (signals.resized) {
        listener_.reset();
    }
}

// No signal says that a running job has been brought to the foreground, or that a line has been logged.
void TerminalLink::poll() {
    if (!taken()) {
        if (terminal_.take()) {
            take();
        }
        return;
    }
    if (const std::string text = terminal_.newOutput(); !text.empty()) {
        listener_.printed(text);
    }
    if (unsent_.empty()) {
        send(pacer_.reminder(LinkClock::now()));
    }
    listener_.ready();
}

} // namespace glow
