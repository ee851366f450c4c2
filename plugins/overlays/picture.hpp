// A picture from a file, such as a logo.
#pragma once

#include "overlay.hpp"

namespace overlays {

class Picture : public Overlay {
public:
    static void declare(idleglow::Declaration<Picture>& effect);

    void step(const idleglow::Time& time) override;
    void layout(const idleglow::Output& output, idleglow::Layout& layout) override;

private:
    enum class Fit { whole, fill, stretch };

    void load(const idleglow::File& file);
    void paint(const Sprite& sprite) override;

    Fit fit_ = Fit::whole;
    std::optional<idleglow::Clip> clip_;
    std::optional<Sprite> image_; ///< its present frame
    double seconds_ = 0;
    bool opaque_ = false;
};

} // namespace overlays
