#include "bits/suite.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "base/error.h"
#include "base/split_mix.h"

namespace fairroll::bits {
namespace {

std::string suite_error(const std::string& text) {
    try {
        parse_suite(text, "my.toml");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(Suite, StockSuitesReadBackFromTheirWrittenForm) {
    for (const StockSuite& stock : stock_suites()) {
        const std::string written = write_suite(load_suite(std::string(stock.name)));
        EXPECT_EQ(write_suite(parse_suite(written, "written")), written);
    }
}

// Shards of different editions can be merged only because of this.
TEST(Suite, ALaterEditionKeepsEveryTestAndTheLength) {
    for (const StockSuite& stock : stock_suites()) {
        const Suite latest = load_suite(std::string(stock.name)), first = in_edition(latest, 1);
        EXPECT_EQ(first.bytes, latest.bytes);
        for (const SuiteEntry& entry : first.entries)
            EXPECT_EQ(std::ranges::count(latest.entries, entry.name(), &SuiteEntry::name), 1);
    }
}

TEST(Suite, QuickHasEveryKindOfTest) {
    const Suite quick = load_suite("quick");
    for (const TestKind& kind : test_kinds())
        EXPECT_NE(std::ranges::find(quick.entries, &kind, &SuiteEntry::kind), quick.entries.end())
            << kind.name;
}

TEST(Suite, AnEntryReplacesTheInheritedOneOfItsName) {
    const Suite suite = parse_suite(
        "extends = 'classic'\nbytes = '1M'\n[[tests]]\nkind = 'bit-bias'\nweight = 77", "my.toml");
    EXPECT_EQ(suite.entries.size(), load_suite("classic").entries.size());
    EXPECT_EQ(suite.entries.front().weight, 77);
    EXPECT_EQ(suite.bytes, 1U << 20);
}

TEST(Suite, ALateShareIsKeptInWritingAndNotInherited) {
    const Suite standard = load_suite("standard");
    EXPECT_LT(standard.late_share, 1);
    EXPECT_EQ(parse_suite(write_suite(standard), "written").late_share, standard.late_share);
    EXPECT_EQ(parse_suite("extends = 'standard'", "my.toml").late_share, 1);
    EXPECT_EQ(in_edition(standard, 1).late_share, 1);
}

// The same block stands for each MiB of a long stream, as the schedule never looks at the words.
TEST(Suite, ALateShareCutsTheWorkAfterTheFirstGibOnly) {
    const auto work_in = [](std::uint64_t mebibytes, const std::string& share) {
        const Battery battery = make_battery(
            parse_suite("late_share = " + share + "\ntests = [{kind = 'equal-pairs', effort = 1}]",
                        "my.toml"),
            32);
        Block block;
        block.storage.append(1 << 18, 32, [](std::uint64_t i) { return SplitMix(i).next() >> 32; });
        for (std::uint64_t i = 0; i < mebibytes; ++i) {
            block.span = block.storage.span(32, i << 18);
            battery.tests[0]->consume(block);
        }
        return static_cast<double>(battery.tests[0]->state().progress.spent_nanoseconds);
    };
    EXPECT_EQ(work_in(900, "0.25"), work_in(900, "1"));
    constexpr double late_kib = 4 << 20;
    EXPECT_NEAR((work_in(5120, "1") - work_in(5120, "0.25")) / late_kib, 0.75, 0.02);
}

TEST(Suite, AMistakeIsNamedWithItsLine) {
    using ::testing::StartsWith;
    EXPECT_EQ(suite_error("[[tests]]\nkind = 'gaps'\nefort = 3"),
              "my.toml:3: unknown key 'efort'; did you mean 'effort'?");
    EXPECT_THAT(suite_error("[[tests]]\nkind = 'gap'"),
                StartsWith("my.toml:2: kind: unknown test"));
    EXPECT_THAT(suite_error("[[tests]]\nkind = 'gaps'\nbits = 60"), StartsWith("my.toml:3: bits:"));
    EXPECT_THAT(suite_error("tests = [{kind = 'gaps'},\n{kind = 'gaps'}]"),
                StartsWith("my.toml:2:"));
    EXPECT_THAT(suite_error("late_share = 0"), StartsWith("my.toml:1: late_share:"));
    EXPECT_THAT(suite_error("format = 2"), StartsWith("my.toml:1: format:"));
    EXPECT_THAT(suite_error("\nbytes = "), StartsWith("my.toml:2:"));
    EXPECT_EQ(suite_error(""), "my.toml: the suite has no tests");
}

}  // namespace
}  // namespace fairroll::bits
