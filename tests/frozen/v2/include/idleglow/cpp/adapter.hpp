// Turns C++ effects into the C ABI's structs, and their exceptions into its errors.
#pragma once

#include "declaration.hpp"
#include "effect.hpp"

namespace idleglow {

namespace detail {

inline bool guarded(ig_error* error, const auto& action) noexcept {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        return ig_fail(error, "it ran out of memory");
    } catch (const std::exception& exception) {
        return ig_fail(error, exception.what());
    } catch (const std::string& message) {
        return ig_fail(error, message.c_str());
    } catch (const char* message) {
        return ig_fail(error, message);
    } catch (...) {
        return ig_fail(error, "it threw something that is not a std::exception");
    }
}

} // namespace detail

/// Owns the declaration of the effect T, and gives its callbacks C signatures.
template <class T>
class Adapter {
public:
    explicit Adapter(const std::function<void(Declaration<T>&)>& declare) {
        declared_.draws(Kind::pixels);
        if constexpr (requires { requires std::is_same_v<decltype(T::role), const Role>; }) {
            declared_.role(T::role);
        }
        declare(declared_);
        params_.assign(declared_.params_.begin(), declared_.params_.end());
    }

    /// It points into this object.
    ig_effect effect() const {
        ig_effect effect = declared_.effect_;
        effect.size = sizeof(ig_effect);
        effect.params = params_.data();
        effect.param_count = static_cast<std::uint32_t>(params_.size());
        effect.keys = declared_.keys_.data();
        effect.key_count = static_cast<std::uint32_t>(declared_.keys_.size());
        effect.readouts = declared_.readouts_.data();
        effect.readout_count = static_cast<std::uint32_t>(declared_.readouts_.size());
        effect.presets = declared_.presets_.data();
        effect.preset_count = static_cast<std::uint32_t>(declared_.presets_.size());
        effect.data = &declared_;
        effect.create = create;
        effect.destroy = destroy;
        effect.set_param = setParam;
        effect.layout = layout;
        effect.input = input;
        effect.step = step;
        effect.draw = draw;
        return effect;
    }

private:
    struct Instance {
        const Declaration<T>& declared;
        Host host;
        std::unique_ptr<T> effect;
    };

    static Effect& effectOf(void* instance) { return *static_cast<Instance*>(instance)->effect; }

    static std::unique_ptr<T> construct([[maybe_unused]] Host host) {
        if constexpr (std::is_constructible_v<T, Host>) {
            return std::make_unique<T>(host);
        } else if constexpr (std::is_default_constructible_v<T>) {
            return std::make_unique<T>();
        } else {
            throw std::logic_error(
                "its constructor takes more than a Host, so `declare` must call `creates`");
        }
    }

    static void* create(const ig_effect* effect, const ig_host* host, ig_error* error) {
        Instance* instance = nullptr;
        detail::guarded(error, [&] {
            const auto& declared = *static_cast<const Declaration<T>*>(effect->data);
            auto made = declared.make_ ? declared.make_(Host(*host)) : construct(Host(*host));
            instance = new Instance{declared, Host(*host), std::move(made)};
        });
        return instance;
    }

    static void destroy(void* instance) { delete static_cast<Instance*>(instance); }

    static bool setParam(void* opaque, const ig_value* value, ig_error* error) {
        auto& instance = *static_cast<Instance*>(opaque);
        return detail::guarded(error, [&] {
            instance.declared.setters_.at(value->index)(*instance.effect, instance.host, *value);
        });
    }

    static bool layout(void* instance, const ig_output* output, ig_layout* raw, ig_error* error) {
        return detail::guarded(error, [&] {
            Layout chosen{static_cast<Kind>(raw->kind), static_cast<int>(raw->width),
                          static_cast<int>(raw->height), raw->step_rate};
            effectOf(instance).layout({static_cast<int>(output->width), static_cast<int>(output->height),
                                       static_cast<int>(output->columns), static_cast<int>(output->rows),
                                       (output->flags & IG_OUTPUT_TERMINAL) != 0,
                                       (output->flags & IG_OUTPUT_LIVE) != 0},
                                      chosen);
            raw->kind = static_cast<std::uint32_t>(chosen.kind);
            raw->width = static_cast<std::uint32_t>(chosen.width);
            raw->height = static_cast<std::uint32_t>(chosen.height);
            raw->step_rate = chosen.stepRate;
            raw->flags = static_cast<std::uint32_t>((chosen.smooth ? IG_LAYOUT_SMOOTH : 0) |
                                                    (chosen.adaptive ? IG_LAYOUT_ADAPTIVE : 0) |
                                                    (chosen.transparent ? IG_LAYOUT_TRANSPARENT : 0));
        });
    }

    static bool input(void* instance, const ig_input* raw, ig_error* error) {
        return detail::guarded(error, [&] {
            effectOf(instance).input({static_cast<Input::Type>(raw->type), raw->player, raw->color,
                                      (raw->flags & IG_INPUT_FROM_GUEST) != 0, raw->pointer,
                                      raw->button == IG_BUTTON_SECONDARY, raw->code, raw->x, raw->y});
        });
    }

    static bool step(void* instance, const ig_time* time, ig_error* error) {
        return detail::guarded(error, [&] {
            effectOf(instance).step({time->step, time->seconds, time->delta});
        });
    }

    static bool draw(void* instance, ig_frame* raw, ig_error* error) {
        return detail::guarded(error, [&] {
            if (raw->kind == IG_FRAME_PIXELS) {
                Pixels frame(*raw);
                effectOf(instance).drawPixels(frame);
            } else if (raw->kind == IG_FRAME_CELLS) {
                Cells frame(*raw);
                effectOf(instance).drawCells(frame);
            } else {
                GlFrame frame(*raw);
                effectOf(instance).drawGl(frame);
            }
        });
    }

    Declaration<T> declared_;
    std::vector<ig_param> params_;
};

} // namespace idleglow
