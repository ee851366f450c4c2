// Reads what a terminal sends: keys, the mouse, and its answers to our questions.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace glow {

struct KeyReport {
    enum class Action {
        typed, ///< a press or a repeat, from a terminal that will not report the release
        press,
        repeat,
        release
    };

    std::string code;   ///< a W3C code: the place on the keyboard, or without the kitty protocol, a US one's
    char character = 0; ///< the ASCII character on the key, unshifted; 0 if it has none
    bool control = false;
    bool alt = false; ///< or any other modifier that belongs to the desktop
    Action action = Action::typed;

    bool operator==(const KeyReport&) const = default;
};

struct MouseReport {
    enum class Action { press, drag, release, wheelAway, wheelTowards };

    Action action = Action::press;
    bool secondary = false;
    int column = 0; ///< from 0
    int row = 0;

    bool operator==(const MouseReport&) const = default;
};

enum class Notice { focusLost, status, cursorPosition, hasDirectColor };

using Report = std::variant<KeyReport, MouseReport, Notice>;

/// Bytes may be cut anywhere. What it does not know is dropped whole, and never read as keys.
class InputParser {
public:
    std::vector<Report> feed(std::string_view bytes);

    /// True while it holds the start of a sequence, or an Escape key that could be one.
    bool waiting() const { return !held_.empty(); }
    /// For when no more has come for a while.
    std::vector<Report> giveUp();

private:
    void take(char byte);
    void takeInCsi(char byte);
    void takeInString(char byte);
    void endCsi(std::string_view parameters, char last);
    void addKey(KeyReport key);

    std::string held_;
    std::vector<Report> reports_;
    bool releases_ = false;
};

} // namespace glow
