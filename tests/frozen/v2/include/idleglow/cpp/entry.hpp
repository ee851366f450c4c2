// The plugin's exported symbol, made from a list of classes.
#pragma once

#include "adapter.hpp"
#include "source.hpp"

namespace idleglow::detail {

template <class Listed>
struct EffectOf {
    using Type = Listed;
};

template <class Listed>
requires requires { typename Listed::EffectType; }
struct EffectOf<Listed> {
    using Type = typename Listed::EffectType;
};

template <class Listed>
concept ReadsFiles = requires {
    Listed::fileTypes;
};

template <class Listed>
const ig_effect* describeFile(const ig_source* source, const ig_host* host, ig_error* error) {
    using T = typename EffectOf<Listed>::Type;
    const auto declare = [&](Declaration<T>& declared) {
        if constexpr (requires { Listed::declare(declared, Source(*source)); }) {
            Listed::declare(declared, Source(*source));
        } else {
            Listed::declare(declared, Source(*source), Host(*host));
        }
    };
    const ig_effect* described = nullptr;
    guarded(error, [&] {
        static std::deque<Adapter<T>> adapters;
        static std::deque<ig_effect> effects;
        described = &effects.emplace_back(adapters.emplace_back(declare).effect());
    });
    return described;
}

/// What the listed classes offer between them.
struct Offer {
    std::vector<ig_effect> effects;
    ig_file_effects files{};

    template <class Listed>
    void add() {
        if constexpr (ReadsFiles<Listed>) {
            files = {sizeof(ig_file_effects), Listed::fileTypes, nullptr, describeFile<Listed>};
            if constexpr (requires { Listed::companionTypes; }) {
                files.companion_types = Listed::companionTypes;
            }
        } else {
            using T = typename EffectOf<Listed>::Type;
            static const Adapter<T> adapter([](Declaration<T>& declared) { Listed::declare(declared); });
            effects.push_back(adapter.effect());
        }
    }
};

template <class... Listed>
const ig_plugin* entry(ig_error* error) noexcept {
    static_assert((0 + ... + int{ReadsFiles<Listed>}) <= 1, "only one class of a plugin may have fileTypes");
    const ig_plugin* result = nullptr;
    guarded(error, [&] {
        static const Offer offer = [] {
            Offer made;
            (made.add<Listed>(), ...);
            return made;
        }();
        const auto extension = [](const char* id) -> const void* {
            const bool has = offer.files.size != 0 && std::string_view(id) == IG_EXT_FILE_EFFECTS;
            return has ? &offer.files : nullptr;
        };
        static const ig_plugin plugin{sizeof(ig_plugin), IG_ABI_VERSION, offer.effects.data(),
                                      static_cast<std::uint32_t>(offer.effects.size()), extension};
        result = &plugin;
    });
    return result;
}

} // namespace idleglow::detail

namespace idleglow {

/// What IDLEGLOW_PLUGIN returns, for a plugin that works out its list of classes.
template <class... Listed>
const ig_plugin* pluginOf(ig_error* error) noexcept {
    return detail::entry<Listed...>(error);
}

} // namespace idleglow

/// Defines the plugin's exported symbol. Use it once, outside any namespace, with one or more effects. One
/// of them may turn files into effects: see Source.
///
/// Several effects can share a class. List a struct for each, with `using EffectType = Shared;` and a
/// `declare` that takes a Declaration<Shared>.
#define IDLEGLOW_PLUGIN(...)                                     \
    IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) { \
        return ::idleglow::detail::entry<__VA_ARGS__>(error);    \
    }
