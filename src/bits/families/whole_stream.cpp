#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/amount.h"
#include "bits/catalogue.h"
#include "bits/kernels/kernels.h"
#include "bits/word_lanes.h"
#include "stats/dirichlet.h"
#include "stats/pools.h"
#include "stats/tails.h"

// Tests that watch all of a long stream for something rare, and so must cost next to nothing.
namespace fairroll::bits {
namespace {

// Counts the words that start with a long run of zeros or of ones. A modulus a little under a
// power of two leaves the top of the range empty, and a folded product crowds both ends. sums
// holds the words by their run, for zeros and then for ones, and last all the words.
class RangeEnds : public BitTest {
public:
    explicit RangeEnds(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return 2 * runs + 1; }

    Round round(std::uint64_t /*index*/) const override {
        constexpr std::uint64_t words = 1 << 16;
        return {words * unit_, (unit_ == 16 || unit_ % 32 == 0 ? 0.05 : 0.7) * words,
                Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const Lanes words = lanes_.of(span, 16);
        tally.sums.back() += span.words;
        for (std::size_t i = 0; (i = find_word_near_end(words, i, unit_, shortest)) < span.words;
             ++i) {
            const std::uint64_t word = span.word(i), top = word >> (unit_ - 1);
            ++tally.sums[top * runs + unit_ - std::bit_width(top ? word ^ low_mask(unit_) : word)];
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const End end = least_likely_end(tally);
        const double chance = std::ldexp(1, -end.run);
        const stats::Tails tails = stats::binomial_tails(end.count, tally.sums.back(), chance);
        return stats::Evidence{
            .statistic = static_cast<double>(end.count),
            .log_p = stats::log_best_of(tails.log_two_sided(), 2 * (unit_ - shortest + 1)),
            .quality = Quality::bound,
            .detail = fmt::format(
                "{} start with {} {}, {:.3g} expected", format_counted(end.count, "word"), end.run,
                end.top ? "ones" : "zeros", chance * static_cast<double>(tally.sums.back()))};
    }

    Clue clue(const Tally& tally) const override {
        const End end = least_likely_end(tally);
        const std::uint64_t idle = tally.sums[(end.top ? runs : 0) + unit_];
        const double share = static_cast<double>(idle) / tally.sums.back();
        if (4 * idle < 3 * end.count || share <= std::ldexp(1, -unit_)) return {};
        return WordClue{end.top ? low_mask(unit_) : 0, share - std::ldexp(1, -unit_)};
    }

private:
    static constexpr int shortest = 14;
    static constexpr std::size_t runs = 65;

    struct End {
        bool top = false;
        int run = shortest;
        std::uint64_t count = 0;  // with that run or a longer one
        double surprise = -1;
    };

    End least_likely_end(const Tally& tally) const {
        End worst;
        for (const bool top : {false, true}) {
            std::uint64_t count = 0;
            for (int run = unit_; run >= shortest; --run) {
                count += tally.sums[(top ? runs : 0) + run];
                const double surprise = stats::share_surprise(
                    static_cast<double>(count), static_cast<double>(tally.sums.back()),
                    std::ldexp(1, -run));
                if (surprise > worst.surprise) worst = {top, run, count, surprise};
            }
        }
        return worst;
    }

    int unit_;
    WordLanes lanes_;
};

// Compares stretches of the stream that lie a power of two apart. sums holds the comparisons; peak
// the evidence of the best in thousandths of a nat, and that power.
class PowerApart : public BitTest {
public:
    std::size_t sum_count() const final { return 1; }

    Round round(std::uint64_t /*index*/) const final {
        return {(std::uint64_t{1} << 16) * unit_, 100, Delivery::pieces};
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const final {
        if (tally.peak.empty()) return std::nullopt;
        const double nats = static_cast<double>(tally.peak[0]) / 1000;
        return stats::Evidence{
            .statistic = nats,
            .log_p = stats::log_best_of(-nats, static_cast<double>(tally.sums[0])),
            .quality = Quality::bound,
            .detail = fmt::format("the {} of words that lie 2^{} apart are related", compared_,
                                  tally.peak.at(1))};
    }

protected:
    PowerApart(int unit, std::string_view compared) : unit_(unit), compared_(compared) {}

    static void record(double nats, std::uint64_t stride, Tally& tally) {
        tally.sums[0] += 2;  // each is the better of two tables, or of two tails
        tally.offer_peak({std::llround(1000 * nats), std::countr_zero(stride)});
    }

    int unit_;

private:
    std::string_view compared_;
};

// Where no bit of a state depends on a higher one, as in any polynomial modulo a power of two, the
// low k bits repeat after 2^k steps, and the bits just above change in few ways. So this keeps the
// low bytes of a stretch at 0 and at each 2^k and 3 * 2^k, and compares it with those before.
// memory holds the stretches, each as its place, its bytes so far and those bytes.
class PowerStrides : public PowerApart {
public:
    explicit PowerStrides(int unit) : PowerApart(unit, "low bytes") {}

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const std::uint64_t first = span.first_word, end = first + span.words;
        for (std::uint64_t place = first - first % length; place < end; place += length) {
            const std::uint64_t odd = place == 0 ? 1 : place >> std::countr_zero(place);
            if (odd > 3 || place % least_stride != 0) continue;
            std::vector<std::uint64_t>& memory = tally.memory;
            if (place >= first) {
                memory.push_back(place);
                memory.resize(memory.size() + limbs_each - 1);
            }
            if (memory.size() < limbs_each || memory[memory.size() - limbs_each] != place) continue;
            std::uint64_t* const stretch = &memory[memory.size() - limbs_each];
            auto* const bytes = reinterpret_cast<std::uint8_t*>(stretch + 2);
            for (std::uint64_t i = std::max(place, first); i < std::min(place + length, end); ++i) {
                bytes[i - place] = static_cast<std::uint8_t>(span.word(i - first));
                ++stretch[1];
            }
            if (stretch[1] == length && place > 0) compare(place, tally);
        }
    }

private:
    static constexpr std::uint64_t length = 1 << 14, least_stride = 1 << 18;
    static constexpr std::size_t limbs_each = 2 + length / 8;

    static const std::uint8_t* stretch_at(std::uint64_t place, const Tally& tally) {
        for (std::size_t i = 0; i + limbs_each <= tally.memory.size(); i += limbs_each)
            if (tally.memory[i] == place && tally.memory[i + 1] == length)
                return reinterpret_cast<const std::uint8_t*>(&tally.memory[i + 2]);
        return nullptr;
    }

    // Each sum takes in the newest stretch once, so its bytes are uniform and independent.
    static void compare(std::uint64_t place, Tally& tally) {
        if (!std::has_single_bit(place)) return weigh_sum({1, -1, -1, 1}, place / 3, tally);
        weigh_sum({-1, 1}, place, tally);
        weigh_sum({1, -2, 1}, place / 2, tally);
    }

    static void weigh_sum(std::initializer_list<int> times, std::uint64_t stride, Tally& tally) {
        std::vector<std::uint8_t> sum(length);
        std::uint64_t place = 0;
        for (const int each : times) {
            const std::uint8_t* const bytes = stretch_at(place, tally);
            if (bytes == nullptr) return;
            for (std::size_t i = 0; i < length; ++i) sum[i] += each * bytes[i];
            place += stride;
        }
        // The sums, and their changes from word to word: each as bytes and as their low 3 bits.
        std::array<std::array<std::uint64_t, 256>, 2> tables{};
        for (std::size_t i = 1; i < length; ++i) {
            ++tables[0][sum[i]];
            ++tables[1][static_cast<std::uint8_t>(sum[i] - sum[i - 1])];
        }
        for (const auto& bytes : tables) {
            std::array<std::uint64_t, 8> low{};
            for (std::size_t byte = 0; byte < bytes.size(); ++byte) low[byte % 8] += bytes[byte];
            record(std::max(stats::log_dirichlet_evalue(bytes), stats::log_dirichlet_evalue(low)),
                   stride, tally);
        }
    }
};

// A rotation by the state's top bits hides those repeats, but keeps the number of set bits. So this
// sets the weights of the first words against those 2^k later. memory holds three counts and a
// byte for each first word.
class PowerWeights : public PowerApart {
public:
    explicit PowerWeights(int unit) : PowerApart(unit, "set bits") {}

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const std::uint64_t first = span.first_word, end = first + span.words;
        for (std::uint64_t place = first - first % length; place < end; place += length) {
            if (place != 0 && !std::has_single_bit(place)) continue;
            tally.memory.resize(3 + length / 8);
            std::uint64_t &seen = tally.memory[0], &sum = tally.memory[1], &coins = tally.memory[2];
            auto* const balances = reinterpret_cast<std::int8_t*>(&tally.memory[3]);
            if (place >= first) seen = sum = coins = 0;
            for (std::uint64_t i = std::max(place, first); i < std::min(place + length, end); ++i) {
                const int balance = 2 * std::popcount(span.word(i - first)) - unit_;
                std::int8_t& early = balances[i - place];
                if (place == 0) early = static_cast<std::int8_t>(balance);
                sum += early * balance;
                coins += early * early * unit_;
                ++seen;
            }
            if (place == 0 || seen < length || coins == 0) continue;
            // Given the first words, the sum is one of fair signs, and Hoeffding's bound holds.
            const auto lead = static_cast<double>(static_cast<std::int64_t>(sum));
            record(lead * lead / static_cast<double>(coins) / 2, place, tally);
        }
    }

private:
    static constexpr std::uint64_t length = 1 << 17;
};

// A cycle in a view of one bit, as when the parts of a combined generator do not all reach it. It
// waits for 128 bits to come again: those at the start, or those at the latest doubling. sums
// holds the places tried; peak the distance, negated; memory each anchor's place and three limbs.
class BitPeriod : public BitTest {
public:
    std::size_t sum_count() const override { return 1; }

