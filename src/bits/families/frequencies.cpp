#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "bits/catalogue.h"
#include "bits/families/count_transforms.h"
#include "bits/kernels/kernels.h"
#include "bits/word_lanes.h"
#include "stats/dirichlet.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

// sums holds the ones of each bit, and then the words.
class BitBias : public BitTest {
public:
    explicit BitBias(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return unit_ + 1; }

    Round round(std::uint64_t /*index*/) const override {
        constexpr std::uint64_t words = 1 << 15;
        return {words * unit_, 0.08 * words, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        std::array<std::uint64_t, 64> ones{};
        count_ones_by_bit(lanes_.of(span, 8), ones.data());
        for (int bit = 0; bit < unit_; ++bit) tally.sums[bit] += ones[bit];
        tally.sums.back() += span.words;
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const auto words = static_cast<double>(tally.sums.back());
        const auto excess = [&](std::uint64_t ones) {
            return 2 * static_cast<double>(ones) - words;
        };
        const auto worst =
            std::ranges::max_element(tally.sums.begin(), tally.sums.end() - 1, {},
                                     [&](std::uint64_t ones) { return std::abs(excess(ones)); });
        const double log_p = stats::binomial_tails(*worst, tally.sums.back(), 0.5).log_two_sided();
        return stats::Evidence{
            .statistic = excess(*worst) / std::sqrt(words),
            .log_p = stats::log_best_of(log_p, unit_),
            .quality = Quality::bound,
            .detail = fmt::format("bit {} is 1 in {:.7g}% of words", worst - tally.sums.begin(),
                                  100 * static_cast<double>(*worst) / words)};
    }

    Clue clue(const Tally& tally) const override {
        return BiasClue{tally.sums.back(), {tally.sums.begin(), tally.sums.end() - 1}};
    }

private:
    int unit_;
    WordLanes lanes_;
};

// Counts symbols that do not overlap. On a view of few bits a symbol spans several words, which
// makes this the test of serial pairs and triples as well. sums holds the cells.
class SymbolFrequency : public BitTest {
public:
    explicit SymbolFrequency(int bits, std::uint64_t longest_round = 1 << 16)
        : bits_(bits), cells_(std::size_t{1} << bits), longest_round_(longest_round) {}

    std::size_t sum_count() const override { return cells_; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t symbols = growing(index, 256, longest_round_);
        const double each = bits_ <= 12 ? 0.6 : 1.1;
        const double set_up = index == 0 ? 6.0 * static_cast<double>(cells_) : 0;
        return {symbols * bits_, each * static_cast<double>(symbols) + set_up, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        std::uint64_t* const counts = tally.sums.data();
        const BitSpan symbols{span.data, span.bits() / bits_, bits_};
        if (bits_ == 8) {
            for (std::size_t i = 0; i < symbols.words; ++i) ++counts[symbols.at<std::uint8_t>(i)];
        } else if (bits_ == 16) {
            count_symbols(symbols.data, symbols.words, counts);
        } else {
            for (std::size_t i = 0; i < symbols.words; ++i) ++counts[symbols.word(i)];
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const Reading reading = read(tally);
        if (reading.symbols == 0) return std::nullopt;
        return stats::Evidence{.statistic = reading.chi_square,
                               .log_p = std::min({0.0, reading.log_p_uneven, reading.log_p_even}),
                               .quality = Quality::bound,
                               .detail = fmt::format("chi-square {:.6g} on {} degrees of freedom",
                                                     reading.chi_square, cells_ - 1)};
    }

    Clue clue(const Tally& tally) const override {
        constexpr std::size_t most_bars = 16;
        const Reading reading = read(tally);
        const double expected = reading.symbols / static_cast<double>(cells_);
        std::vector<std::size_t> order(cells_);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t cell) {
            return std::abs(static_cast<double>(tally.sums[cell]) - expected);
        });
        order.resize(std::min(most_bars, cells_));
        std::ranges::sort(order);
        BarChart chart{fmt::format("The {}-bit symbols furthest from their share", bits_),
                       "symbol"};
        for (const std::size_t cell : order)
            chart.bars.push_back({fmt::format("0x{:0{}x}", cell, (bits_ + 3) / 4),
                                  static_cast<double>(tally.sums[cell]), expected});
        return CellsClue{std::move(chart), reading.log_p_even < reading.log_p_uneven};
    }

private:
    struct Reading {
        double symbols = 0;
        double chi_square = 0;
        double log_p_uneven = 0;  // each has paid for its part of the weight
        double log_p_even = 0;
    };

