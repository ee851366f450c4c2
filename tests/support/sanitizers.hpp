// What a test must allow for under `./dev test --sanitize`.
#pragma once

#include <QProcessEnvironment>

namespace testing {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

/// To `validate`, the freed memory that a sanitizer holds back would be a leak.
inline void freeAtOnce(QProcessEnvironment& environment) {
    environment.insert("ASAN_OPTIONS", environment.value("ASAN_OPTIONS") +
                                           ":quarantine_size_mb=0:thread_local_quarantine_size_kb=0");
}

} // namespace testing
