#include "bits/symptoms.h"

#include <algorithm>
#include <cmath>

#include "bits/kernels/kernels.h"

namespace fairroll::bits {

std::vector<int> Symptoms::stuck_bits() const {
    constexpr std::uint64_t fewest_words = 24;
    std::vector<int> bits;
    for (int bit = 0; bit < width && ones.words >= fewest_words; ++bit)
        if (ones.ones[bit] == 0 || ones.ones[bit] == ones.words) bits.push_back(bit);
    return bits;
}

std::size_t Symptoms::complexity_length() const {
    constexpr std::size_t most_words = 2048;
    return std::min(first_words.size() / 64 * 64, most_words);
}

std::vector<std::size_t> Symptoms::complexities_of_bits() const {
    std::vector<std::size_t> degrees(width);
    std::vector<std::uint64_t> plane(complexity_length() / 64);
    auto* const bits = reinterpret_cast<std::byte*>(plane.data());
    for (int bit = 0; bit < width && !plane.empty(); ++bit) {
        pack_fields(lanes_of(std::span(first_words).first(complexity_length())), bit, 1, bits);
        degrees[bit] = linear_complexity(bits, plane.size());
    }
    return degrees;
}

bool Symptoms::is_linear(int bit) const {
    constexpr std::size_t spare_bits = 40;  // a random bit comes this short once in 2^40
    return 2 * complexities[bit] + spare_bits <= complexity_length();
}

std::optional<std::uint64_t> cycle_in(const std::vector<std::uint64_t>& values) {
    constexpr std::size_t least_overlap = 96;
    const auto tail = std::span(values).subspan(values.size() / 4);
    // The longest border of each prefix, as in Knuth-Morris-Pratt.
    std::vector<std::uint32_t> border(tail.size() + 1);
    for (std::size_t i = 1; i < tail.size(); ++i) {
        std::uint32_t length = border[i];
        while (length > 0 && tail[i] != tail[length]) length = border[length];
        border[i + 1] = length + (tail[i] == tail[length] ? 1 : 0);
    }
    const std::size_t overlap = border.back();
    if (overlap < least_overlap || 2 * overlap < tail.size()) return std::nullopt;
    return tail.size() - overlap;
}

double Symptoms::share_of_ones(int bit) const {
    return static_cast<double>(ones.ones[bit]) / static_cast<double>(ones.words);
}

double Symptoms::persistence_of(int bit) const {
    const double share = share_of_ones(bit), differ_by_chance = 2 * share * (1 - share);
    if (pairs.later.empty() || pairs.later[0][bit].trials == 0 || differ_by_chance == 0) return 0;
    const auto [trials, equal] = pairs.later[0][bit];
    return std::clamp(1 - static_cast<double>(trials - equal) / trials / differ_by_chance, -1.0,
                      1.0);
}

double Symptoms::serial_correlation() const {
    double mean = 0, squares = 0, products = 0, before = 0;
    for (const std::uint64_t word : first_words)
        mean += static_cast<double>(word) / first_words.size();
    for (const std::uint64_t word : first_words) {
        const double centred = static_cast<double>(word) - mean;
        squares += centred * centred;
        products += centred * std::exchange(before, centred);
    }
    return squares > 0 ? products / squares : 0;
}

BitBuffer bits_in_view(std::span<const std::uint64_t> words, int width, const View& view) {
    BitBuffer packed, seen;
    packed.append(words.size(), width, [&](std::uint64_t i) { return words[i]; });
    view.gather(packed.span(width, 0), 0, (words.size() + view.stride - 1) / view.stride, seen);
    return seen;
}

Clue clue_in(std::span<const std::uint64_t> words, int width, BitTest& test, const View& view,
             std::uint64_t round) {
    const BitBuffer seen = bits_in_view(words, width, view);
    BitSpan span = seen.span(view.unit(width), 0);
    if (const Round wanted = test.round(round); wanted.delivery == Delivery::whole) {
        if (span.bits() < wanted.bits) return {};
        span.words = (wanted.bits + span.unit - 1) / span.unit;
    }
    Tally tally{std::vector<std::uint64_t>(test.sum_count())};
    test.add(span, round, tally);
    return test.clue(tally);
}

}  // namespace fairroll::bits