    Reading read(const Tally& tally) const {
        constexpr double part_for_too_even = 0.1;
        constexpr double least_mean_for_too_even = 5;
        Reading reading{static_cast<double>(std::reduce(tally.sums.begin(), tally.sums.end()))};
        if (reading.symbols == 0) return reading;
        const auto cells = static_cast<double>(cells_);
        const double mean = reading.symbols / cells;
        for (const std::uint64_t count : tally.sums)
            reading.chi_square += std::pow(static_cast<double>(count) - mean, 2);
        reading.chi_square /= mean;
        reading.log_p_uneven =
            -stats::log_dirichlet_evalue(tally.sums) - std::log(1 - part_for_too_even);
        if (mean < least_mean_for_too_even) return reading;
        // Counts are whole numbers; moving the statistic out by half a count a cell allows for it.
        const double root = std::sqrt(reading.chi_square) + cells / 2 / std::sqrt(reading.symbols);
        reading.log_p_even =
            stats::chi_square_tails(root * root, cells - 1).log_lower - std::log(part_for_too_even);
        return reading;
    }

    int bits_;
    std::size_t cells_;
    std::uint64_t longest_round_;  // in symbols
};

// Chi-square spreads its power over every way to be uneven. What a few additions and XORs leave
// sits in a few XORs of a symbol's bits, so this reads all of those from the same counts.
class SymbolParities : public SymbolFrequency {
public:
    explicit SymbolParities(int bits) : SymbolFrequency(bits, 1 << 20) {}

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        std::optional<stats::Evidence> worse = SymbolFrequency::evidence(tally);
        if (!worse) return worse;
        if (stats::Evidence parity = parity_of(tally); parity.log_p < worse->log_p)
            worse = std::move(parity);
        worse->log_p = stats::log_best_of(worse->log_p, 2);
        return worse;
    }

    Clue clue(const Tally& tally) const override {
        const std::optional<stats::Evidence> cells = SymbolFrequency::evidence(tally);
        if (!cells || parity_of(tally).log_p < cells->log_p) return {};
        return SymbolFrequency::clue(tally);
    }

private:
    static stats::Evidence parity_of(const Tally& tally) {
        std::vector<std::int64_t> sums(tally.sums.begin(), tally.sums.end());
        const auto [mask, lead] = furthest_parity(std::span(sums));
        const auto symbols = static_cast<double>(sums[0]);
        const double z = lead / std::sqrt(symbols);
        return {.statistic = z,
                .log_p = stats::log_best_of(-z * z / 2, 2 * static_cast<double>(sums.size())),
                .quality = Quality::bound,
                .detail = fmt::format("the XOR of the bits {:#x} of a symbol is 0 in {:.7g}%", mask,
                                      50 + 50 * lead / symbols)};
    }
};

// A counter that is added in evens out what the rest of a small state leaves uneven. Its low byte
// is the same every 256 words, so this counts, at those words only, the lowest byte together with
// each of a few bytes that follow. sums holds a table for each distance.
class CounterPairs : public BitTest {
public:
    explicit CounterPairs(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return distances.size() * cells; }

