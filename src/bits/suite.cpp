#include "bits/suite.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/amount.h"
#include "base/error.h"
#include "base/files.h"
#include "base/nesting.h"
#include "base/text.h"

namespace fairroll::bits {
namespace {

constexpr std::int64_t suite_format = 1;
constexpr std::size_t most_suite_entries = 1000;
constexpr std::string_view no_limit = "unlimited";

// Those that have changed since.
constexpr auto first_edition = std::to_array<StockSuite>({
    {
        "quick",
#include "embedded/quick-1.toml.inc"
    },
    {
        "standard",
#include "embedded/standard-1.toml.inc"
    },
    {
        "deep",
#include "embedded/deep-1.toml.inc"
    },
});

Suite stock_suite(const std::string& name, int edition) {
    for (const StockSuite& stock : first_edition)
        if (edition == 1 && stock.name == name) return parse_suite(stock.text, name, edition);
    return parse_suite(std::ranges::find(stock_suites(), name, &StockSuite::name)->text, name,
                       edition);
}

class SuiteReader {
public:
    explicit SuiteReader(Suite blank) : suite_(std::move(blank)) {}

    Suite read(const toml::table& file) && {
        allow_only(file, {"format", "description", "extends", "bytes", "late_share", "tests"});
        at(file, "format", [](const toml::node& node) {
            if (node.value<std::int64_t>() != suite_format)
                throw InputError(fmt::format("this release reads format {} only", suite_format));
        });
        at(file, "extends", [&](const toml::node& node) { extend(text_of(node)); });
        at(file, "description",
           [&](const toml::node& node) { suite_.description = text_of(node); });
        at(file, "bytes", [&](const toml::node& node) { suite_.bytes = bytes_of(node); });
        at(file, "late_share",
           [&](const toml::node& node) { suite_.late_share = number_of(node, 0.01, 1); });
        if (const toml::node* tests = file.get("tests")) read_tests(*tests);
        if (suite_.entries.empty()) throw InputError(suite_.name + ": the suite has no tests");
        return std::move(suite_);
    }

private:
    InputError error_at(const toml::node& node, std::string_view cause) const {
        return InputError(fmt::format("{}:{}: {}", suite_.name, node.source().begin.line, cause));
    }

    // Reads the key if it is there, and adds its line to any error.
    template <class Read>
    void at(const toml::table& table, std::string_view key, Read read) const {
        const toml::node* const node = table.get(key);
        if (node == nullptr) return;
        try {
            read(*node);
        } catch (const InputError& error) {
            throw error_at(*node, fmt::format("{}: {}", key, error.what()));
        }
    }

    void allow_only(const toml::table& table, const std::vector<std::string>& keys) const {
        for (const auto& [key, node] : table)
            if (std::ranges::find(keys, key.str()) == keys.end())
                throw error_at(node, unknown_name("key", key.str(), keys).what());
    }

    static std::string text_of(const toml::node& node) {
        if (!node.is_string()) throw InputError("must be text in quotes");
        return node.as_string()->get();
    }

    static double number_of(const toml::node& node, double least, double most) {
        const std::optional<double> number = node.value<double>();
        if (!number || !(*number >= least && *number <= most))
            throw InputError(fmt::format("must be a number from {} to {}", least, most));
        return *number;
    }

    static std::optional<std::uint64_t> bytes_of(const toml::node& node) {
        if (node.is_number()) return static_cast<std::uint64_t>(number_of(node, 1, 0x1p53));
        if (text_of(node) == no_limit) return std::nullopt;
        return parse_count(text_of(node));
    }

    void extend(const std::string& base) {
        std::vector<std::string> known;
        for (const StockSuite& stock : stock_suites()) known.emplace_back(stock.name);
        if (std::ranges::find(known, base) == known.end())
            throw unknown_name("stock suite", base, known);
        Suite stock = stock_suite(base, suite_.edition);
        suite_.bytes = stock.bytes;
        suite_.entries = std::move(stock.entries);
    }

    SuiteEntry read_entry(const toml::table& table) const {
        allow_only(table, {"kind", "view", "bits", "effort", "dense", "weight"});
        SuiteEntry entry;
        using Node = const toml::node&;
        at(table, "kind", [&](Node node) { entry.kind = &find_test_kind(text_of(node)); });
        if (entry.kind == nullptr) throw error_at(table, "a test needs a kind");
        const BitsRange range = entry.kind->bits;
        entry.bits = range.usual;
        at(table, "bits", [&](Node node) {
            if (range.most == 0) throw InputError("this kind of test takes none");
            if (!node.is_integer()) throw InputError("must be a whole number");
            entry.bits = static_cast<int>(number_of(node, range.least, range.most));
        });
        at(table, "view", [&](Node node) { entry.view = parse_view(text_of(node)); });
        at(table, "effort",
           [&](Node node) { entry.allowance.effort = number_of(node, 1e-3, 1e9); });
        at(table, "dense", [&](Node node) { entry.allowance.dense = parse_count(text_of(node)); });
        at(table, "weight", [&](Node node) { entry.weight = number_of(node, 1e-6, 1e6); });
        return entry;
    }

