#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "base/split_mix.h"
#include "support/program.h"

// The tables of `replay`, `seeds` and `hash`, as loggers and spreadsheets write them.
namespace fairroll::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class StreamTables : public ::testing::Test {
protected:
    void write(const std::string& name, const std::string& head,
               const std::function<std::string(int)>& row, int rows = 200) const {
        std::string text = head;
        for (int i = 0; i < rows; ++i) text += row(i) + "\n";
        sandbox_.write(name, text);
    }

    ShellResult run(const std::string& arguments) const {
        return sandbox_.run("fairroll " + arguments + " --format json");
    }

    nlohmann::json finding(const std::string& arguments) const {
        return run(arguments).json().at("findings").at(0);
    }

    static double unit(int index) { return SplitMix(index).real(); }

    static std::string with_comma(double value) {
        std::string text = fmt::format("{:.5f}", value);
        std::ranges::replace(text, '.', ',');
        return text;
    }

    const Sandbox sandbox_;
};

TEST_F(StreamTables, ReplayLooksPastClocksRemarksAndDecimalCommas) {
    write("a.log", "", [](int i) { return fmt::format("2024-03-01 10:00:00 {:.5f}", unit(i)); });
    write("b.log", "", [](int i) { return fmt::format("2024-03-02 11:30:00 {:.5f}", unit(i)); });
    write("c.csv", "time;value;remark;run\n",
          [](int i) { return fmt::format("09:00:00;{};ok;7", with_comma(unit(i))); });
    EXPECT_EQ(run("replay a.log b.log").status, 0);
    EXPECT_EQ(run("replay a.log c.csv").status, 0);
}

TEST_F(StreamTables, ReplayComparesValuesWhereAnotherBuildRenamedTheSites) {
    write("a.csv", "site,value\n", [](int i) { return fmt::format("a.lua:7,{}", unit(i)); });
    write("b.csv", "site,value\n",
          [](int i) { return fmt::format("a.lua:9,{}", unit(i < 50 ? i : i + 3)); });
    EXPECT_EQ(finding("replay a.csv b.csv").at("extra_draws"), 3);

    sandbox_.write("bare.csv", "site,value\n");
    EXPECT_THAT(run("replay a.csv bare.csv").err, HasSubstr("a header and no rows"));
}

TEST_F(StreamTables, SeedsFindsARelationBesideOtherColumns) {
    write("players.csv", "ann;bob;remark;tick\n", [](int i) {
        return fmt::format("{};{};ok;{}", with_comma(unit(i)),
                           with_comma(unit(i) / 2 + unit(i + 1000) / 10), i);
    });
    EXPECT_EQ(finding("seeds players.csv").at("relation"), "linear");
}

TEST_F(StreamTables, SeedsRefusesAStrayWordAmongNumbers) {
    write("players.csv", "ann,bob\n0.5,0.25\nn/a,0.5\n",
          [](int i) { return fmt::format("{},{}", unit(i), unit(i) / 2); });
    EXPECT_THAT(run("seeds players.csv").err, HasSubstr("line 3: 'n/a' is no number"));
}

TEST_F(StreamTables, APlayerWhoLeftAtOnceDoesNotCutTheOthersShort) {
    write("items.csv", "player,item\ncy,3\n", [](int i) {
        return fmt::format("{},{}", i % 2 == 0 ? "ann" : "bob", static_cast<int>(14 * unit(i / 2)));
    });
    EXPECT_THAT(run("seeds items.csv --by player").finding_ids(), ElementsAre("correlated-seeds"));
}

TEST_F(StreamTables, KeysAreTheSameIntegersHoweverTheyAreSaved) {
    const auto cell = [](const char* format) {
        return [=](int i) { return fmt::format(fmt::runtime(format), i / 15 - 7, i % 15 - 7); };
    };
    write("plain.txt", "", cell("{} {}"), 225);
    write("sheet.csv", "sep=;\nCells of level 1\n\nx;y\n", cell("\"{}.0\";\"{}.0\""), 225);
    const auto hashes = [&](const std::string& file) {
        return run("hash spatial --buckets 256 --keys " + file).json().at("distinct_hashes");
    };
    EXPECT_EQ(hashes("sheet.csv"), hashes("plain.txt"));
    EXPECT_EQ(hashes("plain.txt"), hashes("grid2 --count 225"));

    write("users.csv", "id,name\n", [](int i) { return fmt::format("{0},user{0}", i); });
    EXPECT_THAT(run("hash xxhash --buckets 256 --keys users.csv").err, HasSubstr("--column"));
}

TEST_F(StreamTables, ARowNumberIsNoPartOfAKey) {
    write("hashes.csv", "row,key,hash\n",
          [](int i) { return fmt::format("{},k{},{}.0", i, i / 2, SplitMix(i / 2).next() >> 32); });
    const nlohmann::json report = run("hash hashes.csv --buckets 256").json();
    EXPECT_EQ(report.at("verdict"), "pass");
    EXPECT_EQ(report.at("samples"), 100);

    sandbox_.write("rounded.csv", "key,hash\na,2.67578E+18\nb,5\n");
    EXPECT_THAT(run("hash rounded.csv --buckets 256").err, HasSubstr("lost digits"));
}

}  // namespace
}  // namespace fairroll::testing
