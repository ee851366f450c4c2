#include "control/lights.hpp"

namespace glow {

Lights::Lights(Show& show, Timetable& timetable)
    : show_(show), planning_(timetable.changed.add([this, &timetable](const Plan& before) {
          const Plan& plan = timetable.plan();
          if (plan.power != before.power) {
              show_.setPowered(plan.power.value_or(true));
          }
          if (plan.brightness != before.brightness) {
              scheduledBrightness_ = plan.brightness;
              apply();
          }
      })) {}

void Lights::recall(const Wishes& wishes) {
    wishes_ = wishes;
    apply();
}

void Lights::configure(const Settings& settings) {
    if (std::exchange(configured_.brightness, settings.brightness) != settings.brightness) {
        inForce_.brightness = settings.brightness;
    }
    if (std::exchange(configured_.flashLimit, settings.flashLimit) != settings.flashLimit) {
        inForce_.flashLimit = settings.flashLimit;
    }
    apply();
}

void Lights::setFullScreen(bool fullScreen) {
    fullScreen_ = fullScreen;
    apply();
}

void Lights::setBrightness(double brightness) {
    wishes_.brightness = brightness;
    inForce_.brightness.reset();
    scheduledBrightness_.reset();
    apply();
}

void Lights::setFlashLimit(bool limited) {
    // To ask for what it would be anyway must not keep it off in a later full screen.
    wishes_.flashLimit = limited == fullScreen_ ? std::nullopt : std::optional(limited);
    inForce_.flashLimit.reset();
    apply();
}

void Lights::apply() {
    const double brightness =
        scheduledBrightness_.value_or(inForce_.brightness.value_or(wishes_.brightness.value_or(1)));
    const bool limited = inForce_.flashLimit.value_or(wishes_.flashLimit.value_or(fullScreen_));
    if (brightness != show_.screens.brightness() || limited != show_.screens.flashLimit()) {
        show_.screens.setBrightness(brightness);
        show_.screens.setFlashLimit(limited);
        show_.announce();
    }
}

} // namespace glow
