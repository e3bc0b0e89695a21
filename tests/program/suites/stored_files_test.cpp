#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "support/program.h"

// The files in version1/ stand for those that users keep, so they are never rewritten.
namespace fairroll::testing {
namespace {

ShellResult run_on_version1(const std::string& command) {
    const auto folder = source_directory() / "tests/program/suites/version1";
    return Sandbox().run(fmt::format("cd '{}' && {}", folder.string(), command));
}

// "/tests/N/name" and so on.
std::set<std::string> field_paths(const nlohmann::json& report) {
    const nlohmann::json flat = report.flatten();
    std::set<std::string> paths;
    for (const auto& field : flat.items()) {
        paths.insert(std::regex_replace(field.key(), std::regex("/[0-9]+"), "/N"));
    }
    return paths;
}

TEST(FormatOne, ASuiteAndItsBaselineStillHold) {
    const ShellResult result =
        run_on_version1("fairroll run suite.toml --baseline baseline.json --format json");
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    const nlohmann::json report = result.json();
    for (const nlohmann::json& check : report["parts"]) EXPECT_EQ(check["change"], "identical");
}

TEST(FormatOne, ASuiteOfBitTestsStillRuns) {
    const ShellResult result = run_on_version1("fairroll test pcg64 --suite tests.toml --verbose");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, ::testing::HasSubstr("birthday-spacings:low8:32"));
}

TEST(FormatOne, SuiteShardsStillMerge) {
    const ShellResult result =
        run_on_version1("fairroll merge shard-1.json shard-2.json --format json");
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json parts = result.json()["parts"];
    EXPECT_EQ(parts[0]["tables"][0]["rows"][2]["observed"], 968);
    EXPECT_EQ(parts[1]["known_findings"][0], "rounded-ends");
}

TEST(FormatOne, ASavedFailureStillHappens) {
    const ShellResult result = run_on_version1("fairroll hunt property.lua --replay failure.json");
    EXPECT_EQ(result.status, 1) << result.err;
    EXPECT_THAT(result.out, ::testing::HasSubstr("an unlucky roll"));
}

TEST(FormatOne, AReportStillHasEveryField) {
    const nlohmann::json then = run_on_version1("cat report.json").json();
    const nlohmann::json now =
        run_on_version1("fairroll check rolls.txt --expect d3 --format json").json();
    EXPECT_THAT(field_paths(now), ::testing::IsSupersetOf(field_paths(then)));
}

}  // namespace
}  // namespace fairroll::testing
