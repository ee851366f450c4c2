// How a C++ effect declares itself.
#pragma once

#include "host.hpp"

#include <deque>
#include <functional>
#include <type_traits>

namespace idleglow {

struct Choice {
    std::string id;
    std::string label;
};

namespace detail {

/// Keeps strings at fixed addresses, for the C structs to point to.
class Strings {
public:
    const char* keep(std::string_view text) { return kept_.emplace_back(text).c_str(); }

private:
    std::deque<std::string> kept_;
};

template <class T, class Target, class Value>
void deliver(T& effect, const Target& target, const Value& value) {
    if constexpr (std::is_member_object_pointer_v<Target>) {
        effect.*target = static_cast<std::remove_reference_t<decltype(effect.*target)>>(value);
    } else {
        std::invoke(target, effect, value);
    }
}

} // namespace detail

/// Adds the optional parts to the parameter that was just declared.
class Param {
public:
    Param(ig_param& param, detail::Strings& strings) : param_(param), strings_(strings) {}

    Param& label(std::string_view text) { return set(param_.label, text); }
    Param& help(std::string_view text) { return set(param_.help, text); }
    Param& unit(std::string_view text) { return set(param_.unit, text); }
    /// For a file: the types that it may name beside itself, as "mtl,png".
    Param& companions(std::string_view types) { return set(param_.companion_types, types); }
    /// When it has an effect, as "source=text,image" or "model!=".
    Param& activeWhen(std::string_view condition) { return set(param_.active_when, condition); }
    /// For a file: see IG_PARAM_SLIDES.
    Param& slides() {
        param_.flags |= IG_PARAM_SLIDES;
        return *this;
    }
    /// For a text: see ig_param.options_folder.
    Param& optionsFrom(std::string_view folder, std::string_view types) {
        set(param_.file_types, types);
        return set(param_.options_folder, folder);
    }
    /// For a point whose y grows towards the top.
    Param& yUp() {
        param_.flags |= IG_PARAM_Y_UP;
        return *this;
    }
    Param& logarithmic() {
        param_.flags |= IG_PARAM_LOGARITHMIC;
        return *this;
    }

private:
    Param& set(const char*& field, std::string_view text) {
        field = strings_.keep(text);
        return *this;
    }

    ig_param& param_;
    detail::Strings& strings_;
};

/// Filled in by `static void T::declare(Declaration<T>&)`. See ig_effect.
///
/// A parameter's `target` is where its value goes: a data member such as `&T::speed`, a member function
/// that takes the value, or a lambda that takes `T&` and the value. A function refuses a value by throwing.
template <class T>
class Declaration {
public:
    void about(std::string_view id, std::string_view name, std::string_view description) {
        effect_.id = strings_.keep(id);
        effect_.name = strings_.keep(name);
        effect_.description = strings_.keep(description);
    }
    void credit(std::string_view author, std::string_view license) {
        effect_.author = strings_.keep(author);
        effect_.license = strings_.keep(license);
    }
    /// Pixels, unless this says otherwise.
    void draws(Kind kind) { effect_.kind = static_cast<std::uint32_t>(kind); }
    /// A class that derives from Filter or Transition need not say.
    void role(Role is) { effect_.role = static_cast<std::uint32_t>(is); }

    /// As "calm,music".
    void tags(std::string_view words) { effect_.tags = strings_.keep(words); }

    /// Continuous time, unless this gives steps a second.
    void stepRate(double perSecond) { effect_.step_rate = perSecond; }
    /// Names the file parameter that gets FILE in `idleglow run FILE`.
    void opens(std::string_view param) { effect_.opens = strings_.keep(param); }

    /// Makes the instance in place of T's constructor, so that it can be given what `declare` worked out.
    void creates(std::function<std::unique_ptr<T>(Host)> make) { make_ = std::move(make); }

    /// Puts the parameters that follow in this group.
    void group(std::string_view name) { group_ = strings_.keep(name); }

