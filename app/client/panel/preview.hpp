// The live picture. It is asked for only while it can be seen, and no larger than it is shown.
#pragma once

#include "client/panel/show_mirror.hpp"

#include <QWidget>

namespace glow {

class Preview : public QWidget {
public:
    explicit Preview(ShowMirror& show);

    /// The child that the picture fills exactly, and which takes the input.
    QWidget& picture() const { return *picture_; }

private:
    bool event(QEvent* event) override;
    QSize sizeHint() const override;
    void fit();
    void subscribe();

    ShowMirror& show_;
    QWidget* picture_;
    bool seen_ = false;
    int widthAsked_ = 0;
};

} // namespace glow
