// Pictures, animations and video.
#pragma once

#include "bitmap.hpp"

#include <cmath>
#include <memory>

namespace idleglow {

enum class Alpha : std::uint32_t { straight = 0, premultiplied = IG_READ_PREMULTIPLIED };

/// See ig_media. Each function throws what is wrong with the file.
class Clip {
public:
    enum class Of : std::uint32_t {
        picture = IG_MEDIA_PICTURE,
        video = IG_MEDIA_VIDEO,
        either = picture | video
    };

    explicit Clip(const File& file, Of kind = Of::picture) : Clip(file.host(), file.open(), kind) {}
    Clip(Host host, const Asset& file, Of kind) : Clip(host) {
        detail::Reason reason;
        clip_.reset(
            media_->open(&host.raw(), file.descriptor(), static_cast<std::uint32_t>(kind), &reason.error));
        reason.throwUnless(clip_ != nullptr);
    }
    /// A picture in memory.
    Clip(Host host, std::string_view bytes) : Clip(host) {
        detail::Reason reason;
        clip_.reset(media_->open_picture(&host.raw(), bytes.data(), bytes.size(), &reason.error));
        reason.throwUnless(clip_ != nullptr);
    }

    int width() const { return static_cast<int>(clip_->width); }
    int height() const { return static_cast<int>(clip_->height); }
    double aspect() const { return static_cast<double>(width()) / height(); }
    double seconds() const { return clip_->seconds; }
    bool moves() const { return seconds() != 0; }
    bool transparent() const { return (clip_->flags & IG_CLIP_TRANSPARENT) != 0; }
    bool scalable() const { return (clip_->flags & IG_CLIP_SCALABLE) != 0; }

    /// Returns whether another frame shows at this time.
    bool seek(double time) {
        detail::Reason reason;
        bool changed = false;
        reason.throwUnless(media_->seek(clip_.get(), time, &changed, &reason.error));
        return changed;
    }

    void read(const Bitmap& target, Alpha alpha) const {
        detail::Reason reason;
        reason.throwUnless(
            media_->read(clip_.get(), &target, static_cast<std::uint32_t>(alpha), &reason.error));
    }

    /// The present frame, with no side over `longest`. A drawing is made that large.
    Image image(int longest, Alpha alpha = Alpha::straight) const {
        const double most = static_cast<double>(longest) / std::max(width(), height());
        const auto scaled = [scale = scalable() ? most : std::min(most, 1.0)](int side) {
            return std::max(static_cast<int>(std::lround(side * scale)), 1);
        };
        Image image = blankImage(scaled(width()), scaled(height()));
        read(image, alpha);
        return image;
    }

private:
    explicit Clip(Host host) : media_(&host.require<ig_media>(IG_EXT_MEDIA)), clip_(nullptr, media_->close) {}

    const ig_media* media_;
    std::unique_ptr<const ig_clip, void (*)(const ig_clip*)> clip_;
};

} // namespace idleglow
