// The terminal on standard output. Every system call that the terminal display makes is behind this class.
#pragma once

#include "model/frame.hpp"

#include <memory>
#include <optional>
#include <string>

namespace glow {

/// Whether standard output is a terminal.
bool hasTerminal();
/// False while a shell runs this program as a background job.
bool isInForeground();

/// While it is taken, the terminal is raw, and whatever else the program prints to it is kept back. It is
/// given back when this is destroyed, and before any signal stops or ends the program. So make this after
/// whatever else handles those signals, and only one at a time. Nothing here waits, but for giving back.
class PosixTerminal {
public:
    struct WindowSize {
        Size cells; ///< either is empty if the terminal does not say
        Size pixels;
    };

    struct Signals {
        bool resized = false;
        bool continued = false; ///< the program was stopped, and the shell may have had the terminal
    };

    /// `farewell` undoes every mode that may be switched on while the terminal is taken.
    explicit PosixTerminal(std::string farewell);
    ~PosixTerminal();

    /// Fails while the program is in the background, and once it is ending.
    bool take();
    bool taken() const;
    /// Sends the farewell, swallows what the terminal had still to say, and prints what was kept back.
    void giveBack();
    /// Gives it back and stops the job, as Ctrl-Z would have.
    void suspend();

    /// Returns how many of the bytes there was room for.
    std::size_t write(std::string_view bytes);
    /// What has arrived, or nothing once the terminal has hung up.
    std::optional<std::string> read();
    /// What has been kept back since the last call.
    std::string newOutput();
    WindowSize size() const;
    Signals takeSignals();

    int descriptor() const;
    /// Readable when `takeSignals` has news.
    int signalDescriptor() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace glow
