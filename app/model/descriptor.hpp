// What an effect declares. The SDK's headers say what each field means.
#pragma once

#include "model/follow.hpp"
#include "model/frame.hpp"
#include "model/value.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace glow {

enum class ParamType { boolean = 1, integer, real, choice, color, text, point, file, trigger };

struct Choice {
    std::string id;
    std::string label;
};

/// Holds while another parameter has one of some values, or with `negated` none of them.
struct Condition {
    std::string param;
    std::vector<std::string> values; ///< as `--set` takes them
    bool negated = false;
};

struct Param {
    std::string id;
    ParamType type = ParamType::real;
    std::string label;
    std::string help;
    std::string group;
    std::string unit;
    Value initial = 0.0;
    double min = 0;
    double max = 0;
    bool logarithmic = false;
    std::vector<Choice> choices;
    std::vector<std::string> fileTypes;
    std::vector<std::string> companionTypes;
    bool yUp = false;
    std::optional<Condition> activeWhen;
    bool slides = false;
    std::string optionsFolder;

    bool hasRange() const {
        return type == ParamType::integer || type == ParamType::real || type == ParamType::point;
    }
};

enum class Pad { button, left, right, up, down, none };

struct Key {
    std::string code;
    std::string label;
    Pad pad = Pad::button;
};

struct Controls {
    std::vector<Key> keys;
    bool pointer = false;
    bool wheel = false;
    bool tilt = false;
    bool stick = false;
    bool find = false;
    bool away = false;

    bool hasKey(std::string_view code) const;
    bool takesAny() const { return !keys.empty() || pointer || wheel || tilt || stick; }
};

struct Readout {
    std::string id;
    std::string label;
    std::string unit;
};

struct Preset {
    std::string name;
    Values values;
    bool cover = false;
    Follows follows;
};

/// Starts the id of each effect that was built in after 0.1.0.
constexpr std::string_view builtInPrefix = "ig-";

enum class EffectRole { generator, filter, transition };
constexpr std::array<const char*, 3> effectRoleNames{"generator", "filter", "transition"};

struct Descriptor {
    std::string id;
    std::string name;
    std::string description;
    std::string author;
    std::string license;
    FrameKind kind = FrameKind::pixels;
    double stepRate = 0;
    std::vector<Param> params;
    Controls controls;
    std::vector<Readout> readouts;
    std::vector<Preset> presets;
    std::string opens;
    std::string flaw; ///< if set, this only holds the place of a file that has never worked, and says why
    EffectRole role = EffectRole::generator;
    std::vector<std::string> tags;

    /// Whether it is a whole picture by itself: a generator that is not an overlay, and needs no file of the
    /// user's.
    bool standsAlone() const;

    /// Whether lists of things to show leave it out. A filter that the user has installed has pictures of its
    /// own to work on.
    bool isOnlyForScenes() const { return !standsAlone() && id.starts_with(builtInPrefix); }

    bool hasTag(std::string_view tag) const;
    /// Null if it has none.
    const Preset* cover() const;
    /// The parameter that takes a folder of slides. Null if there is none.
    const Param* slidesParam() const;
    /// Whether its `opens` parameter takes this file, or a folder of slides.
    bool canOpen(const std::string& file, bool folder) const;
    const Param* findParam(std::string_view paramId) const;
    /// Throws, suggesting the nearest id, if there is none.
    const Param& param(std::string_view paramId) const;
    /// Of every parameter but the triggers.
    Values defaults() const;
};

constexpr double maxStepRate = 10'000;

/// Throws the first rule of the SDK that the declaration breaks.
void checkDescriptor(const Descriptor& effect);

bool isEffectId(std::string_view id);

} // namespace glow
