#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

#include "bits/catalogue.h"
#include "bits/families/count_transforms.h"
#include "bits/kernels/kernels.h"
#include "bits/word_lanes.h"
#include "stats/pools.h"
#include "stats/tails.h"

// Dependence among a few neighbouring words, which a few additions, rotations and XORs leave.
// Words wider than a test's `bits` are split, as a small generator may fill one in several steps.
namespace fairroll::bits {
namespace {

constexpr int part_bits_of(TestShape shape) {
    return shape.unit % shape.bits == 0 ? shape.bits : shape.unit;
}

// Modulo 3 a rotation is a change of sign, and an addition is off by its carry alone, so adding
// and rotating leaves a weighted sum of residues uneven. Any such sum that takes in the newest
// word is a fresh three-sided die. sums holds the windows, at two bits a residue.
class Residues : public BitTest {
public:
    explicit Residues(int bits) : bits_(bits) {}

    std::size_t sum_count() const override { return 1 << 2 * window; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t words = growing(index, 1 << 14, 1 << 16);
        return {words * bits_, 1.2 * static_cast<double>(words) + (index == 0 ? 2e5 : 0)};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const BitSpan parts{span.data, span.bits() / bits_, bits_};
        const auto count = [&](auto word_at) {
            std::uint64_t* const counts = tally.sums.data();
            std::uint32_t pattern = 0;
            for (std::size_t i = 0; i + 1 < window; ++i) pattern = 4 * pattern + word_at(i) % 3;
            for (std::size_t i = window - 1; i < parts.words; ++i) {
                pattern = 4 * pattern + word_at(i) % 3;
                ++counts[pattern % (1 << 2 * window)];
            }
        };
        if (bits_ == 16) return count([=](std::size_t i) { return parts.at<std::uint16_t>(i); });
        if (bits_ == 32) return count([=](std::size_t i) { return parts.at<std::uint32_t>(i); });
        if (bits_ == 64) return count([=](std::size_t i) { return parts.at<std::uint64_t>(i); });
        count([=](std::size_t i) { return parts.word(i); });
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::vector<std::complex<double>> sums = fourier_sums(tally);
        const double trials = sums[0].real();
        double excess = 0;
        std::size_t worst = 1;
        for (std::size_t weights = 1; weights < sums.size(); weights += 3) {
            for (const std::complex<double> turn : {{1, 0}, third, std::conj(third)}) {
                const double off = 2 * (sums[weights] * turn).real() / 3;
                if (std::abs(off) <= std::abs(excess)) continue;
                excess = off;
                worst = weights;
            }
        }
        // No power of two divides by 3, so a residue may be this much more likely.
        const double chance = 1.0 / 3 + std::copysign(std::ldexp(1, -bits_), excess);
        const double count = std::clamp(trials / 3 + excess, 0.0, trials);
        const double surprise = (count - trials * chance) * excess > 0
                                    ? stats::share_surprise(count, trials, chance)
                                    : 0;
        std::string signs;
        for (; worst > 0; worst /= 3) signs += "0+-"[worst % 3];
        return stats::Evidence{
            .statistic = excess / std::sqrt(trials * 2 / 9),
            .log_p = stats::log_best_of(-surprise, 2.0 * static_cast<double>(sums.size())),
            .quality = Quality::bound,
            .detail = fmt::format(
                "{}-bit values, added with the signs {}, leave one remainder by 3 in {:.5g}%",
                bits_, signs, 100 * count / trials)};
    }

private:
    static constexpr std::size_t window = 6;
    static constexpr std::complex<double> third{-0.5, std::numbers::sqrt3 / 2};

    // For each choice of weights, in base 3 from the newest word, the sum of third^(weighted sum).
    static std::vector<std::complex<double>> fourier_sums(const Tally& tally) {
        std::vector<std::complex<double>> sums;
        for (std::size_t pattern = 0; pattern < tally.sums.size(); ++pattern)
            if ((pattern & pattern >> 1 & 0x555) == 0) sums.emplace_back(tally.sums[pattern]);
        transform_by_threes(std::span(sums), [](auto a, auto b, auto c) {
            return std::tuple(a + b + c, a + third * b + std::conj(third) * c,
                              a + std::conj(third) * b + third * c);
        });
        return sums;
    }

    int bits_;
};

// The balance of a word is its zeros less its ones. The balances of two different XORs of
// neighbouring words are uncorrelated, whichever bits a generator links and however it rotates
// them. Pairs within three words are cheap and see every batch; those within five see fewer.
// sums holds the words and the sum of products, in two's complement, for each pair.
class WeightProducts : public BitTest {
public:
    explicit WeightProducts(int bits) : bits_(bits) {}

    std::size_t sum_count() const override { return 2 * pairs().size(); }

