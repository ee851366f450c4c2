#pragma once

#include <cstdlib>

/// libFuzzer then saves the input, and its stack trace names the line.
inline void require(bool promise) {
    if (!promise) {
        std::abort();
    }
}
