// How runners are started.
#pragma once

#include "model/files.hpp"

namespace glow {

struct RunnerOptions {
    Path program;        ///< idleglow-runner
    Path cacheFolder;    ///< each plugin may write in a folder of its own under this
    int memoryMb = 2048; ///< a runner that holds more is ended
    bool debug = false;  ///< no sandbox and no watchdog
};

} // namespace glow
