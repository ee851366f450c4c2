// A few lines of shell, as a user would type them.
#pragma once

#include "support/program.hpp"

namespace testing {

/// Runs them in bash with `words` as $1 and so on, and stops at the first that fails. Gives what they print,
/// or "FAILED" and all that they said.
inline QString script(const Home& home, const QString& lines, const QStringList& words = {}) {
    const Finished done = home.execute("bash", QStringList{"-eo", "pipefail", "-c", lines, "bash"} + words);
    return done.status == 0 ? QString(done.out).trimmed() : "FAILED\n" + done.out + done.err;
}

} // namespace testing

#define VERIFY_RUNS(...)                                        \
    do {                                                        \
        const QString said = testing::script(__VA_ARGS__);      \
        QVERIFY2(!said.startsWith("FAILED"), qPrintable(said)); \
    } while (false)
