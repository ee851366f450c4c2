// The C++20 layer over the idleglow plugin ABI. It is compiled into the plugin, so only the C ABI
// crosses the boundary. Start at cpp/effect.hpp and cpp/declaration.hpp.
#pragma once

#include "cpp/audio.hpp"
#include "cpp/canvas.hpp"
#include "cpp/entry.hpp"
#include "cpp/input_frames.hpp"
#include "cpp/media.hpp"
#include "cpp/players.hpp"
