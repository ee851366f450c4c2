// The host's services, which throw std::runtime_error where the C functions fail.
#pragma once

#include "values.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <utility>
#include <vector>

namespace idleglow {

namespace detail {

/// Somewhere for the host to leave its reason.
struct Reason {
    std::array<char, 1024> text{};
    ig_error error{sizeof(ig_error), 1024, text.data()};

    void throwUnless(bool worked) const {
        if (!worked) {
            throw std::runtime_error(text.data());
        }
    }
};

} // namespace detail

/// A decoded picture: top row first, with no padding.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Color at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                      static_cast<std::size_t>(x)];
    }
};

/// An open, read-only file.
class Asset {
public:
    explicit Asset(int descriptor) : descriptor_(descriptor) {}
    Asset(Asset&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    Asset& operator=(Asset&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~Asset() {
        if (descriptor_ >= 0) {
            ::close(descriptor_);
        }
    }

    int descriptor() const { return descriptor_; }

    /// The whole file. One that is larger than `limit` bytes is refused before it is read.
    std::string read(std::size_t limit) const {
        struct stat status = {};
        if (::fstat(descriptor_, &status) != 0) {
            throw std::system_error(errno, std::generic_category(), "it cannot be read");
        }
        const auto size = static_cast<std::size_t>(status.st_size);
        if (size > limit) {
            throw std::runtime_error("it has " + std::to_string(size) + " bytes, and the limit is " +
                                     std::to_string(limit));
        }
        std::string bytes(size, '\0');
        std::size_t done = 0;
        while (done < size) {
            const auto count = ::pread(descriptor_, &bytes[done], size - done, static_cast<off_t>(done));
            if (count > 0) {
                done += static_cast<std::size_t>(count);
            } else if (count == 0) {
                break;
            } else if (errno != EINTR) {
                throw std::system_error(errno, std::generic_category(), "it cannot be read");
            }
        }
        bytes.resize(done);
        return bytes;
    }

private:
    int descriptor_;
};

/// See ig_host. It is cheap to copy, and good for the life of the effect.
class Host {
public:
    explicit Host(const ig_host& host) : host_(&host) {}

    std::uint64_t seed() const { return host_->seed; }
    void log(const std::string& line) const { host_->log(host_, line.c_str()); }
    /// In a parameter's setter, tells the user of a flaw that does not refuse the value.
    void warn(const std::string& line) const {
        (host_->size > offsetof(ig_host, warn) ? host_->warn : host_->log)(host_, line.c_str());
    }
    void progress(double fraction, const char* what) const { host_->progress(host_, fraction, what); }
    void report(const char* id, double value) const { host_->report_number(host_, id, value); }
    void report(const char* id, const std::string& value) const {
        host_->report_text(host_, id, value.c_str());
    }

    Asset openAsset(const char* param, const char* companion = nullptr) const {
        detail::Reason reason;
        const int descriptor = host_->open_asset(host_, param, companion, &reason.error);
        if (descriptor < 0) {
            throw std::runtime_error(reason.text.data());
        }
        return Asset(descriptor);
    }

    Image decodeImage(std::string_view bytes) const {
        detail::Reason reason;
        const auto release = [this](const ig_image* image) { host_->free_image(host_, image); };
        const std::unique_ptr<const ig_image, decltype(release)> image(
            host_->decode_image(host_, bytes.data(), bytes.size(), &reason.error), release);
        if (!image) {
            throw std::runtime_error(reason.text.data());
        }
        const std::size_t count = std::size_t{image->width} * image->height;
        return {static_cast<int>(image->width), static_cast<int>(image->height),
                std::vector<Color>(image->pixels, image->pixels + count)};
    }

    /// A GL function by name, for an effect that uses no loader library.
    template <class Function>
    Function gl(const char* name) const {
        return reinterpret_cast<Function>(host_->gl_resolve(host_, name));
    }
    std::string glslHeader() const { return host_->glsl_header != nullptr ? host_->glsl_header : ""; }

    const void* extension(const char* id) const { return host_->extension(host_, id); }
    /// Throws if this host lacks it.
    template <class Table>
    const Table& require(const char* id) const {
        if (const void* table = extension(id)) {
            return *static_cast<const Table*>(table);
        }
        throw std::runtime_error(std::string("it needs a newer idleglow, for ") + id);
    }

    /// See ig_pacing. An older host ignores these.
    void setLength(double seconds) const {
        if (const auto* pacing = static_cast<const ig_pacing*>(extension(IG_EXT_PACING))) {
            pacing->set_length(host_, seconds);
        }
    }
    void setInRound(bool inRound) const {
        if (const auto* pacing = static_cast<const ig_pacing*>(extension(IG_EXT_PACING))) {
            pacing->set_in_round(host_, inRound);
        }
    }

    /// For code that is written to the C ABI.
    const ig_host& raw() const { return *host_; }

private:
    const ig_host* host_;
};

/// The value of a file parameter. If its setter throws, the host names the parameter and the file.
class File {
public:
    static constexpr std::size_t maxImageBytes = 64'000'000;

    File(Host host, const char* param, std::string name)
        : host_(host), param_(param), name_(std::move(name)) {}

    /// True when the user has picked no file.
    bool empty() const { return name_.empty(); }
    /// The file's name, with no folder.
    const std::string& name() const { return name_; }

    Asset open() const { return host_.openAsset(param_); }
    Asset openCompanion(const std::string& name) const { return host_.openAsset(param_, name.c_str()); }
    Host host() const { return host_; }
    /// At its full size. A Clip can shrink it as it loads.
    Image image() const { return host_.decodeImage(open().read(maxImageBytes)); }

private:
    Host host_;
    const char* param_;
    std::string name_;
};

} // namespace idleglow
