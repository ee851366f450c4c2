// Asks a child process about the display. Qt aborts if there is none, and loading a GL driver just to ask its
// name would cost this process 56 MB for good.
#pragma once

#include <string>

namespace glow {

struct DisplayProbe {
    std::string problem;  ///< why no window can be opened, or empty
    std::string renderer; ///< OpenGL's, or empty if it has none or was not asked

    bool accelerated() const;
};

DisplayProbe probeDisplay(bool withGl);

/// The first argument with which probeDisplay starts this program, and what it must then run.
constexpr const char* displayProbeFlag = "--probe-display";
int answerDisplayProbe(int argc, char** argv);

} // namespace glow
