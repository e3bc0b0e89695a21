#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bits/catalogue.h"
#include "bits/scheduled_test.h"

namespace fairroll::bits {

struct SuiteEntry {
    const TestKind* kind = nullptr;
    View view;
    int bits = 0;
    Allowance allowance;
    double weight = 1;  // its part of alpha, relative to the other entries

    std::string name() const;  // "spacings:low8:32"
};

// The stock suites gain tests from release to release. Stored runs go on with their own edition.
inline constexpr int latest_edition = 2;

struct Suite {
    std::string name;
    std::string description;
    std::optional<std::uint64_t> bytes;  // none runs until stopped
    std::vector<SuiteEntry> entries;
    int edition = latest_edition;  // of the stock suite that it is or extends
    std::string text;              // that it was read from
    double late_share = 1;         // of each effort, after the first GiB; never inherited
};

struct StockSuite {
    std::string_view name;
    std::string_view text;
};

std::span<const StockSuite> stock_suites();
bool is_stock_suite(std::string_view name);

// `name` is for messages and reports.
Suite parse_suite(std::string_view text, const std::string& name, int edition = latest_edition);

// A stock suite's name, or else a file's path.
Suite load_suite(const std::string& name);

// A run with no end of its own passes, once it is stopped, only if it has tested this much.
std::uint64_t least_bytes_of_endless_run();

int parse_edition(std::string_view text);

// The same suite as that edition has it.
Suite in_edition(const Suite& suite, int edition);

// The suite as a file that extends no other.
std::string write_suite(const Suite& suite);

struct Battery {
    std::vector<std::shared_ptr<ScheduledTest>> tests;
    std::vector<const TestKind*> kinds;  // of each
    stats::Battery<Block> weighted;
    // Those that count the ones of every bit, and the agreement of every pair, if any do.
    std::shared_ptr<ScheduledTest> ones;
    std::shared_ptr<ScheduledTest> pairs;
};

// The weights of the tests sum to at most `part_of_alpha`.
Battery make_battery(const Suite& suite, int width, double part_of_alpha = 1);

}  // namespace fairroll::bits
