// The named checks of `idleglow validate`.
#pragma once

#include "host/effect.hpp"
#include "host/runner_options.hpp"

#include <chrono>

namespace glow {

/// What a check is run on. The same subject gives the same requests.
struct Subject {
    RunnerOptions runners;
    EffectPtr effect;
    std::uint64_t seed = 1; ///< the effect's, and that of the check's own random choices
    std::chrono::duration<double, std::milli> frameBudget{100};

    const Descriptor& declared() const { return effect->descriptor; }
};

struct Verdict {
    enum class Result { passed, failed, skipped };
    Result result = Result::passed;
    std::string detail; ///< what went wrong and where, why it was skipped, or what was measured
};

struct Check {
    std::string name;        ///< permanent, since scripts name it
    std::string explanation; ///< one sentence: what is true of an effect that passes
    Verdict (*body)(const Subject&);

    /// Starts runners of its own, and returns when they are done.
    Verdict run(const Subject& subject) const;
};

/// In the order that they are run. The first is `declaration`, without which the others mean nothing.
const std::vector<Check>& allChecks();

} // namespace glow
