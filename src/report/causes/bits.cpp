#include "cause/bits.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/amount.h"
#include "base/text.h"
#include "cause/streams.h"
#include "report/causes/remedies.h"

namespace fairroll::cause {
namespace {

constexpr const char* sound_generator_advice =
    "Use a generator that passes, such as pcg64, xoshiro256** or sfc64.";

// "bit 3", "bits 0 to 7 and 31".
std::string spell_bits(const std::vector<int>& bits) {
    std::string text = bits.size() == 1 ? "bit " : "bits ";
    for (std::size_t first = 0; first < bits.size();) {
        std::size_t last = first;
        while (last + 1 < bits.size() && bits[last + 1] == bits[last] + 1) ++last;
        if (first > 0) text += last + 1 == bits.size() ? " and " : ", ";
        text += std::to_string(bits[first]);
        if (last > first) text += fmt::format(" to {}", bits[last]);
        first = last + 1;
    }
    return text;
}

Fact bits_fact(const std::vector<int>& bits) {
    return {"bits", std::vector<std::int64_t>(bits.begin(), bits.end())};
}

// "x[n] - 6 x[n-1] + 9 x[n-2]", cut short after a few terms.
std::string spell_relation(const std::vector<std::int64_t>& coefficients) {
    constexpr int most_terms = 5;
    const std::int64_t orientation = coefficients.front() < 0 ? -1 : 1;
    std::string text;
    int terms = 0;
    for (std::size_t lag = 0; lag < coefficients.size(); ++lag) {
        const std::int64_t times = orientation * coefficients[lag];
        if (times == 0) continue;
        if (++terms > most_terms) return text + " ...";
        if (terms > 1) text += times < 0 ? " - " : " + ";
        if (std::abs(times) != 1) text += fmt::format("{} ", std::abs(times));
        text += lag == 0 ? "x[n]" : fmt::format("x[n-{}]", lag);
    }
    return text;
}

Finding linear_finding(const std::string& evidence, std::vector<Fact> facts) {
    return {.stage = Stage::generator,
            .summary = evidence +
                       " Dice and loot will rarely show it, but an observer can predict those "
                       "bits, and work on parities or bit matrices goes wrong.",
            .fix = fmt::format("Shifts, XOR and the lowest bit of a sum stay linear. {}",
                               sound_generator_advice),
            .facts = std::move(facts)};
}

std::string state_relation(const WordRelation& relation) {
    return fmt::format(
        "with x a {}{}, {} {} modulo the range of x, which held on fresh words too",
        relation.of_words ? "word" : "byte",
        relation.view.empty() ? "" : " of the view " + relation.view,
        spell_relation(relation.coefficients),
        relation.coefficients.size() < 2 ? "moves in small steps" : "is nearly constant");
}

std::vector<Fact> facts_of(const WordRelation& relation) {
    constexpr std::size_t most_listed = 16385;
    std::vector<std::int64_t> lags, times;
    for (std::size_t lag = 0; lag < relation.coefficients.size(); ++lag) {
        if (relation.coefficients[lag] == 0) continue;
        lags.push_back(static_cast<std::int64_t>(lag));
        times.push_back(relation.coefficients[lag]);
    }
    std::vector<Fact> facts = {
        {"lags", lags}, {"times", times}, {"symbol_bits", std::int64_t{relation.symbol_bits}}};
    if (relation.coefficients.size() <= most_listed)
        facts.push_back({"coefficients", relation.coefficients});
    return facts;
}

// Points show the planes once they lie closer together than the planes do.
std::string harm_of_planes(double planes, std::size_t dimensions) {
    constexpr double coarse = 100, most_digits_drawn = 12;
    const double digits = static_cast<double>(dimensions) * std::log10(planes);
    if (planes < coarse && digits <= most_digits_drawn)
        return "That shows as stripes in a plot, and can tilt a simulation.";
    if (digits <= most_digits_drawn)
        return fmt::format(
            "Dice and loot will not show that, but a simulation that uses those "
            "draws as points can, from about 10^{:.0f} points.",
            digits);
    return "Dice, loot and most simulations will not show planes so fine, but an observer can "
           "predict the draws.";
}

}  // namespace

Finding WordStuckBits::describe() const {
    const char* const value = zeros == bits.size() ? "0" : zeros == 0 ? "1" : "constant";
    Finding finding{.stage = Stage::generator,
                    .summary = fmt::format("In every word, {} {} {}.", spell_bits(bits),
                                           bits.size() == 1 ? "is" : "are", value),
                    .fix = "Look for a mask, shift or cast that drops them, or leave them unused.",
                    .facts = {bits_fact(bits)}};
    const int live_bits = width - static_cast<int>(bits.size());
    if (live_bits == 0) {
        finding.fix = "The state does not move. A seed of zero does this to many generators.";
    } else if (zeros == bits.size() && bits.front() == live_bits) {
        finding.fix = fmt::format(
            "If the generator is meant to give {0} bits a word, test it with --width {0}. "
            "Otherwise look for a mask or a signed type that drops the top.",
            live_bits);
    }
    return finding;
}

Finding WordBias::describe() const {
    std::string summary =
        fmt::format("Bit {} is 1 in {:.7g}% of words, not half.", worst, 100 * share);
    if (bits.size() > 1) summary += fmt::format(" In all, {} are off.", spell_bits(bits));
    if (!is_all)
        summary +=
            " The values are uneven beyond that, as when they do not span a power of two, or "
            "cluster.";
    return {.stage = Stage::generator,
            .summary = summary,
            .fix =
                "If the values do not span a power of two, test them with `fairroll check`. Pass a "
                "hardware source through a hash; otherwise replace the generator.",
            .facts = {bits_fact(bits), {"bit", std::int64_t{worst}}, {"share", share}},
            .rivals = is_all ? std::vector<Fault>{} : std::vector{Fault::unexplained},
            .to_settle =
                "Run `fairroll check` on the values, with --expect set to the law that they should "
                "follow."};
}

Finding WordCycle::describe() const {
    return short_period_remedy.finding(
        period == 1 ? "The stream sticks at one word."
                    : fmt::format("The stream repeats every {} words, so the same events come "
                                  "round again in the same order.",
                                  format_count(period)),
        {{"period", period}});
}

Finding WordColdStart::describe() const {
    const std::string first = bad == 1 ? "word is" : format_count(bad) + " words are";
    return cold_start_remedy.finding(
        fmt::format(
            "The first {} {}. The next {} pass the quick suite, and no more were looked at.", first,
            constant ? fmt::format("{:#x}", *constant) : "not random", format_count(sound)),
        {{"discard", bad}});
}

Finding WordDropouts::describe() const {
    const auto spelt = [&](const Word& word) {
        return word.value == 0 ? "0" : fmt::format("0x{:0{}x}", word.value, (width + 3) / 4);
    };
    std::string summary;
    for (const Word& word : words)
        summary +=
            fmt::format("{} {} stands in for about {}{}", summary.empty() ? "The word" : ", and",
                        spelt(word), format_percent(word.share),
                        summary.empty() ? " of the words" : "") +
            (word.share < 0.5 ? fmt::format(" (1 in {})", format_rounded_count(1 / word.share))
                              : "");
    summary += ".";
    if (rest_passes)
        summary += *rest_passes
                       ? " The others among the first words pass the quick suite."
                       : " The other words are at fault too: test again once this is mended.";
    Finding finding{.stage = Stage::generator,
                    .summary = summary,
                    .fix =
                        "Wait for the source's ready flag, and check each read for an error or a "
                        "short count. Never pass on the value of a failed read.",
                    .faulty_line = "word = *DATA;",
                    .right_line = "while (!(*STATUS & READY)) {} word = *DATA;",
                    .facts = {{"word", words.front().value}, {"share", words.front().share}}};
    finding.to_settle = "Count that word in a long run of the source.";
    return finding;
}

Finding WordsHeld::describe() const {
    Finding finding = repeated_values_remedy.finding(
        fmt::format("About {} of the words copy the one before, and the fresh ones pass the quick "
                    "suite. A register that is read faster than it refills does this, and so does "
                    "a generator that is seeded again and again.",
                    format_percent(share)),
        {{"repeat_share", share}, {"mean_run", 1 / (1 - share)}});
    finding.stage = Stage::unknown;
    return finding;
}

Finding WordCorrelation::describe() const {
    const std::string before =
        lag == 1 ? "the word before" : fmt::format("the word {} before", lag);
    const std::string what = lag == 0 ? "A bit equals its neighbour in the word"
                             : width == 1
                                 ? (lag == 1 ? "A bit equals the one before"
                                             : fmt::format("A bit equals the one {} before", lag))
                             : bit ? fmt::format("Bit {} equals that of {}", *bit, before)
                                   : "A bit equals that of " + before;
    Finding finding = serial_correlation_remedy.finding(
        fmt::format("{} in {:.{}g}% of cases, where independent bits would in {:.{}g}%.", what,
                    100 * equal, std::abs(equal - expected) < 0.01 ? 6 : 3, 100 * expected,
                    std::abs(equal - expected) < 0.01 ? 6 : 3),
        {{"lag", lag}, {"agreement", equal}, {"expected_agreement", expected}});
    if (bit) finding.facts.push_back({"bit", std::int64_t{*bit}});
    if (correlation)
        finding.summary += fmt::format(
            " Each word has a correlation of {:.2f} with the one before.", *correlation);
    finding.facts.push_back(
        {"correlation", correlation.value_or((equal - expected) / (1 - expected))});
    return finding;
}

Finding WordCopies::describe() const {
    return {.summary = fmt::format("Stretches of the stream come again, though not in a cycle: "
                                   "about {} of the first {} words are copies, from word {} on.",
                                   format_count(copies), format_count(words), format_count(first)),
            .fix =
                "Look for a buffer that is handed out twice, a reseeding with an earlier seed, or "
                "a state that is put back.",
            .pattern = Pattern::dependence};
}

Finding WordLowCycles::describe() const {
    std::string summary =
        fmt::format("The low bits run in short cycles: bit {} repeats every {} words", bits.front(),
                    periods.front());
    if (bits.size() > 1) summary += fmt::format(", bit {} every {}", bits.back(), periods.back());
    return weak_low_bits_remedy.finding(
        summary + ". A coin or die taken with % follows a fixed pattern.",
        {bits_fact(bits), {"periods", periods}});
}

Finding WordLowBits::describe() const {
    const std::string seen =
        sign == Sign::linear
            ? fmt::format("The linearity shows in {}, not in the top.", spell_bits(bits))
            : fmt::format("Only tests of the low bits have failed so far, from {} alone.",
                          spell_bits(bits));
    Finding finding = weak_low_bits_remedy.finding(
        seen + " Small ranges taken with % or & rest on the low bits.", {bits_fact(bits)});
    if (sign == Sign::failing_tests) finding.rivals = {Fault::unexplained};
    finding.to_settle = "Run with --keep-going, and see whether tests of the high bits fail too.";
    return finding;
}

Finding WordRecurrence::describe() const {
    std::string evidence = fmt::format("Bit {} follows a linear recurrence of degree {}",
                                       bits.front(), format_count(degree));
    if (bits.size() > 1)
        evidence +=
            fmt::format(", and {} {} linear too", spell_bits({bits.begin() + 1, bits.end()}),
                        bits.size() == 2 ? "is" : "are");
    return linear_finding(
        evidence + ".", {{"degree", degree}, {"bit", std::int64_t{bits.front()}}, bits_fact(bits)});
}

Finding WordLowRank::describe() const {
    return linear_finding(fmt::format("Some bits are the XOR of others: {0} rows of {0} bits from "
                                      "the view {1} span only {2} dimensions.",
                                      side, view, rank),
                          {{"rank", rank}, {"side", side}});
}

Finding WordRelation::describe() const {
    double squares = 0;
    for (const std::int64_t times : coefficients) squares += std::pow(times, 2);
    const double planes = std::sqrt(squares);
    const std::size_t dimensions = coefficients.size() - std::ranges::count(coefficients, 0);
    std::vector<Fact> facts = facts_of(*this);
    facts.push_back({"planes_apart", 1 / planes});
    facts.push_back({"dimensions", std::uint64_t{dimensions}});
    if (table_size > 0) facts.push_back({"table_size", std::int64_t{table_size}});
    const std::string meaning =
        table_size > 0
            ? fmt::format(
                  "That is once a shuffle through a table of {} is undone. The shuffle "
                  "hides the planes from most uses, but not from an observer who wants to "
                  "predict the draws.",
                  table_size)
            : fmt::format(
                  "Congruential and multiply-with-carry generators do this. Points of {} "
                  "lie on planes about 1/{:.0f} of the range apart. {}",
                  format_counted(dimensions, "draw"), planes, harm_of_planes(planes, dimensions));
    return Remedy{Stage::generator, sound_generator_advice}.finding(
        fmt::format("Outputs lie on a lattice: {}. {}", state_relation(*this), meaning),
        std::move(facts));
}

Finding WordLaggedSum::describe() const {
    return Remedy{Stage::generator,
                  "Longer lags only move the sum, and an added counter does not hide it. Use "
                  "another kind of generator, such as pcg64, xoshiro256** or sfc64.",
                  "x[n] = x[n - 24] + x[n - 55];", "x = pcg32_next(&state);"}
        .finding(fmt::format("Each output is the sum or difference of two earlier ones, but for "
                             "any counter that is added: {}. Lagged "
                             "Fibonacci and subtract-with-borrow generators do this. Long walks, "
                             "large shuffles and other work that combines draws at those distances "
                             "go wrong.",
                             state_relation(relation)),
                 facts_of(relation));
}

Finding WordsTooEven::describe() const {
    return {.stage = Stage::generator,
            .summary = point_bits > 0
                           ? fmt::format("Values repeat too seldom among {}-bit points: {}. A "
                                         "generator that only permutes a state of that size deals "
                                         "like a deck, so simulations see too few coincidences.",
                                         point_bits, seen)
                           : fmt::format("Counts are more even than chance allows ({}), as when "
                                         "much of a period is used up.",
                                         seen),
            .fix = fmt::format("The state is too small. {}", sound_generator_advice)};
}

Finding WordsUnexplained::describe() const {
    return {.stage = Stage::generator,
            .summary = fmt::format(
                "The bits are not random, though no known fault fits. {}The strongest sign is in "
                "{} ({}): {}.",
                pattern == Pattern::scatter ? "Some values of a byte come more often than others. "
                                            : "",
                test, lower_case(looks_at.substr(0, 1)) + looks_at.substr(1), seen),
            .fix = fmt::format("Run with --keep-going --verbose to see which other tests fail. {}",
                               sound_generator_advice),
            .pattern = pattern};
}

Finding UnsoundBuild::describe() const {
    return {.summary = planted.empty()
                           ? fmt::format("The {} is off: {}.", check, seen)
                           : fmt::format("{} missed its fault ({}): {}.", check, planted, seen),
            .fix = "Do not trust this build. Report this with the compiler and processor."};
}

}  // namespace fairroll::cause