    // An entry with the name of an inherited one replaces it.
    void read_tests(const toml::node& tests) {
        if (!tests.is_array()) throw error_at(tests, "tests: must be a list of tables");
        if (tests.as_array()->size() > most_suite_entries)
            throw error_at(tests, fmt::format("more than {} tests", most_suite_entries));
        std::vector<std::string> names, own_names;
        for (const SuiteEntry& entry : suite_.entries) names.push_back(entry.name());
        for (const toml::node& node : *tests.as_array()) {
            if (!node.is_table()) throw error_at(node, "a test must be a table");
            const SuiteEntry entry = read_entry(*node.as_table());
            const std::string name = entry.name();
            if (std::ranges::find(own_names, name) != own_names.end())
                throw error_at(node, fmt::format("{} is listed twice", quote(name)));
            own_names.push_back(name);
            if (const auto inherited = std::ranges::find(names, name); inherited != names.end())
                suite_.entries[inherited - names.begin()] = entry;
            else
                suite_.entries.push_back(entry);
        }
    }

    Suite suite_;
};

}  // namespace

Suite parse_suite(std::string_view text, const std::string& name, int edition) {
    require_shallow_toml(text, name);
    try {
        return SuiteReader({.name = name, .edition = edition, .text = std::string(text)})
            .read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}:{}: {}", name, error.source().begin.line, error.description()));
    }
}

std::string write_suite(const Suite& suite) {
    std::string text =
        fmt::format("format = {}\nbytes = \"{}\"\n", suite_format,
                    suite.bytes ? std::to_string(*suite.bytes) : std::string(no_limit));
    if (suite.late_share != 1) text += fmt::format("late_share = {}\n", suite.late_share);
    text += "tests = [\n";
    for (const SuiteEntry& entry : suite.entries)
        text += fmt::format("{{ kind = \"{}\", view = \"{}\", {}effort = {}, {}weight = {} }},\n",
                            entry.kind->name, entry.view.name(),
                            entry.bits == 0 ? "" : fmt::format("bits = {}, ", entry.bits),
                            entry.allowance.effort,
                            entry.allowance.dense == Allowance::usual_dense
                                ? ""
                                : fmt::format("dense = \"{}\", ", entry.allowance.dense),
                            entry.weight);
    return text + "]\n";
}

std::string SuiteEntry::name() const {
    std::string text(kind->name);
    if (view.name() != View().name()) text += ":" + view.name();
    if (bits != 0) text += fmt::format(":{}", bits);
    return text;
}

std::span<const StockSuite> stock_suites() {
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

bool is_stock_suite(std::string_view name) {
    return std::ranges::count(stock_suites(), name, &StockSuite::name) > 0;
}

int parse_edition(std::string_view text) {
    const std::int64_t edition = parse_integer(text);
    if (edition < 1 || edition > latest_edition)
        throw InputError(fmt::format("the editions are 1 to {}", latest_edition));
    return static_cast<int>(edition);
}

Suite in_edition(const Suite& suite, int edition) {
    if (edition == suite.edition) return suite;
    return is_stock_suite(suite.name) ? stock_suite(suite.name, edition)
                                      : parse_suite(suite.text, suite.name, edition);
}

Suite load_suite(const std::string& name) {
    constexpr std::uint64_t largest_suite_file = 1 << 20;
    std::vector<std::string> known;
    for (const StockSuite& stock : stock_suites()) {
        if (stock.name == name) return parse_suite(stock.text, name);
        known.emplace_back(stock.name);
    }
    std::error_code ignored;
    if (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored))
        throw unknown_name("suite", name, known);
    return parse_suite(read_file(name, largest_suite_file), name);
}

std::uint64_t least_bytes_of_endless_run() { return load_suite("standard").bytes.value_or(0); }

Battery make_battery(const Suite& suite, int width, double part_of_alpha) {
    double total_weight = 0;
    for (const SuiteEntry& entry : suite.entries) total_weight += entry.weight;
    constexpr std::uint64_t most_held = std::uint64_t{2} << 30;
    std::uint64_t held = 0;
    Battery battery;
    for (const SuiteEntry& entry : suite.entries) {
        auto test = entry.kind->make({entry.view.unit(width), entry.bits});
        if (!test) continue;
        held += test->bytes_held();
        if (held > most_held)
            throw InputError(fmt::format("{}: the tests would hold over {}; list fewer large ones",
                                         suite.name, format_bytes(most_held)));
        Allowance allowance = entry.allowance;
        allowance.late_share = suite.late_share;
        battery.tests.push_back(std::make_shared<ScheduledTest>(entry.name(), std::move(test),
                                                                entry.view, width, allowance));
        battery.kinds.push_back(entry.kind);
        battery.weighted.push_back(
            {battery.tests.back(), part_of_alpha * entry.weight / total_weight});
        if (!entry.view.keeps_everything(width)) continue;
        if (!battery.ones && entry.kind->make == make_bit_bias) battery.ones = battery.tests.back();
        if (!battery.pairs && entry.kind->make == make_bit_correlation)
            battery.pairs = battery.tests.back();
    }
    return battery;
}

}  // namespace fairroll::bits