    Round round(std::uint64_t index) const override {
        const std::uint64_t words = growing(index, 1 << 16, 1 << 18);
        const double each = bits_ == 64 ? 1.8 : bits_ == 32 || bits_ == 16 ? 1.4 : 2.4;
        return {(words + overhang) * bits_, each * static_cast<double>(words), Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const BitSpan parts{span.data, span.bits() / bits_, bits_};
        const Lanes words = lanes_.of(parts, 16);
        balances_.resize(pitch << (wide_window - 1));
        for (std::size_t done = 0; done + batch + overhang <= parts.words; done += batch) {
            const unsigned sets = 1U << (done / batch % batches_to_a_wide == 0 ? wide_window : 3);
            for (unsigned set = 1; set < sets; set += 2)
                balance_xors({words.data + done * words.bits / 8, pitch, words.bits}, bits_, set,
                             balances_of(set));
            for (std::size_t i = 0; i < pairs().size() && pairs()[i][0] < sets; ++i) {
                const auto [one, other] = pairs()[i];
                tally.sums[2 * i] += batch;
                tally.sums[2 * i + 1] += sum_products(balances_of(one), balances_of(other), batch);
            }
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        std::optional<stats::Evidence> worst;
        std::size_t worst_pair = 0;
        for (std::size_t i = 0; i < pairs().size(); ++i) {
            const auto words = static_cast<double>(tally.sums[2 * i]);
            if (words < fewest_words) continue;
            const auto sum = static_cast<double>(static_cast<std::int64_t>(tally.sums[2 * i + 1]));
            const bool is_square = pairs()[i][0] == pairs()[i][1];
            const double z = is_square ? (sum - words * bits_) / std::sqrt(2 * words) / bits_
                                       : sum / std::sqrt(words) / bits_;
            // Bernstein's form, as products have exponential tails.
            const double log_p = -z * z / 2 / (1 + 3 * std::abs(z) / std::sqrt(words));
            if (worst && log_p >= worst->log_p) continue;
            worst = {.statistic = z, .log_p = log_p, .quality = Quality::approximate};
            worst_pair = i;
        }
        if (!worst) return worst;
        worst->log_p = stats::log_best_of(worst->log_p, static_cast<double>(sum_count()));
        worst->detail =
            fmt::format("the set bits of {} against those of {}, on {}-bit values",
                        spell(pairs()[worst_pair][0]), spell(pairs()[worst_pair][1]), bits_);
        return worst;
    }

private:
    static constexpr int wide_window = 5;
    static constexpr std::size_t batch = 960, pitch = batch + 32, overhang = 64;
    static constexpr std::size_t batches_to_a_wide = 9;
    static constexpr double fewest_words = 4096;

    // Sets of words as bits, the greater first. One holds word 0, or they would be a shifted pair.
    static const std::vector<std::array<unsigned, 2>>& pairs() {
        static const auto all = [] {
            std::vector<std::array<unsigned, 2>> found;
            for (unsigned one = 1; one < 1U << wide_window; ++one)
                for (unsigned other = 1; other <= one; ++other)
                    if ((one | other) % 2 == 1) found.push_back({one, other});
            return found;
        }();
        return all;
    }

    static std::string spell(unsigned set) {
        std::string text;
        for (; set != 0; set &= set - 1)
            text += fmt::format("{}x[n+{}]", text.empty() ? "" : "^", std::countr_zero(set));
        return text;
    }

    std::int16_t* balances_of(unsigned set) {
        const int shift = std::countr_zero(set);
        return &balances_[(set >> shift) / 2 * pitch + shift];
    }

    int bits_;
    WordLanes lanes_;
    std::vector<std::int16_t> balances_;
};

enum class Cancelling { by_xor, by_difference };

// Small generators lean on a counter of 16 bits or fewer, which is the same 65,536 words later.
// Taking the earlier word from the later cancels it, and bares the rest to another test. Sound
// words stay uniform and independent under this.
class CounterCancelled : public BitTest {
public:
    CounterCancelled(std::unique_ptr<BitTest> test, Cancelling how, int unit)
        : test_(std::move(test)), how_(how), lag_limbs_(lag / 64 * unit) {}

    std::size_t sum_count() const override { return test_->sum_count(); }

    Round round(std::uint64_t index) const override {
        const std::uint64_t limbs = growing(2 * index, lag_limbs_, 4 * lag_limbs_);
        return {64 * (lag_limbs_ + limbs), 7.0 * static_cast<double>(limbs)};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        constexpr std::uint64_t tops = 0x8000800080008000;
        constexpr std::size_t limbs_at_once = 1 << 12;  // stays in the cache
        const std::size_t limbs = span.count<std::uint64_t>();
        for (std::size_t first = lag_limbs_; first < limbs; first += limbs_at_once) {
            cancelled_.clear();
            cancelled_.append(std::min(limbs_at_once, limbs - first), 64, [&](std::uint64_t i) {
                const auto late = span.at<std::uint64_t>(first + i);
                const auto early = span.at<std::uint64_t>(first + i - lag_limbs_);
                if (how_ == Cancelling::by_xor) return late ^ early;
                // Four differences of 16 bits, with no borrow from one to the next.
                return ((late | tops) - (early & ~tops)) ^ (~(late ^ early) & tops);
            });
            test_->add(cancelled_.span(16, 0), round_index, tally);
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        std::optional<stats::Evidence> evidence = test_->evidence(tally);
        if (evidence) evidence->detail.insert(0, "with the word 65,536 earlier taken out, ");
        return evidence;
    }

private:
    static constexpr std::size_t lag = 1 << 16;

    std::unique_ptr<BitTest> test_;
    Cancelling how_;
    std::size_t lag_limbs_;
    BitBuffer cancelled_;
};

}  // namespace

std::unique_ptr<BitTest> make_residues(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<Residues>(part_bits_of(shape));
}

std::unique_ptr<BitTest> make_weight_products(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<WeightProducts>(part_bits_of(shape));
}

std::unique_ptr<BitTest> make_counter_residues(TestShape shape) {
    if (shape.unit % 16 != 0) return nullptr;
    return std::make_unique<CounterCancelled>(std::make_unique<Residues>(16),
                                              Cancelling::by_difference, shape.unit);
}

std::unique_ptr<BitTest> make_counter_weights(TestShape shape) {
    if (shape.unit % 16 != 0) return nullptr;
    return std::make_unique<CounterCancelled>(std::make_unique<WeightProducts>(16),
                                              Cancelling::by_xor, shape.unit);
}

}  // namespace fairroll::bits
