#pragma once

#include "shader.hpp"

#include <idleglow/cpp/random.hpp>

namespace water {

/// Sea and clouds through a day and a night. Clouds are slow to draw, so a new picture of them is built a few
/// rows a frame, while the last two slide with the wind and fade into each other.
class Ocean : public idleglow::Effect {
public:
    explicit Ocean(idleglow::Host host);

    static void declare(idleglow::Declaration<Ocean>& effect);
    void layout(const idleglow::Output& output, idleglow::Layout& layout) override;
    void step(const idleglow::Time& time) override;
    void drawGl(idleglow::GlFrame& frame) override;

private:
    struct CloudPicture {
        Target target{{1, 1}};
        double drift = 0;
    };

    void beginClouds(double secondsAhead, Size size);
    void continueClouds(double share);
    void finishClouds(CloudPicture& picture);
    void updateClouds();
    void setAir(const Shader& shader) const;
    double hourIn(double seconds) const { return hour_ + hoursPassed_ + seconds * 0.4 / dayMinutes_; }
    double driftPerSecond() const { return 0.004 + 0.03 * wind_; }

    idleglow::Random random_;
    Texture fractal_;
    idleglow::gl::Name lumps_;
    Shader clouds_;
    Shader smoothing_;
    Shader reflection_;
    Shader daySky_;
    Shader nightSky_;
    Shader sea_;
    Target reflected_{{128, 64}};
    CloudPicture older_;
    CloudPicture newer_;
    CloudPicture unfinished_;
    Size cloudSize_;
    int rowsDone_ = 0;
    Vec4 view_{};

    double seconds_ = 0;
    double fade_ = 2; ///< from the older picture at 0 to the newer at 1; from 2 on, both are stale
    double drift_;
    double waveClock_;
    double hoursPassed_ = 0;

    double hour_ = 0;
    double dayMinutes_ = 1;
    double cover_ = 0;
    double wind_ = 0;
    double swell_ = 0;
    double speed_ = 0;
    idleglow::Color tint_ = 0;
};

} // namespace water
