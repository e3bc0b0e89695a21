#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <span>

#include "bits/catalogue.h"
#include "bits/families/count_transforms.h"
#include "bits/kernels/kernels.h"
#include "stats/dirichlet.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

constexpr int weight_scales = 10;  // blocks of 4 bytes to 2 KiB
constexpr int weight_cells = 24;

// Cells are about a third of a standard deviation wide, and the outer two are open.
constexpr int weight_cell(int weight, int scale) {
    const int shift = scale / 2;
    return std::clamp((weight >> shift) - (16 << scale >> shift) + weight_cells / 2, 0,
                      weight_cells - 1);
}

using WeightChances = std::array<std::array<double, weight_cells>, weight_scales>;

// Each chance follows from its neighbour's, which is far quicker than a tail for each cell.
WeightChances compute_weight_chances() {
    constexpr double negligible = 1e-30;
    WeightChances chances{};
    for (int scale = 0; scale < weight_scales; ++scale) {
        const int half = 16 << scale;
        double chance = std::exp(stats::log_binomial_chance(half, half, 0.5));
        for (int off = 0; chance > negligible; ++off) {
            chances[scale][weight_cell(half + off, scale)] += chance;
            if (off > 0) chances[scale][weight_cell(half - off, scale)] += chance;
            chance *= (half - off) / (half + off + 1.0);
        }
    }
    return chances;
}

// The set bits of a block, or of the XOR of two neighbouring blocks, are binomial at every size
// of block. A hashed counter fails on the XOR. sums holds the cells of each scale.
class BlockWeights : public BitTest {
public:
    explicit BlockWeights(Weighing weighing) : weighing_(weighing) {}

    std::size_t sum_count() const override { return weight_scales * weight_cells; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t bytes = growing(index, 4096, 1 << 16);
        const double each = weighing_ == Weighing::plain ? 0.7 : 0.4;
        return {8 * bytes, each * static_cast<double>(bytes) + (index == 0 ? 3e4 : 0)};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        for (int scale = 0; scale < weight_scales; ++scale) {
            const std::size_t blocks = span.count<std::uint32_t>() >> scale;
            weights_.resize(weighing_ == Weighing::plain ? blocks : blocks / 2);
            weigh_blocks(span.data, 4 << scale, weighing_, weights_);
            std::uint64_t* const cells = &tally.sums[scale * weight_cells];
            // Where weights outnumber their values, it is quicker to find a cell for each value.
            const std::size_t values = (32U << scale) + 1;
            if (weights_.size() < 2 * values) {
                for (const std::uint32_t weight : weights_)
                    ++cells[weight_cell(static_cast<int>(weight), scale)];
                continue;
            }
            std::vector<std::uint32_t> counts(values);
            for (const std::uint32_t weight : weights_) ++counts[weight];
            for (std::size_t weight = 0; weight < values; ++weight)
                cells[weight_cell(static_cast<int>(weight), scale)] += counts[weight];
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        static const WeightChances chances = compute_weight_chances();
        std::array<double, weight_scales> log_evalues{};
        for (int scale = 0; scale < weight_scales; ++scale)
            log_evalues[scale] = stats::log_dirichlet_evalue(
                std::span(tally.sums).subspan(scale * weight_cells, weight_cells), chances[scale]);
        const auto worst = std::ranges::max_element(log_evalues) - log_evalues.begin();
        const double log_e = stats::log_sum_exp(log_evalues) - std::log(weight_scales);
        return evalue_evidence(
            log_e, fmt::format("set bits in {}blocks of {} bits",
                               weighing_ == Weighing::plain ? "" : "the XOR of neighbouring ",
                               32 << worst));
    }

private:
    Weighing weighing_;
    std::vector<std::uint32_t> weights_;
};

constexpr int pattern_scales = 11;  // blocks of 4 bytes to 4 KiB

// Calls each block heavy or light, a fair coin. The product of the newest coin with any of those
// just before is a fresh fair coin, so windows may overlap and the law stays binomial. Small
// blocks find dependence at short range, large ones at long. sums holds the windows by scale.
class WeightPatterns : public BitTest {
public:
    explicit WeightPatterns(int window) : window_(window), patterns_(std::size_t{1} << window) {}

