#include "program/own_code/scripted.h"

namespace fairroll::testing {
namespace {

using ScriptAsSource = ScriptedTest;

TEST_F(ScriptAsSource, CheckTakesAStreamOfOutcomes) {
    const std::string few = " --expect d14 --samples 20000";
    EXPECT_EQ(run("check lua:" + case_script("kart/fixed.lua") + few).status, 0);
    EXPECT_EQ(run("check lua:" + case_script("kart/table.lua") + few).finding_ids().at(0),
              "short-period");

    write_script("next", "return math.random() < 0.75 and 'a' or 'b'");
    EXPECT_EQ(run("check lua:script.lua --expect weights:a=3,b=1 --samples 5000").status, 0);
    EXPECT_EQ(run("check lua:script.lua --expect d6").status, 2);
}

TEST_F(ScriptAsSource, AMappingGetsItsOwnLawsListEverywhere) {
    write_script("sample", "return params.labels[rng:int(1, #params.labels)]",
                 "expect = 'weights:a=1,b=1,c=1',");
    EXPECT_EQ(run("check lua:script.lua --exact").status, 0);
    EXPECT_EQ(run("seeds lua:script.lua --seeds 0..99 --pattern none").status, 0);
    EXPECT_EQ(run("replay lua:script.lua --only repeat").status, 0);
}

TEST_F(ScriptAsSource, ReseedingForEachRollIsTheOnlyFinding) {
    sandbox_.write("script.lua", R"(
        local start, calls = 0, 0
        return { seed = function(n) start = n * 1000003 end,
                 next = function()
                   calls = calls + 1
                   math.randomseed(start + calls // 50)
                   return math.random(20)
                 end })");
    EXPECT_THAT(run("seeds lua:script.lua --seeds 0..499 --pattern none").finding_ids(),
                ::testing::ElementsAre("repeated-values"));
}

}  // namespace
}  // namespace fairroll::testing
