#include <algorithm>
#include <cmath>

#include "base/split_mix.h"
#include "bits/symptoms.h"
#include "cause/bits.h"

// Whether a fitted relation earns the name of a lattice or a lagged sum.
namespace fairroll::bits {
namespace {

// A relation among bytes that are whole words apart is one among words.
RelationClue in_words(const RelationClue& clue, int unit) {
    const std::size_t step = unit / clue.symbol_bits;
    RelationClue thinned{{}, unit, clue.held, clue.table_size};
    for (std::size_t lag = 0; lag < clue.coefficients.size(); ++lag) {
        if (lag % step == 0)
            thinned.coefficients.push_back(clue.coefficients[lag]);
        else if (clue.coefficients[lag] != 0)
            return clue;
    }
    return thinned;
}

// Whether a relation holds at most of some places among the first words. `change_at` gives the
// difference of two symbols for a trial and a lag, scaled to 64 bits.
template <class Change>
bool holds_mostly(const RelationClue& clue, Change change_at) {
    constexpr int trials = 200;
    std::vector<std::size_t> lags;
    for (std::size_t lag = 0; lag < clue.coefficients.size(); ++lag)
        if (clue.coefficients[lag] != 0) lags.push_back(lag);
    int hits = 0;
    for (int trial = 0; trial < trials; ++trial) {
        std::uint64_t sum = std::uint64_t{1} << 61;
        for (const std::size_t lag : lags)
            sum += static_cast<std::uint64_t>(clue.coefficients[lag]) * change_at(trial, lag)
                   << (64 - clue.symbol_bits);
        hits += sum >> 62 == 0 ? 1 : 0;
    }
    return 2 * hits > trials;  // a quarter do by chance
}

// Words that keep to a small part of their range obey a relation in any order, and foretell
// nothing. A word has `step` symbols.
bool holds_in_any_order(const RelationClue& clue, const BitSpan& symbols, std::uint64_t step) {
    SplitMix random(1);
    const auto any_symbol = [&](std::size_t lag) {
        return symbols.word(random.below(symbols.words / step) * step + step - 1 - lag % step);
    };
    return holds_mostly(clue, [&](int /*trial*/, std::size_t lag) {
        const std::uint64_t one = any_symbol(lag);
        return one - any_symbol(lag);
    });
}

// A fit can make the state of a slow recurrence small, which then stays so for some tens of words.
bool holds_for_a_while_only(const RelationClue& clue, const BitSpan& words) {
    const std::size_t span = clue.coefficients.size();
    if (clue.table_size != 0 || words.words < 2 * span + 1024) return false;
    return !holds_mostly(clue, [&](int trial, std::size_t lag) {
        const std::uint64_t newest = span + SplitMix(trial).below(words.words - span);
        return words.word(newest - lag) - words.word(newest - lag - 1);
    });
}

bool is_lagged_sum(const RelationClue& clue) {
    const auto count = [&](std::int64_t times) {
        return std::ranges::count(clue.coefficients, times);
    };
    return count(1) + count(-1) == 3 && count(0) + 3 == std::ssize(clue.coefficients) &&
           clue.table_size == 0;
}

Fit relation_of(const RelationClue& found, const View& view, const Symptoms& symptoms) {
    constexpr double mostly = 0.75, nearly_always = 0.9, smooth = 0.8;
    const int unit = view.unit(symptoms.width);
    const RelationClue clue = in_words(found, unit);
    if (clue.held < mostly) return std::nullopt;
    const BitBuffer seen = bits_in_view(symptoms.first_words, symptoms.width, view);
    const BitSpan symbols = seen.span(clue.symbol_bits, 0);
    if (holds_in_any_order(clue, symbols, unit / clue.symbol_bits)) return std::nullopt;
    // A slow signal obeys a relation too, which says only that it is smooth.
    const bool small_steps = clue.coefficients.size() == 1 && std::abs(clue.coefficients[0]) == 1;
    if (small_steps || symptoms.serial_correlation() > smooth) return std::nullopt;
    const cause::WordRelation relation{
        clue.coefficients, clue.symbol_bits, clue.symbol_bits == unit,
        view.keeps_everything(symptoms.width) ? "" : view.name(), clue.table_size};
    const bool lasts = is_lagged_sum(clue) || !holds_for_a_while_only(clue, symbols);
    const Confidence confidence =
        clue.held >= nearly_always && lasts ? Confidence::established : Confidence::possible;
    return is_lagged_sum(clue) ? sign_of(cause::WordLaggedSum{relation}, confidence)
                               : sign_of(relation, confidence);
}

}  // namespace

// A lagged sum makes lattices too, and the sum says more.
Fit fit_relation(const Symptoms& symptoms) {
    if (const auto test = make_distant_sum({symptoms.width})) {
        const Clue clue = clue_in(symptoms.first_words, symptoms.width, *test);
        if (const auto* relation = std::get_if<RelationClue>(&clue))
            if (Fit fit = relation_of(*relation, {}, symptoms)) return fit;
    }
    for (const FailedTest& failure : symptoms.failures)
        if (const auto* clue = std::get_if<RelationClue>(&failure.clue))
            if (Fit fit = relation_of(*clue, failure.view, symptoms)) return fit;
    return std::nullopt;
}

// Another test may fail before the search for a relation has had its turn, so it is made here.
Fit fit_later_relation(const Symptoms& symptoms) {
    // The larger rungs take ten times a quick catch. A relation that holds once in each block is
    // worth that, as it may hold of every word.
    const bool holds_in_blocks = std::ranges::any_of(symptoms.failures, [](const FailedTest& each) {
        return each.kind->make == make_blocked_lattice;
    });
    for (const View& view : {View{}, View{ViewPart::low, 16}}) {
        for (const auto make : {make_lagged_sum, make_lattice}) {
            const bool is_main = view.part == ViewPart::all && make == make_lattice;
            if (is_main && symptoms.sought_relations) continue;
            const auto test = make({view.unit(symptoms.width)});
            for (std::uint64_t round = 0; test && round < lattice_sizes; ++round) {
                if (test->round(round).nanoseconds > 1e6 && !(is_main && holds_in_blocks)) break;
                const Clue clue = clue_in(symptoms.first_words, symptoms.width, *test, view, round);
                if (const auto* relation = std::get_if<RelationClue>(&clue))
                    if (Fit fit = relation_of(*relation, view, symptoms)) return fit;
            }
        }
    }
    return std::nullopt;
}

}  // namespace fairroll::bits
