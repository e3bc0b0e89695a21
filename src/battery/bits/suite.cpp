#include "battery/bits/suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"

namespace fairroll {

std::string SuiteEntry::name() const {
    std::string text(kind->name);
    if (view.name() != View().name()) text += ":" + view.name();
    if (bits != 0) text += fmt::format(":{}", bits);
    return text;
}

std::span<const StockSuite> stock_bit_suites() {
    static constexpr auto suites = std::to_array<StockSuite>({
        {
            "quick",
#include "embedded/quick.toml.inc"
        },
        {
            "standard",
#include "embedded/standard.toml.inc"
        },
        {
            "deep",
#include "embedded/deep.toml.inc"
        },
        {
            "classic",
#include "embedded/classic.toml.inc"
        },
    });
    return suites;
}

BitSuite load_bit_suite(const std::string& name) {
    constexpr std::uint64_t largest_suite_file = 1 << 20;
    std::vector<std::string> known;
    for (const StockSuite& stock : stock_bit_suites()) {
        if (stock.name == name) return parse_bit_suite(stock.text, name);
        known.emplace_back(stock.name);
    }
    std::error_code ignored;
    if (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored))
        throw unknown_name("suite", name, known);
    return parse_bit_suite(read_file(name, largest_suite_file), name);
}

BitBattery make_bit_battery(const BitSuite& suite, int width, double part_of_alpha) {
    double total_weight = 0;
    for (const SuiteEntry& entry : suite.entries) total_weight += entry.weight;
    BitBattery battery;
    for (const SuiteEntry& entry : suite.entries) {
        auto test = entry.kind->make({entry.view.unit(width), entry.bits});
        if (!test) continue;
        battery.tests.push_back(std::make_shared<ScheduledTest>(entry.name(), std::move(test),
                                                                entry.view, width, entry.effort));
        battery.weighted.push_back(
            {battery.tests.back(), part_of_alpha * entry.weight / total_weight});
    }
    return battery;
}

}  // namespace fairroll