    std::size_t sum_count() const override { return pattern_scales * patterns_; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t bytes = growing(index, 1 << 13, 1 << 19);
        const double set_up = index == 0 ? 4.0 * pattern_scales * patterns_ : 0;
        return {8 * bytes, 0.5 * static_cast<double>(bytes) + set_up};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        weights_.resize(span.count<std::uint32_t>());
        weigh_blocks(span.data, 4, Weighing::plain, weights_);
        // Ties go to one bit of the block; doubling makes room for it.
        for (std::size_t i = 0; i < weights_.size(); ++i)
            weights_[i] = 2 * weights_[i] + (span.at<std::uint32_t>(i) & 1);
        for (int scale = 0; scale < pattern_scales; ++scale) {
            count_windows(32U << scale, &tally.sums[scale * patterns_]);
            for (std::size_t i = 0; i < weights_.size() / 2; ++i)
                weights_[i] = weights_[2 * i] + (weights_[2 * i + 1] & ~1U);
            weights_.resize(weights_.size() / 2);
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        stats::Evidence worst{.quality = Quality::bound};
        for (int scale = 0; scale < pattern_scales; ++scale) {
            const auto counts = std::span(tally.sums).subspan(scale * patterns_, patterns_);
            std::vector<std::int64_t> sums(counts.begin(), counts.end());
            const auto [mask, lead] = furthest_parity(std::span(sums), 2);
            if (sums[0] == 0) break;
            const double z = lead / std::sqrt(sums[0]);
            if (std::abs(z) <= std::abs(worst.statistic)) continue;
            worst.statistic = z;
            worst.detail =
                fmt::format("weights of {}-bit blocks in the pattern {:b}", 32 << scale, mask);
        }
        const double log_hoeffding = std::numbers::ln2 - worst.statistic * worst.statistic / 2;
        worst.log_p =
            stats::log_best_of(log_hoeffding, pattern_scales * static_cast<double>(patterns_) / 2);
        return worst;
    }

private:
    void count_windows(std::uint32_t block_bits, std::uint64_t* counts) const {
        const std::size_t mask = patterns_ - 1, lead_in = window_ - 1;
        std::size_t pattern = 0;
        for (std::size_t i = 0; i < weights_.size(); ++i) {
            pattern = 2 * pattern + (weights_[i] > block_bits ? 1 : 0);
            if (i >= lead_in) ++counts[pattern & mask];
        }
    }

    int window_;
    std::size_t patterns_;
    std::vector<std::uint32_t> weights_;
};

// Calls each byte light, balanced or heavy, and counts the patterns of nine in a row. It reads from
// them every product of two scores of a byte: its side, and whether it is balanced. The second
// shows links that no product of signs does, as a scrambler that adds bytes leaves. sums holds the
// patterns in base 3, with the newest byte lowest.
class ByteWeights : public BitTest {
public:
    std::size_t sum_count() const override { return patterns; }

    Round round(std::uint64_t index) const override {
        constexpr std::uint64_t bytes = 1 << 18;
        return {8 * bytes, bytes + (index == 0 ? 1e6 : 0), Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const BitSpan local = span;  // lets the compiler see that the counts do not change it
        const auto class_at = [&](std::size_t i) { return classes[local.at<std::uint8_t>(i)]; };
        const std::size_t bytes = span.count<std::uint8_t>();
        std::uint64_t* const counts = tally.sums.data();
        std::size_t pattern = 0;
        for (std::size_t i = 0; i < std::min(bytes, window); ++i)
            pattern = 3 * pattern + class_at(i);
        for (std::size_t i = window; i < bytes; ++i) {
            pattern = 3 * pattern + (class_at(i) - patterns * class_at(i - window));
            ++counts[pattern];
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        // Each score has mean 0 and variance 1. Of 256 bytes, 70 are balanced.
        const double side = std::sqrt(256.0 / 186), balanced = std::sqrt(186.0 / 70);
        std::vector<double> sums(tally.sums.begin(), tally.sums.end());
        transform_by_threes(std::span(sums), [&](double light, double middle, double heavy) {
            return std::tuple(light + middle + heavy, side * (heavy - light),
                              balanced * middle - (light + heavy) / balanced);
        });
        if (sums[0] < fewest_bytes) return std::nullopt;
        // Products that leave out the newest byte are shifted copies of the others.
        std::size_t worst = 1;
        for (std::size_t scores = 2; scores < patterns; ++scores)
            if (scores % 3 != 0 && std::abs(sums[scores]) > std::abs(sums[worst])) worst = scores;
        const double root = std::sqrt(sums[0]), z = sums[worst] / root;
        std::string spelled;
        for (; worst > 0; worst /= 3) spelled += ".sb"[worst % 3];
        const double log_bernstein =
            -z * z / 2 / (1 + std::pow(balanced, window) * std::abs(z) / 3 / root);
        return stats::Evidence{
            .statistic = z,
            .log_p = stats::log_best_of(log_bernstein, 4.0 / 3 * patterns),
            .quality = Quality::approximate,
            .detail = fmt::format("set bits of bytes, newest first, in the pattern {} (s: light or "
                                  "heavy, b: balanced or not)",
                                  spelled)};
    }

private:
    static constexpr std::size_t window = 9, patterns = 19'683;
    static constexpr double fewest_bytes = 1 << 17;
    static constexpr auto classes = [] {
        std::array<std::uint8_t, 256> of_byte{};
        for (unsigned byte = 0; byte < of_byte.size(); ++byte)
            of_byte[byte] = static_cast<std::uint8_t>(std::clamp(std::popcount(byte) - 3, 0, 2));
        return of_byte;
    }();
};

}  // namespace

std::unique_ptr<BitTest> make_block_weights(TestShape /*shape*/) {
    return std::make_unique<BlockWeights>(Weighing::plain);
}

std::unique_ptr<BitTest> make_xor_weights(TestShape /*shape*/) {
    return std::make_unique<BlockWeights>(Weighing::xor_of_pairs);
}

std::unique_ptr<BitTest> make_byte_weights(TestShape /*shape*/) {
    return std::make_unique<ByteWeights>();
}

std::unique_ptr<BitTest> make_weight_patterns(TestShape shape) {
    return std::make_unique<WeightPatterns>(shape.bits);
}

}  // namespace fairroll::bits
