#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

#include "base/amount.h"
#include "bits/test_bits.h"
#include "generators/engines/catalogue.h"
#include "selftest/selftest.h"
#include "stats/tails.h"

// Generators with constants drawn at random, which no test can have been tuned to.
namespace fairroll::selftest {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr int siblings = 8;

Report judge_words(std::function<std::uint32_t()> next,
                   std::string_view suite = "extends = 'quick'") {
    const selftest::Distortion replace = [&](std::span<std::uint32_t> words, SplitMix&) {
        for (std::uint32_t& word : words) word = next();
    };
    return bits::test_bits(*selftest::make_distorted_source(replace, 1),
                           {bits::parse_suite(suite, "own"), 64 << 20}, {.alpha = 1e-6});
}

std::string_view leading_fault(const Report& report) {
    return report.findings.empty() ? "none" : id_of(report.findings.front().fault);
}

template <class Value>
Value fact_of(const Report& report, std::string_view key) {
    return std::get<Value>(std::ranges::find(report.findings.at(0).facts, key, &Fact::key)->value);
}

TEST(Siblings, TruncatedPowerOfTwoLcgsAreLattices) {
    SplitMix random(11);
    for (int trial = 0; trial < siblings; ++trial) {
        const int bits = 48 + static_cast<int>(random.below(81));
        const Wide multiplier = (Wide{random.next()} << 64 | random.next()) << 3 | 5;
        Wide state = random.next();
        const auto next = [&] { return (state = state * multiplier + 1) >> (bits - 32); };
        EXPECT_EQ(leading_fault(judge_words(next)), "lattice") << bits;
    }
}

TEST(Siblings, LcgsOfAnyModulusAreLattices) {
    SplitMix random(12);
    for (int trial = 0; trial < siblings; ++trial) {
        const std::uint64_t modulus = (random.next() | 1ULL << 63) >> random.below(24) | 1;
        const std::uint64_t multiplier = random.next() % modulus;
        Wide state = 1;
        const auto next = [&] {
            return ((state = (state * multiplier + 7) % modulus) << 32) / modulus;
        };
        EXPECT_EQ(leading_fault(judge_words(next)), "lattice") << modulus;
    }
}

// A modulus of 126 bits takes a rung that only the search after a failure reaches here.
TEST(Siblings, ALatticeIsNamedWhereItsBlocksFailFirst_Long) {
    constexpr Wide modulus = (Wide{1} << 126) - 137;
    SplitMix random(26);
    const Wide multiplier = (Wide{random.next()} << 64 | random.next()) % modulus;
    Wide state = 1;
    const auto next = [&] {
        Wide product = 0;
        for (int bit = 125; bit >= 0; --bit)
            product = (2 * product + (multiplier >> bit & 1) * state) % modulus;
        return (state = product) >> 94;
    };
    const Report report = judge_words(next, "tests = [{kind = 'blocked-lattice', effort = 1e6}]");
    EXPECT_EQ(leading_fault(report), "lattice");
}

TEST(Siblings, ARelationThatHoldsInOnePlaceIsOnlyPossible) {
    for (const std::uint64_t lasting : {400, 1 << 20}) {
        SplitMix random(27);
        std::uint64_t place = 0, state = 1;
        const Report report = judge_words(
            [&] {
                state = ++place < lasting ? state * 48'271 % 0xfffffffb : random.next();
                return state;
            },
            "tests = [{kind = 'lattice', effort = 1e6}]");
        ASSERT_EQ(leading_fault(report), "lattice");
        EXPECT_EQ(report.findings[0].confidence == Confidence::possible, lasting == 400);
    }
}

TEST(Siblings, LaggedGeneratorsAreNamedWithTheirLags_Long) {
    SplitMix random(13);
    for (int trial = 0; trial < siblings; ++trial) {
        // An odd modulus, so that no bit is linear and only the sum gives it away.
        constexpr std::uint64_t modulus = 0xfffffffb;
        const std::size_t far = 50 + random.below(1300), near = 1 + random.below(far - 1);
        std::deque<std::uint64_t> past(far);
        for (std::uint64_t& word : past) word = random.next() % modulus;
        const Report report = judge_words([&] {
            past.push_front((past[far - 1] + modulus - past[near - 1]) % modulus);
            past.pop_back();
            return past.front();
        });
        ASSERT_EQ(leading_fault(report), "lagged-sum");
        const auto coefficients = fact_of<std::vector<std::int64_t>>(report, "coefficients");
        ASSERT_EQ(coefficients.size(), far + 1);
        EXPECT_EQ(coefficients[near], 1);
    }
}

TEST(Siblings, LongLagsWithACounterAddedAreNamed_Long) {
    SplitMix random(21);
    for (int trial = 0; trial < 3; ++trial) {
        const std::int64_t far = 5000 + random.below(11'000), near = 1 + random.below(far - 1);
        std::deque<std::uint64_t> past(far);
        for (std::uint64_t& word : past) word = random.next();
        const std::uint64_t step = random.next();
        std::uint64_t counter = 0;
        const Report report = judge_words([&] {
            past.push_front(past[far - 1] - past[near - 1]);
            past.pop_back();
            return (past.front() + (counter += step)) >> 32;
        });
        ASSERT_EQ(leading_fault(report), "lagged-sum");
        EXPECT_EQ(fact_of<std::vector<std::int64_t>>(report, "lags"),
                  (std::vector<std::int64_t>{0, near, far}));
    }
}

TEST(Siblings, MultiplyWithCarryIsNamedWithItsLagAndMultiplier_Long) {
    SplitMix random(22);
    for (int trial = 0; trial < 3; ++trial) {
        const std::int64_t lag = 500 + random.below(15'000), times = 100 + random.below(30'000);
        std::deque<std::uint32_t> past(lag);
        for (std::uint32_t& word : past) word = random.next();
        std::uint64_t sum = 0;
        const Report report = judge_words([&] {
            past.push_front(sum = times * past.back() + (sum >> 32));
            past.pop_back();
            return past.front();
        });
        ASSERT_EQ(leading_fault(report), "lattice");
        EXPECT_EQ(fact_of<std::vector<std::int64_t>>(report, "lags").back(), lag);
        EXPECT_EQ(fact_of<std::vector<std::int64_t>>(report, "times").back(), -times);
    }
}

// Modulo 2^32 - 1 they are nearly linear, so some lie on a true lattice.
TEST(Siblings, AddRotateGeneratorsFail_Long) {
    SplitMix random(23);
    for (int trial = 0; trial < 3; ++trial) {
        const auto turn = [&] { return 5 + static_cast<int>(random.below(23)); };
        const int first = turn(), second = turn(), third = turn();
        std::uint32_t a = random.next(), b = random.next(), c = random.next();
        const Report report = judge_words([&] {
            b += std::rotl(a, first);
            c = std::rotl(c, second) + b;
            return a = std::rotl(a + c, third);
        });
        EXPECT_EQ(report.verdict, Verdict::fail) << first << " " << second << " " << third;
    }
}

TEST(Siblings, RotatedSumsOfThreeLagsFail_Long) {
    SplitMix random(24);
    for (int trial = 0; trial < 3; ++trial) {
        const std::size_t far = 15 + random.below(10), near = 3 + random.below(far - 3);
        const int turn = 3 + static_cast<int>(random.below(9));
        std::deque<std::uint32_t> past(far);
        for (std::uint32_t& word : past) word = random.next();
        const Report report = judge_words([&] {
            past.push_front(std::rotl(past[0], turn) + std::rotl(past[near - 1], turn + 7) +
                            std::rotl(past[far - 1], turn + 16));
            past.pop_back();
            return past.front();
        });
        EXPECT_EQ(report.verdict, Verdict::fail) << near << " " << far << " " << turn;
    }
}

TEST(Siblings, ATableReadAtRandomIsFoundAtItsLength) {
    SplitMix random(26);
    for (int trial = 0; trial < siblings; ++trial) {
        const std::uint64_t size = 8 + random.below(40), step = random.next() | 1;
        std::deque<std::uint32_t> past(size);
        for (std::uint32_t& word : past) word = random.next();
        std::uint64_t counter = 0;
        const Report report = judge_words(
            [&] {
                // A pick of the newest word cancels its lowest bit. The oldest is never picked.
                const std::uint32_t pick = past[past[0] * (size - 1) >> 32];
                past.push_front(past[0] + pick + past.back() + (counter += step));
                past.pop_back();
                return past.front();
            },
            "tests = [{ kind = 'lagged-pairs', view = 'low1' }]");
        ASSERT_EQ(report.verdict, Verdict::fail) << size;
        const std::string seen = format_counted(size, "word") + " before, XOR a counter";
        EXPECT_NE(report.tests.at(0).detail.find(seen), std::string::npos)
            << report.tests[0].detail;
    }
}

TEST(Siblings, ABitCopiedNowAndThenIsFoundAtItsLag) {
    SplitMix random(27);
    for (const std::uint64_t lag : {1, 63, 64, 65, 700, 1087, 1088}) {
        std::deque<std::uint32_t> past(lag);
        for (std::uint32_t& word : past) word = random.next();
        const Report report = judge_words(
            [&] {
                past.push_front(random.chance(0.05) ? past.back() : random.next());
                past.pop_back();
                return past.front();
            },
            "tests = [{ kind = 'lagged-pairs', view = 'high1' }]");
        ASSERT_EQ(report.verdict, Verdict::fail) << lag;
        const std::string seen = "of " + format_counted(lag, "word") + " before in 5";
        EXPECT_NE(report.tests.at(0).detail.find(seen), std::string::npos)
            << report.tests[0].detail;
    }
}

TEST(Siblings, ACycleBehindACounterIsFoundAtItsDistance_Long) {
    SplitMix random(25);
    for (int trial = 0; trial < 3; ++trial) {
        const std::uint64_t period = 2'000'000 + random.below(3'000'000), step = random.next();
        std::uint64_t place = 0;
        const Report report = judge_words([&] {
            ++place;
            return (SplitMix(place % period).next() >> 32) + (place * step >> 32);
        });
        const auto echo = std::ranges::find(report.tests, "echo", &TestResult::name);
        ASSERT_NE(echo, report.tests.end());
        EXPECT_EQ(echo->verdict, Verdict::fail);
        EXPECT_NE(echo->detail.find(format_counted(period, "word")), std::string::npos)
            << echo->detail;
    }
}

// Weights betray it before any matrix of the run is large enough.
TEST(Siblings, LowRankIsNamedWhereAnotherTestFailsFirst) {
    const Report report = bits::test_bits(*generators::make_builtin_generator("v8", 1),
                                          {bits::load_suite("quick")}, {.alpha = 1e-6});
    EXPECT_EQ(leading_fault(report), "linear");
    for (const TestResult& test : report.tests)
        EXPECT_FALSE(test.name.starts_with("binary-rank") && test.verdict == Verdict::fail);
}

TEST(Siblings, AWeakHashIsNotCalledLinearForItsFewRelations) {
    EXPECT_EQ(leading_fault(bits::test_bits(*generators::make_builtin_generator("wang_counter", 1),
                                            {bits::load_suite("quick")}, {.alpha = 1e-6})),
              "unexplained");
}

TEST(Siblings, XorshiftsOfAnyShiftsAndSizeAreLinear) {
    SplitMix random(14);
    for (int trial = 0; trial < siblings; ++trial) {
        const auto a = 1 + random.below(25), b = 1 + random.below(25), c = 1 + random.below(25);
        std::deque<std::uint32_t> state(3 + random.below(60));
        for (std::uint32_t& word : state) word = random.next();
        const Report report = judge_words([&] {
            const std::uint32_t oldest = state.front() ^ state.front() << a;
            state.pop_front();
            state.push_back(oldest ^ oldest >> b ^ state.back() ^ state.back() >> c);
            return state.back();
        });
        EXPECT_EQ(leading_fault(report), "linear");
    }
}

TEST(Siblings, MixedCountersOfOneWordAreTooEven_Long) {
    SplitMix random(15);
    for (int trial = 0; trial < 3; ++trial) {
        const std::uint32_t step = random.next() | 1, a = random.next() | 1, b = random.next() | 1;
        std::uint32_t counter = 0;
        const Report report = judge_words([&] {
            std::uint32_t word = counter += step;
            for (const std::uint32_t multiplier : {a, b, a})
                word = (word ^ word >> 15) * multiplier;
            return word ^ word >> 16;
        });
        EXPECT_EQ(leading_fault(report), "too-even");
    }
}

TEST(Siblings, CyclesAreNamedWithTheirLength) {
    SplitMix random(16);
    for (const std::uint64_t length : {3, 256, 1000, 7919, 30'011, 1 << 19}) {
        std::uint64_t index = 0;
        const std::uint64_t salt = random.next();
        const Report report = judge_words([&] { return SplitMix(salt + index++ % length).next(); });
        ASSERT_EQ(leading_fault(report), "short-period") << length;
        EXPECT_EQ(fact_of<std::uint64_t>(report, "period"), length);
    }
}

TEST(Siblings, StuckAndBiasedBitsAreNamed) {
    SplitMix random(17);
    for (int trial = 0; trial < siblings; ++trial) {
        const auto bit = static_cast<std::int64_t>(random.below(32));
        const double forced = trial % 2 == 0 ? 1 : 0.01 + 0.3 * random.real();
        const Report report = judge_words(
            [&] { return random.next() | std::uint64_t{random.chance(forced)} << bit; });
        ASSERT_EQ(leading_fault(report), forced == 1 ? "stuck-bit" : "biased-bit");
        EXPECT_EQ(report.findings.size(), 1U) << id_of(report.findings.back().fault);
        EXPECT_EQ(fact_of<std::vector<std::int64_t>>(report, "bits"), std::vector{bit});
    }
}

TEST(WholeBattery, FailsGoodInputAtMostAtAlpha_Long) {
    constexpr std::uint64_t runs = 200;
    const bits::Run run{bits::load_suite("standard"), 16 << 10};
    std::uint64_t failures = 0;
    for (std::uint64_t seed = 0; seed < runs; ++seed) {
        const Report report = bits::test_bits(*generators::make_builtin_generator("chacha8", seed),
                                              run, {.alpha = 0.05});
        failures += report.verdict == Verdict::fail ? 1 : 0;
    }
    EXPECT_GT(stats::binomial_tails(failures, runs, 0.05).log_upper, std::log(1e-4));
}

}  // namespace
}  // namespace fairroll::selftest
