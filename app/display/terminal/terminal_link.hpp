// All traffic with a terminal, on the event loop: modes, frames out, and reports in.
#pragma once

#include "display/terminal/capabilities.hpp"
#include "display/terminal/link_pacer.hpp"
#include "display/terminal/posix_terminal.hpp"

#include <QSocketNotifier>
#include <QTimer>

namespace glow {

class TerminalLink {
public:
    struct Listener {
        std::function<void()> reset; ///< it was taken, given back or resized, so its screen is unknown
        std::function<void()> ready; ///< it may have become ready
        std::function<void(const Report&)> reported;
        std::function<void(const std::string&)> printed; ///< by the rest of the program, and kept back
        std::function<void()> hungUp;
    };

    TerminalLink(const Capabilities& capabilities, Listener listener);

    /// Takes the terminal now, or as soon as the program is in the foreground. Call it once.
    void open();
    void suspend();

    bool taken() const { return terminal_.taken(); }
    PosixTerminal::WindowSize size() const { return terminal_.size(); }

    /// Whether a frame would be drawn promptly. If not, it is better dropped.
    bool ready() const;
    void sendFrame(std::string bytes);
    /// Without it, the user can select text.
    void captureMouse(bool capture);

private:
    void take();
    void send(std::string_view bytes);
    void flush();
    void receive();
    void pass(const std::vector<Report>& reports);
    void signalled();
    void poll();

    Capabilities capabilities_;
    Listener listener_;
    PosixTerminal terminal_;
    InputParser parser_;
    LinkPacer pacer_;
    std::string unsent_;
    std::size_t sent_ = 0; ///< of `unsent_`
    bool mouse_ = true;
    QSocketNotifier readable_;
    QSocketNotifier writable_;
    QSocketNotifier signals_;
    QTimer escapeTimer_;
    QTimer pollTimer_;
};

} // namespace glow