    Round round(std::uint64_t /*index*/) const override {
        return {1 << 16, 2000, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        std::vector<std::uint64_t>& memory = tally.memory;
        const std::size_t limbs = span.count<std::uint64_t>();
        tally.sums[0] += span.words;
        if (limbs < 3 || !tally.peak.empty()) return;
        if (memory.size() == 8) search(span, tally);
        if (memory.size() == 8 && span.first_word < 2 * memory[4]) return;
        const std::array anchor = {span.first_word, span.at<std::uint64_t>(0),
                                   span.at<std::uint64_t>(1), span.at<std::uint64_t>(2)};
        if (memory.size() != 8) memory.assign(anchor.begin(), anchor.end());
        memory.resize(4);
        memory.insert(memory.end(), anchor.begin(), anchor.end());
        starts_.clear();
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        if (tally.peak.empty())
            return stats::Evidence{.quality = Quality::bound, .detail = "no cycle"};
        return stats::Evidence{.statistic = static_cast<double>(-tally.peak[0]),
                               .log_p = stats::log_best_of(-128 * std::numbers::ln2,
                                                           2 * static_cast<double>(tally.sums[0])),
                               .quality = Quality::bound,
                               .detail = fmt::format("the bit repeats itself after {}",
                                                     format_counted(-tally.peak[0], "word"))};
    }

private:
    static std::uint64_t limb_of(const std::uint64_t* anchor, int offset) {
        const std::uint64_t* const limbs = anchor + 1 + offset / 64;
        return limbs[0] >> offset % 64 | limbs[1] << 1 << (63 - offset % 64);
    }

    // Only whole limbs are tried, against the anchors at each of 64 offsets.
    void search(const BitSpan& span, Tally& tally) {
        const std::array anchors = {tally.memory.data(), &tally.memory[4]};
        if (starts_.empty()) {
            starts_.resize(1 << 18);
            for (const std::uint64_t* anchor : anchors)
                for (int offset = 0; offset < 64; ++offset)
                    starts_[limb_of(anchor, offset) >> 46] = true;
        }
        for (std::size_t i = 0; i + 1 < span.count<std::uint64_t>(); ++i) {
            if (!starts_[span.at<std::uint64_t>(i) >> 46]) continue;
            for (const std::uint64_t* anchor : anchors) {
                for (int offset = 0; offset < 64; ++offset) {
                    if (limb_of(anchor, offset) != span.at<std::uint64_t>(i) ||
                        limb_of(anchor, offset + 64) != span.at<std::uint64_t>(i + 1))
                        continue;
                    const std::uint64_t apart = span.first_word + 64 * i - anchor[0] - offset;
                    tally.offer_peak({-static_cast<std::int64_t>(apart)});
                }
            }
            if (!tally.peak.empty()) return;
        }
    }

    std::vector<bool> starts_;  // the top bits that a matching limb can have
};

}  // namespace

std::unique_ptr<BitTest> make_range_ends(TestShape shape) {
    if (shape.unit < 16) return nullptr;
    return std::make_unique<RangeEnds>(shape.unit);
}

std::unique_ptr<BitTest> make_power_strides(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<PowerStrides>(shape.unit);
}

std::unique_ptr<BitTest> make_power_weights(TestShape shape) {
    return std::make_unique<PowerWeights>(shape.unit);
}

std::unique_ptr<BitTest> make_bit_period(TestShape shape) {
    if (shape.unit != 1) return nullptr;
    return std::make_unique<BitPeriod>();
}

}  // namespace fairroll::bits
