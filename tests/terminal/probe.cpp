// Effects that show a test what reached them.
#include <idleglow/idleglow.hpp>

#include <chrono>
#include <string>
#include <thread>

namespace {

/// Its bottom row is its grid, whether it is in a terminal, and the system's steady clock if it is `busy`.
/// The next rows up are the input so far. Every other cell's background is (column, row, 200), or noise if it
/// is `busy`.
struct Probe : idleglow::Effect {
    explicit Probe(idleglow::Host given) : host(given) {}

    static void declareAs(auto& effect, const char* id, const char* name) {
        effect.about(id, name, "Shows its input.");
        effect.draws(idleglow::Kind::cells);
        effect.addBool(
            "busy", [](Probe& probe, bool on) { probe.busy = on; }, false);
        effect.addText(
            "text", [](Probe& probe, std::string_view text) { probe.history += text; }, "");
        effect.addBool(
            "stuck",
            [](Probe& probe, bool on) {
                if (!on) {
                    return;
                }
                while (true) {
                    probe.host.progress(0.5, "Loading");
                    std::this_thread::sleep_for(std::chrono::milliseconds(50));
                }
            },
            false);
        effect.addKey("KeyA", "Go left");
        effect.addKey("ArrowLeft", "Go left");
        effect.addKey("KeyL", "Log a line");
        effect.takesPointer();
        effect.takesWheel();
    }

    static void declare(idleglow::Declaration<Probe>& effect) { declareAs(effect, "probe", "Probe"); }

    void layout(const idleglow::Output& output, idleglow::Layout& /*layout*/) override {
        title = std::to_string(output.columns) + "x" + std::to_string(output.rows) +
                (output.terminal ? " terminal " : " ");
    }

    void input(const idleglow::Input& input) override {
        using enum idleglow::Input::Type;
        const std::string place =
            std::to_string(int(input.x * 100)) + "," + std::to_string(int(input.y * 100));
        if (input.code == "KeyL" && input.type == keyDown) {
            host.log("a line \x1b[2J from the probe");
        } else if (input.type == keyDown || input.type == keyUp) {
            history += (input.type == keyDown ? "+" : "-") + std::string(input.code) + " ";
        } else if (input.type == pointerDown || input.type == pointerMove || input.type == pointerUp) {
            history += (input.type == pointerDown ? "down"
                        : input.type == pointerUp ? "up"
                                                  : "move") +
                       place + (input.secondary ? "! " : " ");
        } else if (input.type == wheel) {
            history += "wheel" + std::to_string(int(input.y)) + " ";
        }
    }

    void drawCells(idleglow::Cells& frame) override {
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                noise = noise * 1664525 + 1013904223;
                frame.at(x, y) = {busy ? U'▀' : U' ', noise,
                                  busy ? noise >> 8 : std::uint32_t(x << 16 | y << 8 | 200)};
            }
        }
        const auto now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
        write(frame, 0, title + (busy ? "at " + std::to_string(now) + " " : ""));
        write(frame, frame.width(), history);
    }

    static void write(idleglow::Cells& frame, int at, const std::string& text) {
        for (const char letter : text) {
            if (at < frame.width() * frame.height()) {
                frame.at(at % frame.width(),
                         frame.height() - 1 - at / frame.width()) = {std::uint32_t(letter), 0xFFFFFF, 0};
            }
            ++at;
        }
    }

    idleglow::Host host;
    bool busy = false;
    std::string title;
    std::string history;
    std::uint32_t noise = 1;
};

/// The next effect after the probe. It also takes Q.
struct ProbeWithQ : Probe {
    using Probe::Probe;

    static void declare(idleglow::Declaration<ProbeWithQ>& effect) {
        declareAs(effect, "probe-with-q", "Probe with Q");
        effect.addKey("KeyQ", "Queue");
    }
};

} // namespace

IDLEGLOW_PLUGIN(Probe, ProbeWithQ)
