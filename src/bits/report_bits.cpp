#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/amount.h"
#include "base/digest.h"
#include "bits/kernels/kernels.h"
#include "bits/symptoms.h"
#include "bits/test_bits.h"

namespace fairroll::bits {
namespace {

BarChart ones_chart(const BiasClue& counts) {
    BarChart chart{"Ones in each bit", "bit"};
    for (std::size_t bit = 0; bit < counts.ones.size(); ++bit)
        chart.bars.push_back({std::to_string(bit), static_cast<double>(counts.ones[bit]),
                              static_cast<double>(counts.words) / 2});
    return chart;
}

// Nothing where every bit is as complex as it should be.
std::optional<BarChart> complexity_chart(const Symptoms& symptoms) {
    BarChart chart{"Degree of the shortest recurrence of each bit", "bit"};
    bool stands_out = false;
    for (int bit = 0; bit < symptoms.width; ++bit) {
        const std::size_t degree = symptoms.complexities[bit];
        const std::size_t expected = symptoms.complexity_length() / 2;
        chart.bars.push_back(
            {std::to_string(bit), static_cast<double>(degree), static_cast<double>(expected)});
        stands_out |= degree + 16 < expected;
    }
    return stands_out ? std::optional(chart) : std::nullopt;
}

BarChart counts_chart(const Symptoms& symptoms) {
    BarChart chart{"Coincidences counted", "test"};
    for (const FailedTest& failure : symptoms.failures)
        if (const auto* count = std::get_if<CountClue>(&failure.clue))
            chart.bars.push_back(
                {failure.result.name, static_cast<double>(count->observed), count->expected});
    return chart;
}

Plot word_lag_plot(const Symptoms& symptoms) {
    constexpr std::size_t most_points = 2000;
    const auto fraction = [&](std::size_t i) {
        return std::ldexp(static_cast<double>(symptoms.first_words[i]), -symptoms.width);
    };
    Plot plot{"Each word against the one before", "word n", "word n + 1"};
    for (std::size_t i = 0; i + 1 < symptoms.first_words.size() && i < most_points; ++i)
        plot.points.push_back({fraction(i), fraction(i + 1)});
    return plot;
}

TextTable failures_table(const Symptoms& symptoms) {
    constexpr std::size_t most_rows = 6;
    TextTable table{"What the failing tests saw", {"test", "observed"}};
    for (const FailedTest& failure : symptoms.failures)
        if (table.rows.size() < most_rows)
            table.rows.push_back({failure.result.name, failure.result.detail});
    return table;
}

// The pictures that show the failure, most telling first.
std::vector<Figure> draw_failure(const Symptoms& symptoms, Fault first_fault) {
    std::vector<Figure> figures;
    if (first_fault == Fault::stuck_bit || first_fault == Fault::biased_bit)
        figures.emplace_back(ones_chart(symptoms.ones));
    if (first_fault == Fault::linear || first_fault == Fault::weak_low_bits)
        if (auto chart = complexity_chart(symptoms)) figures.emplace_back(std::move(*chart));
    if (symptoms.failure_with<CountClue>() != nullptr) figures.emplace_back(counts_chart(symptoms));
    if (const FailedTest* failure = symptoms.failure_with<CellsClue>())
        figures.emplace_back(std::get<CellsClue>(failure->clue).chart);
    if (const FailedTest* failure = symptoms.failure_with<CorrelationClue>())
        figures.emplace_back(std::get<CorrelationClue>(failure->clue).worst_lag);
    figures.emplace_back(failures_table(symptoms));
    figures.emplace_back(word_lag_plot(symptoms));
    return figures;
}

constexpr std::uint64_t fewest_bits_to_pass = 8192;

// The ones of each bit over as much of the stream as any count covers.
BiasClue count_ones(const Battery& battery, const std::vector<std::uint64_t>& words, int width) {
    const Clue clue = battery.ones ? battery.ones->clue() : Clue{};
    if (const auto* counts = std::get_if<BiasClue>(&clue); counts && counts->words >= words.size())
        return *counts;
    BiasClue counts{words.size(), std::vector<std::uint64_t>(64)};
    count_ones_by_bit(lanes_of(words), counts.ones.data());
    counts.ones.resize(width);
    return counts;
}

// The same for the agreement of bits. Among the first words, all pairs would cost a fifth of a
// quick catch, so only those that a cause is fitted to are counted.
CorrelationClue count_pairs(const Battery& battery, const std::vector<std::uint64_t>& words,
                            int width) {
    const Clue clue = battery.pairs ? battery.pairs->clue() : Clue{};
    if (const auto* counts = std::get_if<CorrelationClue>(&clue);
        counts && counts->later.front().front().trials >= words.size())
        return *counts;
    const auto agreements = [&](std::size_t lag, int rotation, int bits) {
        std::array<std::uint64_t, 64> differed{};
        count_differences_by_bit(lanes_of(words), lag, rotation, differed.data());
        const std::uint64_t trials = words.size() - std::min(lag, words.size());
        std::vector<Agreement> each(bits);
        for (int bit = 0; bit < bits; ++bit) each[bit] = {trials, trials - differed[bit]};
        return each;
    };
    CorrelationClue counts{.neighbours = agreements(0, 1, width - 1)};
    for (std::size_t lag = 1; lag < correlation_lags; ++lag)
        counts.later.push_back(agreements(lag, 0, width));
    return counts;
}

// A merged run has no looks, and its length stands for them.
std::uint64_t first_failing_look(const engine::RunRecord& record) {
    for (const Point& look : record.trail)
        if (look.y >= -std::log10(record.ledger.alpha())) return std::llround(look.x);
    return record.samples;
}

std::vector<FailedTest> failures_of(const Report& report, const Battery& battery) {
    std::vector<FailedTest> failures;
    for (std::size_t i = 0; i < battery.tests.size(); ++i) {
        const auto& test = battery.tests[i];
        const auto result = std::ranges::find(report.tests, test->name(), &TestResult::name);
        if (result != report.tests.end() && result->verdict == Verdict::fail)
            failures.push_back({*result, battery.kinds[i], test->view(), test->clue()});
    }
    std::ranges::stable_sort(
        failures, {}, [](const FailedTest& failure) { return failure.result.log_adjusted_p; });
    return failures;
}

// Hoeffding's bound, for all bits at once and with 99% confidence.
double largest_bit_bias(const BiasClue& counts) {
    const auto words = static_cast<double>(counts.words);
    double largest = 0;
    for (const std::uint64_t ones : counts.ones)
        largest = std::max(largest, std::abs(static_cast<double>(ones) / words - 0.5));
    return largest +
           std::sqrt(std::log(200.0 * static_cast<double>(counts.ones.size())) / 2 / words);
}

Fingerprint fingerprint_of(const Opening& opening, const std::vector<std::uint64_t>& words) {
    Fingerprint fingerprint{digest_of(std::as_bytes(std::span(opening.bytes)))};
    const int bits = std::min(4, opening.width);
    for (int top = 0; top < 1 << bits; ++top)
        fingerprint.counts.push_back({fmt::format("top bits {:0{}b}", top, bits)});
    for (const std::uint64_t word : words)
        ++fingerprint.counts[word >> (opening.width - bits)].count;
    return fingerprint;
}

}  // namespace

Report report_bits(const engine::RunRecord& record, const Suite& suite, const Battery& battery,
                   const Opening& opening, std::optional<std::uint64_t> words_promised) {
    const int width = opening.width;
    const std::uint64_t bytes = record.samples * input::storage_bytes(width);
    Report report{.claim = fmt::format("uniform {}-bit words", width), .bytes = bytes};
    engine::fill_report(record, report);
    report.facts.push_back({"suite", suite.name});
    report.facts.push_back({"width", std::int64_t{width}});

    Symptoms symptoms{width, opening.words(), failures_of(report, battery)};
    symptoms.ones = count_ones(battery, symptoms.first_words, width);
    report.fingerprint = fingerprint_of(opening, symptoms.first_words);

    if (report.verdict == Verdict::fail) {
        symptoms.pairs = count_pairs(battery, symptoms.first_words, width);
        symptoms.complexities = symptoms.complexities_of_bits();
        symptoms.failed_early = first_failing_look(record) <= opening.size();
        symptoms.sought_relations = std::ranges::any_of(battery.tests, [](const auto& test) {
            return test->name() == "lattice" && test->state().progress.rounds >= lattice_sizes;
        });
        report.findings = diagnose(symptoms);
        const std::vector<Figure> figures = draw_failure(symptoms, report.findings.front().fault);
        report.figures.insert(report.figures.begin(), figures.begin(), figures.end());
    } else if (record.samples < words_promised.value_or(0)) {
        report.verdict = Verdict::inconclusive;
        report.summary = fmt::format(
            "Nothing failed, but the run ended after {} of the {} asked for.", format_bytes(bytes),
            format_bytes(*words_promised * input::storage_bytes(width)));
    } else if (record.samples < fewest_bits_to_pass / width || report.tests.empty()) {
        report.verdict = Verdict::inconclusive;
        report.summary = fmt::format(
            "{} are too few to judge. A pass needs at least {} random bits, and means more with "
            "every doubling.",
            format_bytes(bytes), format_count(fewest_bits_to_pass));
    } else {
        const double bias = largest_bit_bias(symptoms.ones);
        report.summary = fmt::format(
            "None of {} tests found a fault in {}. No bit is off an even chance by more than "
            "{:.2g} (99% confidence); a fault half as large needs four times the data.",
            report.tests.size(), format_bytes(bytes), bias);
        report.facts.push_back({"largest_bit_bias", bias});
    }
    return report;
}

}  // namespace fairroll::bits
