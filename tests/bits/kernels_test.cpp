#include "bits/kernels/kernels.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/simd_target.h"
#include "base/split_mix.h"
#include "bits/bit_span.h"

namespace fairroll::bits {
namespace {

// Each kernel is held against the plainest code for its job, on every instruction set.
class Kernels : public ::testing::TestWithParam<std::string> {
protected:
    void SetUp() override { limit_simd_target(GetParam()); }
    void TearDown() override { limit_simd_target(simd_targets().front()); }

    // Bits that are all random, or with `mask` thinned so that matches and short ranks occur.
    BitSpan random_bits(std::size_t limbs, int unit, std::uint64_t mask = ~std::uint64_t{0}) {
        buffer_.clear();
        buffer_.append(limbs, 64, [&](std::uint64_t) { return random.next() & mask; });
        return buffer_.span(unit, 0);
    }

    SplitMix random{7};

private:
    BitBuffer buffer_;
};

TEST_P(Kernels, PackFields) {
    for (const int lane : {8, 16, 32, 64}) {
        for (const int length : {1, 4, 8, 16, 32}) {
            if (length >= lane) continue;
            const BitSpan span = random_bits(192, lane);
            const int shift = static_cast<int>(random.below(lane - length + 1));
            BitBuffer packed;
            pack_fields({span.data, 192, lane}, shift, length,
                        packed.extend(std::uint64_t{192} * length));
            for (std::size_t n = 0; n < 192; ++n)
                ASSERT_EQ(packed.span(length, 0).word(n), span.word(n) >> shift & low_mask(length));
        }
    }
}

TEST_P(Kernels, FindWordsNearAnEnd) {
    for (const auto& [lane, unit] : {std::pair(32, 32), {64, 64}, {32, 23}, {64, 53}, {16, 16}}) {
        const std::uint64_t mask = low_mask(unit) * (low_mask(64) / low_mask(lane));
        const BitSpan span = random_bits(701, lane, mask);
        std::size_t next = span.words;
        for (std::size_t n = span.words; n-- > 0;) {
            const std::uint64_t top = span.word(n) >> (unit - 7);
            if (top == 0 || top == 127) next = n;
            ASSERT_EQ(find_word_near_end({span.data, span.words, lane}, n, unit, 7), next);
        }
    }
}

TEST_P(Kernels, BalanceXorsAndSumTheirProducts) {
    for (const int lane : {16, 32, 64}) {
        const BitSpan span = random_bits(110, lane);
        const auto members = static_cast<unsigned>(1 + random.below(31));
        std::array<std::int16_t, 96> balances{};
        balance_xors({span.data, balances.size(), lane}, lane, members, balances.data());
        for (std::size_t n = 0; n < balances.size(); ++n) {
            std::uint64_t bits = 0;
            for (int j = 0; j < 5; ++j) bits ^= members >> j & 1 ? span.word(n + j) : 0;
            ASSERT_EQ(balances[n], lane - 2 * std::popcount(bits));
        }
        int products = 0;
        for (std::size_t n = 0; n < 64; ++n) products += balances[n] * balances[n + 3];
        EXPECT_EQ(sum_products(balances.data(), &balances[3], 64), products);
    }
}

TEST_P(Kernels, CountOddTriples) {
    std::array<std::uint64_t, 72> limbs{};
    for (std::uint64_t& limb : limbs) limb = random.next();
    std::uint64_t odd = 0;
    for (std::size_t i = 0; i < 24; ++i)
        odd += std::popcount(limbs[i] ^ limbs[i + 24] ^ limbs[i + 48]);
    EXPECT_EQ(count_odd_triples(limbs.data(), &limbs[24], &limbs[48], 24), odd);
}

TEST_P(Kernels, CountOnesAndDifferencesByBit) {
    for (int trial = 0; trial < 24; ++trial) {
        const int lane = trial % 2 == 0 ? 32 : 64;
        const BitSpan span = random_bits(trial < 2 ? 40'000 : random.below(700), lane);
        const std::size_t lag = random.below(5);
        const int turn = static_cast<int>(random.below(lane));
        std::array<std::uint64_t, 64> ones{}, differed{}, plain_ones{}, plain_differed{};
        count_ones_by_bit({span.data, span.words, lane}, ones.data());
        count_differences_by_bit({span.data, span.words, lane}, lag, turn, differed.data());
        for (std::size_t n = 0; n < span.words; ++n) {
            const std::uint64_t word = span.word(n),
                                later = n + lag < span.words ? span.word(n + lag) : 0;
            for (int bit = 0; bit < lane; ++bit) {
                plain_ones[bit] += word >> bit & 1;
                if (n + lag < span.words)
                    plain_differed[bit] += (word >> bit ^ later >> (bit + turn) % lane) & 1;
            }
        }
        EXPECT_EQ(ones, plain_ones);
        EXPECT_EQ(differed, plain_differed);
    }
}

TEST_P(Kernels, CountOnesInNarrowLanes) {
    for (const int lane : {8, 16}) {
        const BitSpan span = random_bits(1 + random.below(3000), lane);
        std::array<std::uint64_t, 64> ones{}, plain{};
        count_ones_by_bit({span.data, span.words - 1, lane}, ones.data());
        for (std::size_t n = 0; n + 1 < span.words; ++n)
            for (int bit = 0; bit < lane; ++bit) plain[bit] += span.word(n) >> bit & 1;
        EXPECT_EQ(ones, plain);
    }
}

TEST_P(Kernels, FindTheFirstPairOfWords) {
    for (int trial = 0; trial < 200; ++trial) {
        const int lane = 8 << trial % 4;
        const BitSpan span =
            random_bits(1 + random.below(80), lane, 7 * (low_mask(64) / low_mask(lane)));
        const std::size_t from = random.below(span.words);
        std::size_t n = from;
        while (n + 1 < span.words && (span.word(n) != 3 || span.word(n + 1) != 5)) ++n;
        EXPECT_EQ(find_word_pair({span.data, span.words, lane}, from, 3, 5),
                  n + 1 < span.words ? n : span.words);
    }
}

TEST_P(Kernels, CountSymbolsHoweverManyAndOften) {
    for (const std::size_t limbs : {100, 9000, 20'001}) {
        for (const std::uint64_t mask : {~std::uint64_t{0}, std::uint64_t{0x8001'8001'8001'8001}}) {
            const BitSpan span = random_bits(limbs, 16, mask);
            std::vector<std::uint64_t> counts(1 << 16, 3), expected = counts;
            count_symbols(span.data, span.words, counts.data());
            for (std::size_t i = 0; i < span.words; ++i) ++expected[span.word(i)];
            EXPECT_TRUE(counts == expected) << limbs;
        }
    }
}

TEST_P(Kernels, WeighBlocksAndTheirXor) {
    const BitSpan span = random_bits(1024, 8);
    for (std::size_t bytes = 4; bytes <= 2048; bytes *= 2) {
        std::vector<std::uint32_t> plain(span.words / bytes), mixed(plain.size() / 2);
        std::vector<std::uint32_t> expected_plain = plain, expected_mixed = mixed;
        weigh_blocks(span.data, bytes, Weighing::plain, plain);
        weigh_blocks(span.data, bytes, Weighing::xor_of_pairs, mixed);
        for (std::size_t i = 0; i < span.words; ++i) {
            expected_plain[i / bytes] += std::popcount(span.word(i));
            if (i / bytes % 2 == 0)
                expected_mixed[i / bytes / 2] += std::popcount(span.word(i) ^ span.word(i + bytes));
        }
        EXPECT_EQ(plain, expected_plain);
        EXPECT_EQ(mixed, expected_mixed);
    }
}

TEST_P(Kernels, CountEqualPairs) {
    constexpr std::size_t places = 6400;
    for (const std::uint64_t mask : {0x0303030303030303U, 0x3f3f3f3f3f3f3f3fU}) {
        const BitSpan span = random_bits(places / 8 + 5, 8, mask);
        std::uint64_t expected = 0;
        for (std::size_t i = 0; i < places; ++i)
            for (std::size_t lag = first_pair_lag; lag <= last_pair_lag; ++lag)
                expected += span.field(8 * i, 16) == span.field(8 * (i + lag), 16) ? 1 : 0;
        EXPECT_EQ(count_equal_pairs(span.data, places), expected);
    }
}

std::size_t textbook_complexity(const BitSpan& bits) {
    std::vector<char> current(bits.words + 1), previous(bits.words + 1);
    current[0] = previous[0] = 1;
    std::size_t degree = 0, shift = 1;
    for (std::size_t n = 0; n < bits.words; ++n, ++shift) {
        std::uint64_t wrong = 0;
        for (std::size_t i = 0; i <= degree; ++i) wrong ^= current[i] & bits.word(n - i);
        if (wrong == 0) continue;
        const std::vector<char> before = current;
        for (std::size_t i = shift; i < current.size(); ++i) current[i] ^= previous[i - shift];
        if (2 * degree > n) continue;
        degree = n + 1 - degree;
        previous = before;
        shift = 0;
    }
    return degree;
}

TEST_P(Kernels, FindTheLinearComplexity) {
    for (int trial = 0; trial < 30; ++trial) {
        const std::uint64_t mask = trial % 3 == 0 ? std::uint64_t{1} << random.below(64) : ~0ULL;
        const BitSpan span = random_bits(1 + random.below(20), 1, mask);
        EXPECT_EQ(linear_complexity(span.data, span.words / 64), textbook_complexity(span));
    }
}

TEST_P(Kernels, FindTheRankOfAMatrixBuiltToHaveIt) {
    for (const std::size_t side : {64, 192, 576}) {
        const std::size_t rank = side - random.below(side), limbs = side / 64;
        std::vector<std::uint64_t> matrix(side * limbs);
        for (std::size_t row = 0; row < rank; ++row) {
            const std::size_t column = (row * 37 + 5) % side;
            matrix[row * limbs + column / 64] = std::uint64_t{1} << column % 64;
        }
        for (std::size_t step = 0; step < 20 * side; ++step) {
            const std::size_t to = random.below(side),
                              from = (to + 1 + random.below(side - 1)) % side;
            for (std::size_t i = 0; i < limbs; ++i)
                matrix[to * limbs + i] ^= matrix[from * limbs + i];
        }
        EXPECT_EQ(binary_rank(reinterpret_cast<const std::byte*>(matrix.data()), side), rank);
    }
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, Kernels, ::testing::ValuesIn(simd_targets()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace fairroll::bits
