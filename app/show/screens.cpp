#include "show/screens.hpp"

#include <algorithm>

namespace glow {
namespace {

constexpr std::chrono::seconds rateWindow{2};

} // namespace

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
    const bool whole = picture.under || picture_.under || picture.frame != picture_.frame;
    if (!whole && changed.empty()) {
        return;
    }
    picture_ = picture;
    ++frames_;
    recent_.push_back(std::chrono::steady_clock::now());
    while (recent_.back() - recent_.front() > rateWindow) {
        recent_.pop_front();
    }
    presented_.notify(whole ? Rect::of(picture.frame->size) : changed);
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
