// A file that is an effect.
#pragma once

#include "host.hpp"

#include <optional>

namespace idleglow {

/// See ig_source. It is cheap to copy, and good for as long as the plugin is loaded.
///
/// A class turns files into effects by having these, and being listed in IDLEGLOW_PLUGIN:
///
///     static constexpr const char* fileTypes = "fs,glsl";
///     static constexpr const char* companionTypes = "vs,png"; // optional
///     static void declare(Declaration<Yours>& effect, Source source); // or (effect, source, Host host)
///
/// `declare` throws what is wrong with the file. It hands on what it read through Declaration::creates.
class Source {
public:
    explicit Source(const ig_source& source) : source_(&source) {}

    /// The file's name, with no folder.
    std::string name() const { return source_->name; }

    Asset open() const { return opened(nullptr); }
    Asset openCompanion(const std::string& name) const { return opened(name.c_str()); }
    /// For a companion that need not be there.
    std::optional<Asset> findCompanion(const std::string& name) const {
        detail::Reason reason;
        const int descriptor = source_->open(source_, name.c_str(), &reason.error);
        return descriptor < 0 ? std::nullopt : std::optional<Asset>(descriptor);
    }

    /// Only in `declare`, whose Host can then be used for GL.
    void startGl() const {
        detail::Reason reason;
        if (!source_->start_gl(source_, &reason.error)) {
            throw std::runtime_error(reason.text.data());
        }
    }

private:
    Asset opened(const char* companion) const {
        detail::Reason reason;
        const int descriptor = source_->open(source_, companion, &reason.error);
        if (descriptor < 0) {
            throw std::runtime_error(reason.text.data());
        }
        return Asset(descriptor);
    }

    const ig_source* source_;
};

} // namespace idleglow
