#include "signals/tempo_tracker.hpp"

#include "signals/period_finder.hpp"

#include <algorithm>
#include <cmath>

namespace glow {
namespace {

constexpr std::size_t historyHops = 8 * hopsPerSecond;
constexpr std::size_t reviewHops = hopsPerSecond / 6;
constexpr std::size_t firstReviewHops = 2 * hopsPerSecond;
constexpr double scoreMemoryHops = 280;
constexpr double phaseMemoryHops = 180;

// The share of an error that each review corrects.
constexpr double phasePull = 0.4;
constexpr double periodPull = 0.3;
constexpr double confidencePull = 0.1;

// Each review adds a rival's lead in score, less the margin, to the doubt.
constexpr double doubtMargin = 0.2;
constexpr double leastDoubt = -10;
constexpr double doubtToSwitch = 5;

// A breakdown starts when the kick drum has been missing for a while. It ends once that has been back for a
// while.
constexpr float leastKickShare = 0.35F;  // of the usual kick
constexpr float usualKickFall = 0.9999F; // a hop: to a third in 80 seconds
constexpr std::size_t longestKickGapHops = 260;
constexpr std::size_t breakdownRecoveryHops = 300;

constexpr double lostSalienceShare = 0.3; // of a rival's
constexpr double sameTempoShare = 0.012;
constexpr double samePhaseBeats = 0.1;
constexpr double leastSalience = 0.08;

constexpr double sureSalience = 0.21;
constexpr double leastLatestSalience = 0.12;
constexpr float faintestOnset = 0.05F;
constexpr std::size_t longestOnsetGapHops = 3 * hopsPerSecond / 2;
constexpr double mostConfidenceFall = 0.125; // a review

// `beats_` catches up with the grid by changing its speed.
constexpr double speedPerBeatBehind = 4;
constexpr double leastCountSpeed = 0.4;
constexpr double mostCountSpeed = 2;

/// The beats from one count to another that repeats every `cycle`. It goes back by 0.6 at most.
double beatsAhead(double from, double to, double cycle) {
    const double middle = cycle / 2 - 0.6;
    return std::remainder(to - from - middle, cycle) + middle;
}

} // namespace

void TempoTracker::hear(const Spectrum& spectrum) {
    remember(meter_.measure(spectrum));
    if (period_ > 0) {
        advance(spectrum);
    }
    if (hops_ < firstReviewHops || hops_ % reviewHops != 0) {
        return;
    }
    if (period_ > 0) {
        follow();
        reconsider();
        judgeConfidence();
    } else if (const Guess first = bestOtherTempo(); first.period > 0) {
        adopt(first);
    }
}

double TempoTracker::bpm() const {
    return period_ > 0 ? std::clamp(60 * hopsPerSecond / period_, 70.0, 180.0) : 0;
}

void TempoTracker::remember(const Onset& onset) {
    ++hops_;
    history_.push_front(onset);
    history_.resize(std::min(history_.size(), historyHops));
    repeats_.hear(onset);
    latestRepeats_.hear(onset);
    for (std::size_t part = 0; part < Onset::parts; ++part) {
        const float square = std::max(onset[part] * onset[part], 1e-12F);
        meanSquare_[part] += (square - meanSquare_[part]) / std::min<float>(hops_, scoreMemoryHops);
    }

    usualKick_ = std::max(usualKick_ * usualKickFall, onset[Onset::kick]);
    if (onset[Onset::kick] > leastKickShare * usualKick_) {
        lastKickHop_ = hops_;
    }
    if (hops_ > lastKickHop_ + longestKickGapHops) {
        breakdownEndHop_ = hops_ + breakdownRecoveryHops;
    }
}

void TempoTracker::advance(const Spectrum& spectrum) {
    grid_ += 1 / period_;
    downbeats_.hear(spectrum, grid_, hops_ < breakdownEndHop_ ? 0 : evenOdds_);
    // The newest onset is already old, and `beats_` is about to gain a hop.
    const double target = grid_ + downbeats_.shift() + (OnsetMeter::delayHops - 1) / period_;
    const double speed =
        std::clamp(1 + speedPerBeatBehind * beatsAhead(beats_, target, 4), leastCountSpeed, mostCountSpeed);
    beats_ += speed / period_;
}

void TempoTracker::follow() {
    if (repeats_.salience(period_) < leastSalience) {
        return;
    }
    period_ = std::lerp(period_, refinedPeriod(repeats_, period_), periodPull);
    const double lateness = phase_.lateness(BeatProfile(history_, period_, grid_, phaseMemoryHops));
    grid_ -= phasePull * lateness;
}

BeatScores TempoTracker::scoresAt(double period, double beats) const {
    Onset usual{};
    std::ranges::transform(meanSquare_, usual.begin(), [](float square) { return std::sqrt(square); });
    return scoreBeats(BeatProfile(history_, period, beats, scoreMemoryHops), usual, repeats_, period);
}

TempoTracker::Guess TempoTracker::bestOtherTempo() const {
    Guess best;
    for (const double period : candidatePeriods(repeats_)) {
        if (std::abs(period_ / period - 1) < sameTempoShare || repeats_.salience(period) < leastSalience) {
            continue;
        }
        const BeatScores scores = scoresAt(period, 0);
        const auto top = std::ranges::max_element(scores);
        if (*top > best.score) {
            const auto step = static_cast<double>(top - scores.begin());
            best = {.period = period, .beats = 2 - step / BeatProfile::steps, .score = *top};
        }
    }
    return best;
}

void TempoTracker::reconsider() {
    Guess rival = bestOtherTempo();
    const bool lost =
        rival.period > 0 && repeats_.salience(period_) < lostSalienceShare * repeats_.salience(rival.period);
    // Hi-hats alone would be taken for the beats.
    if (!lost && (hops_ < breakdownEndHop_ || repeats_.salience(period_) < leastSalience)) {
        return;
    }
    const BeatScores scores = scoresAt(period_, grid_);
    // With the backbeats on the odd beats, and on the even ones.
    std::array held{Guess().score, Guess().score};
    for (std::size_t step = 0; step < scores.size(); ++step) {
        const double beats = static_cast<double>(step) / BeatProfile::steps;
        if (std::abs(std::remainder(beats, 1)) < samePhaseBeats) {
            double& score = held[std::lround(beats) % 2];
            score = std::max(score, scores[step]);
        } else if (scores[step] > rival.score) {
            rival = {.period = period_, .beats = grid_ - beats, .score = scores[step]};
        }
    }
    evenOdds_ = held[0] - held[1];
    doubt_ = std::max(doubt_ + rival.score - std::ranges::max(held) - doubtMargin, lost ? 0 : leastDoubt);
    if (doubt_ > doubtToSwitch) {
        adopt(rival);
    }
}

void TempoTracker::adopt(const Guess& guess) {
    period_ = guess.period;
    grid_ = beats_ + 4 + beatsAhead(beats_, guess.beats, 2); // the 4 keeps it above 0
    phase_ = {};
    downbeats_ = {};
    doubt_ = 0;
    evenOdds_ = 0;
}

void TempoTracker::judgeConfidence() {
    const bool heard =
        std::any_of(history_.begin(), history_.begin() + longestOnsetGapHops, [](const Onset& onset) {
            return onset[Onset::middle] + onset[Onset::treble] > faintestOnset;
        });
    const bool repeating = latestRepeats_.salience(period_) > leastLatestSalience;
    const double sure =
        heard && repeating ? std::clamp(repeats_.salience(period_) / sureSalience - 0.5, 0.0, 1.0) : 0;
    confidence_ = sure > confidence_ ? std::lerp(confidence_, sure, confidencePull)
                                     : std::max(sure, confidence_ - mostConfidenceFall);
}

} // namespace glow
