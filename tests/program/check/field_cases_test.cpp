#include <array>

#include "program/check/made_logs.h"

// Mechanisms from public bug reports, each named from its log alone.
namespace fairroll::testing {
namespace {

using ::testing::HasSubstr;
using FieldCases = MadeLogs;

TEST_F(FieldCases, NineRollsOfTheFloatDie) {
    EXPECT_THAT(answer(sandbox.run(
                    "echo 0 0 4 0 4 8 0 8 0 | fairroll check - --expect int:0..11 --format json")),
                names("float-precision"));
}

TEST_F(FieldCases, AByteModulo62) {
    const std::string log = lines(50'000, [&] { return below(256) % 62; });
    EXPECT_THAT(answer(check(log, "--expect int:0..61")),
                ::testing::AllOf(names("modulo-bias", "1.25"), HasSubstr("first 8")));
}

TEST_F(FieldCases, CountsWithHalvedEnds) {
    const auto table = counts_from(0, {563, 1041, 1123, 1062, 1069, 1171, 1171, 1113, 1109, 578});
    EXPECT_THAT(answer(check(table, "--counts --expect int:0..9")), names("rounded-ends"));
}

TEST_F(FieldCases, CountsWithoutTheTop) {
    EXPECT_THAT(answer(check(counts_from(0, {3339, 3363, 3298}), "--counts --expect int:0..3")),
                names("off-by-one"));
}

TEST_F(FieldCases, ARoundedMagnitudeWithASeparateSign) {
    const std::string log = lines(20'000, [&] {
        const long magnitude = std::lround(9 * unit());
        return magnitude == 0 ? 0 : (below(2) == 0 ? -magnitude : magnitude);
    });
    EXPECT_THAT(check(log, "--expect int:-9..9").finding_ids(),
                ::testing::Contains("rounded-ends"));
    const std::string doubled = lines(20'000, [&] {
        const int magnitude = static_cast<int>(9.5 * unit());
        return below(2) == 0 ? -magnitude : magnitude;
    });
    EXPECT_THAT(check(doubled, "--expect int:-9..9").finding_ids(),
                ::testing::IsSupersetOf({"rounded-ends", "truncation-toward-zero"}));
}

TEST_F(FieldCases, APercentRollThatIncludesItsLimit) {
    for (const int percent : {5, 0}) {
        const std::string log = lines(100'000, [&] { return below(100) <= percent; });
        EXPECT_THAT(answer(check(log, fmt::format("--expect bernoulli:{}%", percent))),
                    names("weight-boundary"));
    }
}

TEST_F(FieldCases, AnInclusiveRollOverWeights) {
    const std::string log = lines(20'000, [&] {
        const std::array weights{3, 2, 5, 0};
        std::size_t entry = 0;
        for (int rest = below(11); (rest -= weights[entry]) > 0;) ++entry;
        return "abcd"[entry];
    });
    EXPECT_THAT(answer(check(log, "--expect weights:a=3,b=2,c=5,d=0")),
                names("weight-boundary", "4 of 11"));
}

TEST_F(FieldCases, ARollComparedWithRawWeights) {
    const std::string log = lines(20'000, [&] {
        const double roll = 100 * unit();
        return roll < 80 ? "common" : roll < 15 ? "rare" : "none";
    });
    EXPECT_THAT(check(log, "--expect weights:common=80,rare=15,none=5").finding_ids(),
                ::testing::Contains("not-cumulative"));
}

TEST_F(FieldCases, AFreshRollForEachEntry) {
    const std::string log = lines(20'000, [&] {
        for (int entry = 0;; entry = (entry + 1) % 5)
            if (unit() < 0.2) return "abcde"[entry];
    });
    EXPECT_THAT(answer(check(log, "--expect weights:a=1,b=1,c=1,d=1,e=1")),
                names("reroll-per-entry"));
}

TEST_F(FieldCases, AFloatScaledPastItsPrecision) {
    const std::string log = lines(
        20'000, [&] { return static_cast<int>(static_cast<float>(unit()) * 0x1p25F) % (1 << 25); });
    EXPECT_THAT(answer(check(log, "--expect int:0..33554431")), names("float-precision"));
}

TEST_F(FieldCases, TheLowBitsOfAnLcg) {
    std::uint32_t state = 1;
    const std::string log = lines(1000, [&] { return (state = state * 1664525 + 1013904223) % 4; });
    EXPECT_THAT(answer(check(log, "--expect int:0..3")), names("short-period"));
    EXPECT_THAT(answer(check(counts_from(0, {250, 250, 250, 250}), "--counts --expect int:0..3")),
                names("too-even"));
}

TEST_F(FieldCases, OnePickOfAnEntryOfWeightZero) {
    const auto pick = [&] { return below(4) == 0 ? 'b' : 'a'; };
    std::string log = lines(123'455, pick) + "z\n";
    log += lines(100'000, pick);
    EXPECT_THAT(
        answer(check(log, "--expect weights:a=3,b=1,z=0")),
        ::testing::AllOf(names("impossible-outcome"), ::testing::ContainsRegex("line 123,?456")));
}

TEST_F(FieldCases, AShuffleThatLeavesOutTheLastItem) {
    const std::string log =
        lines(2000, [&] { return fmt::format("{} 8", fmt::join(picks(7, 7), " ")); });
    EXPECT_THAT(answer(check(log, "--expect shuffle:8")), ::testing::ContainsRegex("8.* never"));
}

TEST_F(FieldCases, GammaDrawsThatUnderflow) {
    const std::string log = lines(2000, [&] {
        const double x = std::pow(unit(), 1000), y = std::pow(unit(), 1000);
        return x / (x + y);
    });
    EXPECT_THAT(answer(check(log, "--expect beta:0.001,0.001")), names("impossible-outcome"));
}

TEST_F(FieldCases, ARareDropWithPity) {
    int misses = 0;
    const std::string log = lines(200'000, [&] {
        const bool hit = misses == 89 || unit() < 0.006 + 0.02 * std::max(0, misses - 72);
        misses = hit ? 0 : misses + 1;
        return hit ? 1 : 0;
    });
    const double rate = static_cast<double>(std::ranges::count(log, '1')) / 200'000;
    EXPECT_THAT(answer(check(log, fmt::format("--expect bernoulli:{:.4f}", rate))),
                ::testing::AllOf(names("pity"), ::testing::ContainsRegex("90|89")));
}

TEST_F(FieldCases, FairDiceThatLookRigged) {
    const std::string sums = lines(200, [&] {
        int sum = 40;
        for (int die = 0; die < 40; ++die) sum += below(6);
        return sum;
    });
    EXPECT_EQ(answer(check(sums, "--expect 40d6")), "pass");
    const ShellResult streak =
        check(lines(97, [&] { return 1 + below(20); }) + "7\n7\n7\n", "--expect d20");
    EXPECT_EQ(answer(streak), "pass");
    EXPECT_THAT(streak.json()["notes"].dump(), HasSubstr("streak"));
}

}  // namespace
}  // namespace fairroll::testing
