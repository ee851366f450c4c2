// An effect that shows and reports exactly what it is given.
#include <idleglow/idleglow.hpp>

#include <map>

namespace {

/// The corners are red, green, blue and yellow in reading order, and each pointer leaves a white square.
class TestCard : public idleglow::Effect {
public:
    explicit TestCard(idleglow::Host host) : host_(host), audio_(host) {}

    static void declareAs(auto& effect, const char* id, idleglow::Color color) {
        using T = TestCard;
        effect.about(id, "Test card", "Shows what it is given.");
        effect.stepRate(60);
        effect.addColor("color", &T::color_, color);
        effect.addFloat("level", &T::level_, 0.5, 0, 1);
        effect.addInt("rows", &T::rows_, 0, 0, 500).help("The frame's height, or 0 for the output's.");
        effect.addBool("smooth", &T::smooth_, false);
        effect.addChoice("pattern", &T::pattern_, "plain",
                         {{"plain", ""}, {"checks", ""}, {"noise", ""}, {"cells", ""}});
        effect.addText("text", &T::text_, "");
        effect.addPoint("point", &T::point_, {0, 0}, -1, 1);
        effect.addFile("image", &T::load, "png").companions("txt");
        effect.addTrigger("fire", [](T& card) { ++card.fired_; });
        effect.addKey("KeyA", "A");
        effect.addKey("Space", "Space");
        effect.takesPointer();
        effect.takesWheel();
        effect.takesTilt();
        for (const char* readout : {"held", "players", "fired", "steps", "image_width", "x", "y", "wheel",
                                    "presses", "level", "hearing", "heard_level", "heard_bass", "heard_beats",
                                    "heard_hertz", "heard_peak", "heard_bpm"}) {
            effect.addReadout(readout, readout);
        }
        effect.addPreset("Bright", {"level=1"});
    }

    static void declare(idleglow::Declaration<TestCard>& effect) {
        declareAs(effect, "test-card", 0xFF404080);
    }

    void layout(const idleglow::Output& output, idleglow::Layout& layout) override {
        if (pattern_ == Pattern::cells) {
            layout = {idleglow::Kind::cells, output.columns, output.rows, layout.stepRate};
        } else if (rows_ > 0) {
            layout.width = std::max(1, static_cast<int>(rows_ * output.aspect()));
            layout.height = rows_;
        }
        layout.smooth = smooth_;
    }

    void input(const idleglow::Input& input) override {
        using enum idleglow::Input::Type;
        const int press = input.type == keyDown || input.type == pointerDown ? 1 : 0;
        presses_ += press;
        held_ += input.type == keyUp || input.type == pointerUp ? -1 : press;
        players_ += input.type == join ? 1 : input.type == leave ? -1 : 0;
        wheel_ += input.type == wheel ? input.y : 0;
        if (input.type == pointerDown || input.type == pointerMove) {
            marks_[{input.player, input.pointer}] = last_ = {input.x, input.y};
        }
    }

    void step(const idleglow::Time& time) override { steps_ = time.step + 1; }

    void drawPixels(idleglow::Pixels& frame) override {
        for (int y = 0; y < frame.height(); ++y) {
            const auto row = frame.row(y);
            for (int x = 0; x < frame.width(); ++x) {
                row[x] = pattern_ == Pattern::plain ? color_ : scramble(x, y);
            }
        }
        const int side = std::min({8, frame.width(), frame.height()});
        const auto square = [&](double x, double y, idleglow::Color color) {
            const int left =
                std::clamp(static_cast<int>(x * frame.width()) - side / 2, 0, frame.width() - side);
            const int top =
                std::clamp(static_cast<int>(y * frame.height()) - side / 2, 0, frame.height() - side);
            for (int row = top; row < top + side; ++row) {
                std::fill_n(&frame.at(left, row), side, color);
            }
        };
        square(0, 0, 0xFF0000);
        square(1, 0, 0x00FF00);
        square(0, 1, 0x0000FF);
        square(1, 1, 0xFFFF00);
        for (const auto& mark : marks_) {
            square(mark.second.x, mark.second.y, 0xFFFFFF);
        }
        report();
    }

    void drawCells(idleglow::Cells& frame) override {
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                frame.at(x, y) = {U"▀#⣷ "[(x + y) % 4], scramble(x, y), color_};
            }
        }
        report();
    }

private:
    enum class Pattern { plain, checks, noise, cells };

    void load(const idleglow::File& file) { imageWidth_ = file.empty() ? 0 : file.image().width; }

    idleglow::Color scramble(std::uint32_t x, std::uint32_t y) const {
        const std::uint32_t mixed =
            (x * 7919 + y * 104729 + (pattern_ == Pattern::noise ? steps_ + host_.seed() : 0)) * 2654435761U;
        return (mixed ^ mixed >> 15) * 2246822519U >> 8;
    }

    void report() const {
        const idleglow::Sound sound = audio_.sound();
        const auto loudest = std::ranges::max_element(sound.spectrum) - sound.spectrum.begin();
        const double hertz =
            sound.topHertz * static_cast<double>(loudest) / static_cast<double>(sound.spectrum.size());
        const std::map<const char*, double> readouts{{"held", held_},
                                                     {"players", players_},
                                                     {"fired", fired_},
                                                     {"steps", static_cast<double>(steps_)},
                                                     {"image_width", imageWidth_},
                                                     {"x", last_.x},
                                                     {"y", last_.y},
                                                     {"wheel", wheel_},
                                                     {"presses", presses_},
                                                     {"level", level_},
                                                     {"hearing", sound.on ? 1 : 0},
                                                     {"heard_level", sound.level},
                                                     {"heard_bass", sound.bass},
                                                     {"heard_beats", sound.beats},
                                                     {"heard_hertz", hertz},
                                                     {"heard_bpm", sound.bpm},
                                                     {"heard_peak", std::ranges::max(sound.waveform)}};
        for (const auto& [id, value] : readouts) {
            host_.report(id, value);
        }
    }

    idleglow::Host host_;
    idleglow::Audio audio_;
    idleglow::Color color_ = 0;
    double level_ = 0;
    int rows_ = 0;
    bool smooth_ = false;
    Pattern pattern_ = Pattern::plain;
    std::string text_;
    idleglow::Point point_;
    idleglow::Point last_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, idleglow::Point> marks_;
    std::uint64_t steps_ = 0;
    double wheel_ = 0;
    int held_ = 0;
    int presses_ = 0;
    int players_ = 0;
    int fired_ = 0;
    int imageWidth_ = 0;
};

struct OtherCard : TestCard {
    using TestCard::TestCard;
    static void declare(idleglow::Declaration<OtherCard>& effect) {
        declareAs(effect, "test-card-2", 0xFFC08040);
        effect.addCoverPreset("Coarse", {"rows=16"});
    }
};

} // namespace

IDLEGLOW_PLUGIN(TestCard, OtherCard)
