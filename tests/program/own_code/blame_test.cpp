#include "program/own_code/scripted.h"

namespace fairroll::testing {
namespace {

using Blame = ScriptedTest;

TEST_F(Blame, TheDieIsAtFaultUnderEitherGenerator) {
    for (const std::string generator : {"xorshift32", "xorwow", "xorwow4"}) {
        const std::string check = "check " + generator + " --samples 20000 --map lua:";
        const auto report = run(check + case_script("die/float_modulo.lua")).json();
        EXPECT_EQ(report["findings"][0]["id"], "float-precision") << generator;
        EXPECT_EQ(report["findings"][0]["stage"], "mapping") << generator;
        EXPECT_EQ(report["blame"]["culprit"], "mapping") << generator;
        EXPECT_EQ(run(check + case_script("die/fixed.lua")).status, 0) << generator;
    }
}

TEST_F(Blame, TheMonsterPicksByPositionFromThreePlayersOn) {
    const std::string check = "check pcg64 --samples 20000 --map lua:";
    const auto report = run(check + case_script("monster/unit_roll.lua")).json();
    EXPECT_EQ(report["findings"][0]["id"], "first-in-list");
    EXPECT_EQ(report["list"]["follows"], "position");
    EXPECT_EQ(report["sweeps"][0]["starts_at"], 3);
    EXPECT_EQ(run(check + case_script("monster/fixed.lua")).status, 0);
}

TEST_F(Blame, ABuiltInPickIsSweptOverTheLengthOfItsList) {
    const auto report = run("check pcg64 --map weighted-unnormalised --samples 20000").json();
    EXPECT_EQ(report["sweeps"][0]["parameter"], "list length");
    EXPECT_EQ(report["sweeps"][0]["starts_at"], 3);
}

TEST_F(Blame, SaysNothingOfOrderWhereTheScriptKeepsItsOwnList) {
    write_script("sample", "return math.random() < 0.6 and 'a' or 'b'");
    const auto report = run("check pcg64 --map lua:script.lua --expect weights:a=1,b=1").json();
    EXPECT_EQ(report["verdict"], "fail");
    EXPECT_FALSE(report.contains("list"));
}

TEST_F(Blame, TellsAWeakPairFromABrokenGenerator) {
    const auto pair = run("check lcg32_69069 --map modulo --expect int:0..1").json();
    EXPECT_EQ(pair["blame"]["culprit"], "pair");

    sandbox_.write("half.lua", "return { next = function() return math.random(0) >> 33 end }");
    const auto broken = run("check lua:half.lua --map range --samples 20000").json();
    EXPECT_EQ(broken["blame"]["culprit"], "generator");
    EXPECT_EQ(broken["findings"][0]["stage"], "generator");
}

}  // namespace
}  // namespace fairroll::testing
