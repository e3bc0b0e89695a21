#include "program/own_code/scripted.h"

namespace fairroll::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Exact : public ScriptedTest {
protected:
    ShellResult exact(const std::string& body, const std::string& options) const {
        write_script("sample", body);
        return run("check pcg64 --map lua:script.lua --exact " + options);
    }

    static std::vector<std::uint64_t> counts_of(const ShellResult& result) {
        const nlohmann::json report = result.json();
        std::vector<std::uint64_t> counts;
        for (const auto& row : report.at("exact").at("outcomes")) counts.push_back(row.at("count"));
        return counts;
    }
};

TEST_F(Exact, CountsEveryWordOfABuiltInModulo) {
    const ShellResult result = run("check pcg32 --map modulo --expect int:0..2 --exact");
    EXPECT_THAT(counts_of(result), ElementsAre(1431655766, 1431655765, 1431655765));
    EXPECT_THAT(result.finding_ids(), ElementsAre("modulo-bias"));
}

TEST_F(Exact, TheBatchPathAndTheTreeAgreeOnAnyThreads) {
    const auto batch = counts_of(run("check pcg32 --width 12 --map modulo --expect d7 --exact"));
    for (const std::string threads : {"1", "3"})
        EXPECT_EQ(
            counts_of(exact("return rng:bits(12) % 7 + 1", "--expect d7 --threads " + threads)),
            batch);
}

TEST_F(Exact, AnyBiasFailsUnlessTolerated) {
    EXPECT_EQ(exact("return rng:bits(16) % 6 + 1", "--expect d6").status, 1);
    EXPECT_EQ(exact("return rng:bits(16) % 6 + 1", "--expect d6 --tolerance 1e-4").status, 0);
}

TEST_F(Exact, PathsOfUnequalLengthShareOneDenominator) {
    const ShellResult result = exact("return rng:int(1, rng:int(1, 3))", "--expect d3");
    EXPECT_THAT(counts_of(result), ElementsAre(11, 5, 2));
    EXPECT_EQ(exact("return rng:int(1, 6) + rng:int(1, 6)", "--expect 2d6").status, 0);
}

TEST_F(Exact, ARejectionLoopLeavesABoundedMass) {
    const auto rejecting = [&](const std::string& limit) {
        return exact("local x repeat x = rng:bits(3) until x < " + limit + " return x % 6 + 1",
                     "--expect d6");
    };
    const ShellResult sound = rejecting("6");
    EXPECT_EQ(sound.status, 0);
    EXPECT_EQ(sound.json()["exact"]["leftover"], 0x1p-20);
    EXPECT_EQ(rejecting("7").status, 1);
}

TEST_F(Exact, FollowsOneRealToEachStep) {
    EXPECT_EQ(exact("return math.floor(math.random() * 6) + 1", "--expect d6").status, 0);
    EXPECT_EQ(exact("return math.random() < 0.3 + 1e-10", "--expect bernoulli:0.3").status, 1);
}

TEST_F(Exact, CountsTheOrdersOfAShuffle) {
    const auto shuffle = [&](const std::string& reach) {
        return exact("local t = { 1, 2, 3 } for i = 1, 3 do local j = rng:int(1, " + reach +
                         ") t[i], t[j] = t[j], t[i] end return t",
                     "--expect shuffle:3");
    };
    EXPECT_THAT(counts_of(shuffle("3")), ElementsAre(4, 5, 5, 5, 4, 4));
    EXPECT_EQ(shuffle("i").status, 0);
}

TEST_F(Exact, OnlyTheJsonHasAnAlpha) {
    const std::string check = "check pcg64 --map byte-modulo --expect d6 --exact";
    const std::string text = sandbox_.run("fairroll " + check).out;
    EXPECT_THAT(text, HasSubstr("Tested"));
    EXPECT_THAT(text, ::testing::Not(HasSubstr("alpha")));
    EXPECT_EQ(run(check).json().at("alpha"), 0.001);
}

TEST_F(Exact, RefusesWhatItCannotCount) {
    EXPECT_THAT(exact("return rng:bits(40) % 6", "--expect d6").err, HasSubstr("up to 32 bits"));
    EXPECT_THAT(exact("return rng:real()", "--expect real:0..1").err, HasSubstr("discrete law"));
    EXPECT_THAT(exact("n = (n or 0) + 1 return (n + rng:bits(1)) % 2", "--expect int:0..1").err,
                HasSubstr("its draws alone"));
}

}  // namespace
}  // namespace fairroll::testing
