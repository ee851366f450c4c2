// Turns keys and the mouse into the show's commands.
#pragma once

#include "display/terminal/input_parser.hpp"
#include "display/terminal/key_holds.hpp"
#include "model/command_sink.hpp"
#include "model/frame.hpp"

#include <QTimer>

#include <set>

namespace glow {

class TerminalControls {
public:
    /// What it leaves to the display.
    struct Listener {
        std::function<void()> quit;
        std::function<void()> suspend;
        std::function<void()> repaint;
        std::function<void()> changed; ///< the help or the pairing
        std::function<void(const std::string&)> say;
    };

    TerminalControls(CommandSink& commands, Listener listener);

    /// Asks what is playing, without waiting for the notification.
    void catchUp();

    void key(const KeyReport& key);
    void mouse(const MouseReport& mouse, Size grid);
    /// For when the releases will never be reported.
    void releaseAll();

    /// A title and the lines under it, while the user wants help. Otherwise nothing.
    std::vector<std::string> help() const;

    /// A one-time link that makes a phone an owner's device.
    struct Pairing {
        std::vector<std::string> lines;
        std::vector<std::string> qr;
    };

    /// Opens the remote to the network, and offers a pairing until it is used, dismissed or out of date.
    void pair();
    const std::optional<Pairing>& pairing() const { return pairing_; }

private:
    void endPairing();
    void countDevices(const std::function<void(std::size_t)>& then);
    bool shortcut(const KeyReport& key);
    void play(const KeyReport& key);
    void setKey(const std::string& code, bool down);
    void expireHolds();
    void movePointer(const char* phase);
    void command(const std::string& method, const Json& params,
                 const std::function<void(const Json&)>& then = {});
    void follow(const Json& state);
    void learnEffect(bool announce);
    bool declares(const std::string& code) const;

    struct Pointer {
        double x;
        double y;
        bool secondary;
    };

    CommandSink& commands_;
    Listener listener_;
    Subscription notifications_; ///< also tells a late answer whether this still exists
    KeyHolds holds_;
    QTimer holdTimer_;
    std::set<std::string> down_;
    std::optional<Pointer> pointer_;
    std::string effectId_;
    std::string effectName_;
    std::vector<std::pair<std::string, std::string>> effectKeys_; ///< code and label
    std::string effectMouse_;
    std::optional<Pairing> pairing_;
    std::size_t devicesBeforePairing_ = 0;
    QTimer pairingTimer_;
    bool paused_ = false;
    bool helping_ = false;
};

} // namespace glow
