#include "client/panel/preview.hpp"

#include "client/panel/theme.hpp"
#include "model/json.hpp"

#include <QEvent>
#include <QPainter>

namespace glow {
namespace {

constexpr int previewFps = 24;
constexpr int previewWidthStep = 160; // so that a resize seldom starts it anew, and viewers share a size
constexpr int widestPreview = 1280;

class PictureView final : public QWidget {
public:
    PictureView(ShowMirror& show, QWidget* parent) : QWidget(parent) {
        setAccessibleName("Live picture");
        keepWith(this, show.connection.pictures.add([this](const QByteArray& jpeg) {
            jpeg_ = jpeg;
            update();
        }));
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!jpeg_.isEmpty()) { // only now, so that those that came too fast to be shown cost nothing
            image_ = QImage::fromData(std::exchange(jpeg_, {}), "JPEG");
        }
        QBrush brush(theme::card);
        if (!image_.isNull()) {
            brush.setTextureImage(image_);
            brush.setTransform(QTransform::fromScale(static_cast<double>(width()) / image_.width(),
                                                     static_cast<double>(height()) / image_.height()));
        }
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.setOpacity(isEnabled() ? 1 : 0.35);
        painter.setPen(QPen(hasFocus() ? theme::faint : theme::raised, 2));
        painter.setBrush(brush);
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 14, 14);
    }

    QByteArray jpeg_;
    QImage image_;
};

} // namespace

Preview::Preview(ShowMirror& show) : show_(show), picture_(new PictureView(show, this)) {
    setMinimumSize(240, 135);
    watch(this, show.stateChanged, [this] { fit(); });
    watch(this, show.sessionChanged, [this] {
        widthAsked_ = 0;
        subscribe();
    });
}

QSize Preview::sizeHint() const { return show_.size.scaled(width(), 4 * width(), Qt::KeepAspectRatio); }

bool Preview::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) { // minimising counts too
        seen_ = event->type() == QEvent::Show;
        subscribe();
    } else if (event->type() == QEvent::Resize) {
        fit();
    }
    return QWidget::event(event);
}

void Preview::fit() {
    if (sizeHint().height() != maximumHeight()) {
        setMaximumHeight(std::max(sizeHint().height(), minimumHeight()));
    }
    const QSize fitted = show_.size.scaled(size(), Qt::KeepAspectRatio);
    picture_->setGeometry({QPoint(width() - fitted.width(), height() - fitted.height()) / 2, fitted});
    subscribe();
}

void Preview::subscribe() {
    const int steps = qCeil(picture_->width() * devicePixelRatioF() / previewWidthStep);
    const int wanted = seen_ ? std::clamp(steps * previewWidthStep, previewWidthStep, widestPreview) : 0;
    if (std::exchange(widthAsked_, wanted) != wanted) {
        wanted > 0 ? show_.command("preview.start", {{"width", wanted}, {"fps", previewFps}})
                   : show_.command("preview.stop", {});
    }
}

} // namespace glow
