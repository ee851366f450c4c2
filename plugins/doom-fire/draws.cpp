#include "draws.hpp"

#include <algorithm>
#include <cmath>

namespace doom_fire {

namespace {

constexpr std::array<int, 6> dieFaces{0, 1, 1, 2, 2, 3};
constexpr int drawsPerFace = 4096;
constexpr std::uint32_t deckSize = dieFaces.size() * drawsPerFace;

/// Of the steps that a flame takes on its way up, the share that had an odd r.
constexpr double oddShare = 0.424;

/// Over 1, piling all the loss on the odd draws would scatter the flame's tips too high. Its square root
/// keeps the original's scatter, and every draw shares the rest.
double meanLoss(int r, double cooling) {
    const double uneven = std::min(cooling, std::sqrt(cooling));
    return r % 2 * uneven + oddShare * (cooling - uneven);
}

} // namespace

Draws::Draws(std::uint64_t seed, double cooling, bool drift)
    : random_(seed), cooling_(cooling), drift_(drift) {
    deck_.reserve(deckSize + maxLanes + maxRows);
    for (const int r : dieFaces) {
        for (int index = 0; index < drawsPerFace; ++index) {
            const int loss = static_cast<int>(meanLoss(r, cooling) + (index + 0.5) / drawsPerFace);
            const int drifts = drift && index + 0.5 > cooling * cooling * drawsPerFace ? driftBit : 0;
            deck_.push_back(static_cast<Draw>(drawThatMoves(1 - r) | drifts | std::min<int>(loss, lossMask)));
        }
    }
    for (std::uint32_t last = deckSize - 1; last > 0; --last) {
        std::swap(deck_[last], deck_[random_.below(last + 1)]);
    }
    // The deck is a ring, so that every draw is as likely in every row.
    deck_.resize(deckSize + maxLanes + maxRows);
    std::copy_n(deck_.begin(), maxLanes + maxRows, deck_.begin() + deckSize);
}

void Draws::deal(int columns) {
    // This is a tenth of a step's time, so each random number makes two cuts.
    cuts_.resize(columns + columns % 2);
    for (int x = 0; x < columns; x += 2) {
        const std::uint64_t bits = random_.next();
        cuts_[x] = static_cast<std::uint32_t>((bits >> 32) * deckSize >> 32);
        cuts_[x + 1] = static_cast<std::uint32_t>((bits & 0xFFFFFFFF) * deckSize >> 32);
    }
}

} // namespace doom_fire