    Param addBool(std::string_view id, auto target, bool initial) {
        return addNumber<bool>(IG_PARAM_BOOL, id, target, initial ? 1 : 0, 0, 1);
    }
    Param addInt(std::string_view id, auto target, int initial, int min, int max) {
        return addNumber<int>(IG_PARAM_INT, id, target, initial, min, max);
    }
    Param addFloat(std::string_view id, auto target, double initial, double min, double max) {
        return addNumber<double>(IG_PARAM_FLOAT, id, target, initial, min, max);
    }
    /// The target gets the choice's index as an int, so a data member can be an enum in the same order.
    Param addChoice(std::string_view id, auto target, std::string_view initial,
                    const std::vector<Choice>& choices) {
        auto& kept = choices_.emplace_back();
        for (const Choice& choice : choices) {
            kept.push_back({sizeof(ig_choice), strings_.keep(choice.id), strings_.keep(choice.label)});
        }
        const Param added = addNumber<int>(IG_PARAM_CHOICE, id, target, 0, 0, 0);
        params_.back().default_text = strings_.keep(initial);
        params_.back().choices = kept.data();
        params_.back().choice_count = static_cast<std::uint32_t>(kept.size());
        return added;
    }
    Param addColor(std::string_view id, auto target, Color initial) {
        ig_param& param = add(IG_PARAM_COLOR, id, target, [](Host, const ig_value& v) { return v.color; });
        param.default_color = initial;
        return {param, strings_};
    }
    Param addText(std::string_view id, auto target, std::string_view initial) {
        ig_param& param =
            add(IG_PARAM_TEXT, id, target, [](Host, const ig_value& v) { return std::string(v.text); });
        param.default_text = strings_.keep(initial);
        return {param, strings_};
    }
    Param addPoint(std::string_view id, auto target, Point initial, double min, double max) {
        ig_param& param = add(IG_PARAM_POINT, id, target, [](Host, const ig_value& v) {
            return Point{v.x, v.y};
        });
        param.default_x = initial.x;
        param.default_y = initial.y;
        param.min = min;
        param.max = max;
        return {param, strings_};
    }
    /// The target is a function that takes `const File&`. `types` are extensions, as "png,jpg".
    Param addFile(std::string_view id, auto target, std::string_view types) {
        const char* kept = strings_.keep(id);
        ig_param& param = add(IG_PARAM_FILE, id, target,
                              [kept](Host host, const ig_value& v) { return File(host, kept, v.text); });
        param.file_types = strings_.keep(types);
        return {param, strings_};
    }
    /// The target is a function that takes no value.
    Param addTrigger(std::string_view id, auto target) {
        const auto fire = [target](T& effect, bool) { std::invoke(target, effect); };
        return addNumber<bool>(IG_PARAM_TRIGGER, id, fire, 0, 0, 0);
    }

    void addKey(std::string_view code, std::string_view label, Pad pad = Pad::button) {
        keys_.push_back(
            {sizeof(ig_key), static_cast<std::uint32_t>(pad), strings_.keep(code), strings_.keep(label)});
    }
    void takesPointer() { effect_.takes |= IG_TAKES_POINTER; }
    void takesWheel() { effect_.takes |= IG_TAKES_WHEEL; }
    void takesTilt() { effect_.takes |= IG_TAKES_TILT; }
    void takesStick() { effect_.takes |= IG_TAKES_STICK; }
    void takesFind() { effect_.takes |= IG_TAKES_FIND; }
    void takesAway() { effect_.takes |= IG_TAKES_AWAY; }

    void addReadout(std::string_view id, std::string_view label, std::string_view unit = "") {
        readouts_.push_back(
            {sizeof(ig_readout), strings_.keep(id), strings_.keep(label), strings_.keep(unit)});
    }

    /// Each setting is "id=value", as `--set` takes it. Each follow is as "size=bass,0.4": see ig_preset.
    void addPreset(std::string_view name, const std::vector<std::string>& settings,
                   const std::vector<std::string>& follows = {}) {
        presets_.push_back(
            {sizeof(ig_preset), strings_.keep(name), keepList(settings), 0, keepList(follows)});
    }
    /// A preset that is also what the effect's thumbnail shows.
    void addCoverPreset(std::string_view name, const std::vector<std::string>& settings,
                        const std::vector<std::string>& follows = {}) {
        addPreset(name, settings, follows);
        presets_.back().flags |= IG_PRESET_COVER;
    }

private:
    template <class>
    friend class Adapter;

    const char* const* keepList(const std::vector<std::string>& texts) {
        auto& kept = lists_.emplace_back();
        for (const std::string& text : texts) {
            kept.push_back(strings_.keep(text));
        }
        kept.push_back(nullptr);
        return kept.data();
    }

    template <class Number>
    Param addNumber(std::uint32_t type, std::string_view id, auto target, double initial, double min,
                    double max) {
        ig_param& param =
            add(type, id, target, [](Host, const ig_value& v) { return static_cast<Number>(v.number); });
        param.default_number = initial;
        param.min = min;
        param.max = max;
        return {param, strings_};
    }

    ig_param& add(std::uint32_t type, std::string_view id, auto target, auto convert) {
        setters_.emplace_back([target, convert](T& effect, Host host, const ig_value& value) {
            detail::deliver(effect, target, convert(host, value));
        });
        ig_param& param = params_.emplace_back();
        param.size = sizeof(ig_param);
        param.type = type;
        param.id = strings_.keep(id);
        param.group = group_;
        return param;
    }

    ig_effect effect_{};
    detail::Strings strings_;
    const char* group_ = nullptr;
    std::deque<ig_param> params_; // a deque, so that a Param stays good while more are added
    std::vector<std::function<void(T&, Host, const ig_value&)>> setters_;
    std::deque<std::vector<ig_choice>> choices_;
    std::vector<ig_key> keys_;
    std::vector<ig_readout> readouts_;
    std::vector<ig_preset> presets_;
    std::deque<std::vector<const char*>> lists_;
    std::function<std::unique_ptr<T>(Host)> make_;
};

} // namespace idleglow