    Round round(std::uint64_t index) const override {
        constexpr std::uint64_t words = 1 << 16;
        return {words * unit_, index == 0 ? 8e6 : 4.0 * distances.size() * words / period,
                Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const std::size_t each = unit_ / 8, bytes = span.count<std::uint8_t>();
        for (std::size_t at = -span.first_word % period * each; at + distances.back() < bytes;
             at += period * each) {
            for (std::size_t i = 0; i < distances.size(); ++i)
                ++tally.sums[i * cells + std::size_t{256} * span.at<std::uint8_t>(at) +
                             span.at<std::uint8_t>(at + distances[i])];
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        std::array<double, distances.size()> log_evalues{};
        for (std::size_t i = 0; i < distances.size(); ++i)
            log_evalues[i] =
                stats::log_dirichlet_evalue(std::span(tally.sums).subspan(i * cells, cells));
        const auto worst = std::ranges::max_element(log_evalues) - log_evalues.begin();
        return evalue_evidence(
            stats::log_sum_exp(log_evalues) - std::log(distances.size()),
            fmt::format("the lowest byte of every 256th word, and the byte {} further on",
                        distances[worst]));
    }

private:
    static constexpr std::uint64_t period = 256;
    static constexpr std::size_t cells = 1 << 16;
    static constexpr auto distances = std::to_array<std::size_t>({1, 2, 3, 4, 6, 8});

    int unit_;
};

constexpr int float_exponents = 12;

// Reads 32 bits as a float would: a run of leading zeros, then a mantissa. Values near zero, on
// which logarithms and rare events depend, get tables of their own. sums holds those tables.
class FloatFrequency : public BitTest {
public:
    explicit FloatFrequency(int mantissa_bits) : mantissa_bits_(mantissa_bits) {}

    std::size_t sum_count() const override { return float_exponents << mantissa_bits_; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t values = growing(index, 1024, 1 << 15);
        const double set_up = index == 0 ? 6.0 * (float_exponents << mantissa_bits_) : 0;
        return {32 * values, 0.9 * static_cast<double>(values) + set_up, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        for (std::size_t i = 0; i < span.count<std::uint32_t>(); ++i) {
            const auto value = span.at<std::uint32_t>(i);
            const int zeros = std::countl_zero(value | 1);
            if (zeros >= float_exponents) continue;
            ++tally
                  .sums[(zeros << mantissa_bits_) + (value << zeros << 1 >> (32 - mantissa_bits_))];
        }
    }

    // Each value lands in one table, so the product of the tables is an e-value too.
    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::size_t cells = std::size_t{1} << mantissa_bits_;
        std::vector<double> log_evalues;
        double log_product = 0;
        for (int zeros = 0; zeros < float_exponents; ++zeros) {
            const auto table = std::span(tally.sums).subspan(zeros * cells, cells);
            log_evalues.push_back(stats::log_dirichlet_evalue(table));
            log_product += log_evalues.back();
        }
        const auto worst = std::ranges::max_element(log_evalues) - log_evalues.begin();
        log_evalues.push_back(log_product);
        const double log_e = stats::log_sum_exp(log_evalues) - std::log(float_exponents + 1);
        return evalue_evidence(log_e, fmt::format("least even after {} leading zeros", worst));
    }

private:
    int mantissa_bits_;
};

}  // namespace

std::unique_ptr<BitTest> make_bit_bias(TestShape shape) {
    return std::make_unique<BitBias>(shape.unit);
}

std::unique_ptr<BitTest> make_frequency(TestShape shape) {
    return std::make_unique<SymbolFrequency>(shape.bits);
}

std::unique_ptr<BitTest> make_symbol_parities(TestShape shape) {
    return std::make_unique<SymbolParities>(shape.bits);
}

std::unique_ptr<BitTest> make_counter_pairs(TestShape shape) {
    if (shape.unit % 8 != 0) return nullptr;
    return std::make_unique<CounterPairs>(shape.unit);
}

std::unique_ptr<BitTest> make_float_frequency(TestShape shape) {
    return std::make_unique<FloatFrequency>(shape.bits);
}

}  // namespace fairroll::bits
