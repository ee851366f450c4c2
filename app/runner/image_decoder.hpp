// PNG and JPEG, for any plugin that asks.
#pragma once

#include "model/frame.hpp"

#include <string_view>

namespace glow {

/// 0xAARRGGBB, not premultiplied, top row first.
struct DecodedImage {
    Size size;
    std::vector<std::uint32_t> pixels;
};

/// Goes by the content, not the file's name, and turns a photo upright. Throws the reason if it cannot.
DecodedImage decodeImage(std::string_view bytes);

} // namespace glow
