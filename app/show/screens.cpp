#include "show/screens.hpp"

#include "show/dimmer.hpp"
#include "show/flash_limiter.hpp"

#include <QTimer>

#include <algorithm>

namespace glow {
namespace {

constexpr std::chrono::seconds rateWindow{2};
/// While the limiter acts, its fades go on at this pace when no frame comes.
constexpr std::chrono::milliseconds limiterPace{70};

} // namespace

struct Screens::Filters {
    Dimmer dimmer; ///< first, so that the limiter judges what is really shown
    std::optional<FlashLimiter> limiter;
    QTimer idle;
};

Screens::Screens() : filters_(std::make_unique<Filters>()) {
    filters_->idle.setSingleShot(true);
    filters_->idle.callOnTimeout([this] { filter({}); });
}

Screens::~Screens() = default;

Subscription Screens::attach(FrameSink& sink) {
    if (picture_.frame) {
        sink.present(picture_, Rect::of(picture_.frame->size));
    }
    sink.annotate(overlay_);
    return std::make_shared<std::pair<Subscription, Subscription>>(
        presented_.add([this, &sink](const Rect& changed) { sink.present(picture_, changed); }),
        annotated_.add([this, &sink] { sink.annotate(overlay_); }));
}

void Screens::present(const Picture& picture, const Rect& changed) {
    const bool whole = picture.under || given_.under || picture.frame != given_.frame;
    if (whole || !changed.empty()) {
        given_ = picture;
        filter(whole ? Rect::of(picture.frame->size) : changed);
    }
}

void Screens::setBrightness(double brightness) {
    if (std::exchange(brightness_, brightness) != brightness) {
        refresh();
    }
}

void Screens::setFlashLimit(bool limited) {
    if (std::exchange(flashLimit_, limited) != limited) {
        filters_->limiter = limited ? std::optional(FlashLimiter()) : std::nullopt;
        filters_->idle.stop();
        refresh();
    }
}

void Screens::refresh() {
    if (given_.frame) {
        filter(Rect::of(given_.frame->size));
    }
}

void Screens::filter(const Rect& changed) {
    const auto now = std::chrono::steady_clock::now();
    Picture picture = filters_->dimmer.dim(given_, changed, brightness_);
    if (auto& limiter = filters_->limiter) {
        picture = limiter->limit(picture, std::chrono::duration<double>(now.time_since_epoch()).count());
        limiter->acting() ? filters_->idle.start(limiterPace) : filters_->idle.stop();
    }
    const bool whole = picture.under || picture_.under || picture.frame != picture_.frame;
    picture_ = picture;
    ++frames_;
    recent_.push_back(now);
    while (recent_.back() - recent_.front() > rateWindow) {
        recent_.pop_front();
    }
    const Rect all = Rect::of(picture.frame->size);
    presented_.notify(whole ? all : changed.intersected(all));
}

void Screens::setProgress(const std::optional<Progress>& progress) {
    annotate({progress, overlay_.invitation, overlay_.dark});
}

void Screens::setInvitation(const std::optional<Invitation>& invitation) {
    annotate({overlay_.progress, invitation, overlay_.dark});
}

void Screens::setDark(bool dark) { annotate({overlay_.progress, overlay_.invitation, dark}); }

void Screens::annotate(const Overlay& overlay) {
    if (overlay != overlay_) {
        overlay_ = overlay;
        annotated_.notify();
    }
}

double Screens::framesPerSecond() const {
    const auto now = std::chrono::steady_clock::now();
    const auto first = std::ranges::lower_bound(recent_, now - rateWindow);
    const auto count = static_cast<double>(recent_.end() - first);
    if (count < 2) {
        return 0;
    }
    // Up to the last frame while they keep coming, and up to now once they have stopped.
    const std::chrono::duration<double> spanned = recent_.back() - *first;
    const std::chrono::duration<double> elapsed = now - *first;
    return (count - 1) / std::max(spanned.count(), elapsed.count() * (count - 1) / count);
}

} // namespace glow
