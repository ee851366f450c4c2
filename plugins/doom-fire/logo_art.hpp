#pragma once

#include "picture.hpp"

namespace doom_fire {

/// The idleglow logo over `backdrop`, bevelled and lit. `size` should have the aspect of `logoExtent`.
Picture drawLogo(Size size, Rgb backdrop);

} // namespace doom_fire
