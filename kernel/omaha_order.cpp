// Spreads the order of Omaha's 16,432 suit patterns over all 270,725 hands.
#include "kernel.hpp"

namespace railbird {

void expand_omaha_order(const uint8_t* patterns, size_t count, uint8_t* hands, float* percentiles) {
    std::vector<bool> listed(kOmahaHands);
    size_t done = 0;
    for (const uint8_t* pattern = patterns; pattern < patterns + 4 * count; pattern += 4) {
        Deck(0).take(pattern, 4);
        int places[24], found = 0;
        SuitMap map{0, 1, 2, 3};
        do {
            std::array<int, 4> cards;
            for (int i = 0; i < 4; ++i) cards[i] = (pattern[i] & ~3) | map[pattern[i] & 3];
            std::sort(cards.begin(), cards.end());
            const auto [a, b, c, d] = cards;
            const int place = a + b * (b - 1) / 2 + c * (c - 1) * (c - 2) / 6 +
                              d * (d - 1) * (d - 2) * (d - 3) / 24;
            if (listed[place]) continue;
            listed[place] = true;
            std::copy(cards.begin(), cards.end(), hands + 4 * (done + found));
            places[found++] = place;
        } while (std::next_permutation(map.begin(), map.end()));
        for (int i = 0; i < found; ++i) {
            percentiles[places[i]] = float((double(done) + found / 2.0) / kOmahaHands);
        }
        done += found;
    }
    if (done != kOmahaHands) throw std::invalid_argument("the order leaves out some Omaha hands");
}

}  // namespace railbird
