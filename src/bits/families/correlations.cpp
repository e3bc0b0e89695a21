#include <fmt/core.h>
#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "base/amount.h"
#include "bits/catalogue.h"
#include "bits/kernels/kernels.h"
#include "bits/word_lanes.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

// For every pair of bits and every lag, the XOR of the two is a fair coin. sums holds, for each
// lag, how often each pair differed, and then the number of trials at each lag.
class BitCorrelation : public BitTest {
public:
    explicit BitCorrelation(int unit) : unit_(unit), lane_(WordLanes::unpacked_bits(unit)) {}

    std::size_t sum_count() const override { return trials_at(correlation_lags); }

    Round round(std::uint64_t index) const override {
        const std::uint64_t words = growing(2 * index, 512, 1 << 14);
        // Words under a byte need few rotations, and then it counts that they must be unpacked.
        // Wider ones keep the schedule that stored shards were run on.
        const int turns = unit_ < 8 ? 2 * unit_ - 1 : lane_;
        const double each = lane_ * turns / 300.0;
        const double unpacking = turns < lane_ ? 0.7 * static_cast<double>(words) : 0;
        return {words * unit_, each * static_cast<double>(words + 8000) + unpacking,
                Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const Lanes words = lanes_.of(span, 32);
        for (int lag = 0; lag < correlation_lags && span.words > std::uint64_t(lag); ++lag) {
            tally.sums[trials_at(lag)] += span.words - lag;
            // Within one word, half the rotations meet every pair.
            for (int turn = lag == 0 ? 1 : 0; turn < (lag == 0 ? lane_ / 2 + 1 : lane_); ++turn) {
                if (turn >= unit_ && turn <= lane_ - unit_) continue;
                std::array<std::uint64_t, 64> differed{};
                count_differences_by_bit(words, lag, turn, differed.data());
                add_diagonal(lag, turn, differed, tally);
            }
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::vector<Pair> worst = worst_pairs(tally);
        if (worst.empty()) return std::nullopt;
        const double pairs = unit_ * ((correlation_lags - 1) * unit_ + (unit_ - 1) / 2.0);
        const Pair& top = worst.front();
        const stats::Tails tails = stats::binomial_tails(
            tally.sums[cell(top.lag, top.first, top.second)], tally.sums[trials_at(top.lag)], 0.5);
        std::string detail;
        for (const Pair& pair : worst) {
            constexpr double offending_z = 6;
            if (!detail.empty() && std::abs(pair.z) < offending_z) break;
            const auto trials = static_cast<double>(tally.sums[trials_at(pair.lag)]);
            detail += fmt::format(
                "{}bit {} equals bit {} of {} in {:.5g}%", detail.empty() ? "" : "; ", pair.first,
                pair.second,
                pair.lag == 0 ? "the same word" : fmt::format("the word {} later", pair.lag),
                50 + 50 * pair.z / std::sqrt(trials));
        }
        return stats::Evidence{.statistic = top.z,
                               .log_p = stats::log_best_of(tails.log_two_sided(), pairs),
                               .quality = Quality::bound,
                               .detail = detail};
    }

    Clue clue(const Tally& tally) const override {
        const std::vector<Pair> worst = worst_pairs(tally);
        if (worst.empty()) return {};
        const int lag = worst.front().lag;
        HeatMap map{fmt::format("Agreement of bits at lag {}", lag), "bit of a word",
                    lag == 0 ? "bit of the same word" : "bit of the later word",
                    static_cast<std::size_t>(unit_)};
        for (int first = 0; first < unit_; ++first)
            for (int second = 0; second < unit_; ++second)
                map.z.push_back(lag == 0 && first == second ? 0 : z_of(tally, lag, first, second));
        CorrelationClue clue{std::move(map), std::abs(worst.front().z)};
        for (int bit = 0; bit + 1 < unit_; ++bit)
            clue.neighbours.push_back(agreement(tally, 0, bit, bit + 1));
        for (int later = 1; later < correlation_lags; ++later) {
            clue.later.emplace_back();
            for (int bit = 0; bit < unit_; ++bit)
                clue.later.back().push_back(agreement(tally, later, bit, bit));
        }
        return clue;
    }

private:
    struct Pair {
        int lag, first, second;
        double z;
    };

    std::size_t cell(int lag, int first, int second) const {
        if (lag == 0 && first > second) std::swap(first, second);
        return (lag * unit_ + first) * unit_ + second;
    }
    std::size_t trials_at(int lag) const { return correlation_lags * unit_ * unit_ + lag; }

    void add_diagonal(int lag, int turn, const std::array<std::uint64_t, 64>& differed,
                      Tally& tally) const {
        const bool meets_pairs_twice = lag == 0 && 2 * turn == lane_;
        for (int first = 0; first < (meets_pairs_twice ? turn : unit_); ++first) {
            const int second = (first + turn) & (lane_ - 1);
            if (second < unit_) tally.sums[cell(lag, first, second)] += differed[first];
        }
    }

    Agreement agreement(const Tally& tally, int lag, int first, int second) const {
        const std::uint64_t trials = tally.sums[trials_at(lag)];
        return {trials, trials - tally.sums[cell(lag, first, second)]};
    }

    double z_of(const Tally& tally, int lag, int first, int second) const {
        const auto trials = static_cast<double>(tally.sums[trials_at(lag)]);
        const auto differed = static_cast<double>(tally.sums[cell(lag, first, second)]);
        return (trials - 2 * differed) / std::sqrt(trials);
    }

    std::vector<Pair> worst_pairs(const Tally& tally) const {
        constexpr std::size_t named = 3;
        std::vector<Pair> worst;
        for (int lag = 0; lag < correlation_lags && tally.sums[trials_at(lag)] > 0; ++lag) {
            for (int first = 0; first < unit_; ++first) {
                for (int second = lag == 0 ? first + 1 : 0; second < unit_; ++second) {
                    const Pair pair{lag, first, second, z_of(tally, lag, first, second)};
                    const auto beats = [&](const Pair& other) {
                        return std::abs(pair.z) > std::abs(other.z);
                    };
                    if (worst.size() == named && !beats(worst.back())) continue;
                    worst.insert(std::ranges::find_if(worst, beats), pair);
                    if (worst.size() > named) worst.pop_back();
                }
            }
        }
        return worst;
    }

    int unit_;
    int lane_;
    WordLanes lanes_;
};

// One bit against itself at every lag. Where a word is now and then made from one far back plus a
// counter, the lowest bits agree at one place and differ at the next, so each lag is tried a second
// time with every other bit inverted. sums holds the two counts of each lag, after the trials.
class LaggedPairs : public BitTest {
public:
    std::size_t sum_count() const override { return 2 * (reach + 1); }

    Round round(std::uint64_t index) const override {
        const std::size_t limbs = limbs_of(index);
        return {64 * limbs + reach, static_cast<double>(limbs + 64) * reach / 4};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const std::size_t limbs = limbs_of(round_index);
        std::vector<std::uint64_t> newest(limbs), shifted(limbs + reach / 64);
        const std::array counters = {std::vector<std::uint64_t>(limbs),
                                     std::vector<std::uint64_t>(limbs, 0xaaaaaaaaaaaaaaaa)};
        for (std::size_t i = 0; i < limbs; ++i) newest[i] = span.field(64 * i + reach, 64);
        for (std::size_t shift = 0; shift < 64; ++shift) {
            for (std::size_t i = 0; i + 1 < shifted.size(); ++i)
                shifted[i] = span.field(64 * i + shift, 64);
            for (std::size_t start = shift; start < reach; start += 64) {
                for (std::size_t kind = 0; kind < counters.size(); ++kind)
                    tally.sums[2 * (reach - start) + kind] += count_odd_triples(
                        newest.data(), &shifted[start / 64], counters[kind].data(), limbs);
            }
        }
        tally.sums[0] += 64 * limbs;
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::uint64_t trials = tally.sums[0];
        const auto counts = std::span(tally.sums).subspan(2);
        const auto lead = [&](std::uint64_t count) {
            return std::abs(static_cast<double>(2 * count) - static_cast<double>(trials));
        };
        const auto worst = std::ranges::max_element(counts, {}, lead);
        const auto place = worst - counts.begin();
        const stats::Tails tails = stats::binomial_tails(*worst, trials, 0.5);
        return stats::Evidence{
            .statistic = lead(*worst) / std::sqrt(trials),
            .log_p = stats::log_best_of(tails.log_two_sided(), 2 * reach),
            .quality = Quality::bound,
            .detail = fmt::format("the bit equals that of {} before{} in {:.5g}%",
                                  format_counted(place / 2 + 1, "word"),
                                  place % 2 == 0 ? "" : ", XOR a counter's lowest,",
                                  100 - 100.0 * static_cast<double>(*worst) / trials)};
    }

private:
    static constexpr std::size_t reach = 1088;  // past the end of a table of 1,024

    static std::size_t limbs_of(std::uint64_t index) { return growing(index, 128, 1024); }
};

constexpr std::size_t spectrum_length = 4096;
constexpr double power_scale = 0x1p16;  // powers are kept as integers, so shards add up exactly

// Adds up periodograms of the words and looks for a line. sums holds the rounds in place of the
// constant term, and then the power at each frequency.
class Spectrum : public BitTest {
public:
    explicit Spectrum(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return spectrum_length / 2; }

    Round round(std::uint64_t index) const override {
        return {spectrum_length * unit_, index == 0 ? 1e5 : 4e4};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const double range = std::ldexp(1, unit_);
        std::vector<double> centred(spectrum_length);
        for (std::size_t i = 0; i < spectrum_length; ++i)
            centred[i] = static_cast<double>(span.word(i)) - (range - 1) / 2;
        std::vector<std::complex<double>> transform;
        fft_.fwd(transform, centred);
        const double mean_power = spectrum_length * (range * range - 1) / 12;
        ++tally.sums[0];
        for (std::size_t k = 1; k < tally.sums.size(); ++k)
            tally.sums[k] += std::llround(std::norm(transform[k]) / mean_power * power_scale);
    }

    // Uniform words are sub-Gaussian, so the Chernoff bound of the gamma law holds for them.
    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const auto line = std::max_element(tally.sums.begin() + 1, tally.sums.end());
        const auto rounds = static_cast<double>(tally.sums[0]);
        const double power = static_cast<double>(*line) / power_scale / rounds;
        const double log_tail = power > 1 ? -rounds * (power - 1 - std::log(power)) : 0;
        const auto frequency = static_cast<double>(line - tally.sums.begin());
        return stats::Evidence{
            .statistic = power,
            .log_p = stats::log_best_of(log_tail, static_cast<double>(tally.sums.size())),
            .quality = Quality::bound,
            .detail = fmt::format("{:.3g} times the mean power at a period of {:.4g} words", power,
                                  spectrum_length / frequency)};
    }

private:
    int unit_;
    Eigen::FFT<double> fft_;
};

}  // namespace

std::unique_ptr<BitTest> make_bit_correlation(TestShape shape) {
    return std::make_unique<BitCorrelation>(shape.unit);
}

std::unique_ptr<BitTest> make_lagged_pairs(TestShape shape) {
    if (shape.unit != 1) return nullptr;
    return std::make_unique<LaggedPairs>();
}

std::unique_ptr<BitTest> make_spectrum(TestShape shape) {
    return std::make_unique<Spectrum>(shape.unit);
}

}  // namespace fairroll::bits
