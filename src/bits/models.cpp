#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/split_mix.h"
#include "bits/symptoms.h"
#include "cause/bits.h"
#include "stats/dirichlet.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

Fit fit_stuck_bits(const Symptoms& symptoms) {
    const std::vector<int> bits = symptoms.stuck_bits();
    if (bits.empty()) return std::nullopt;
    // Among the few words of a very short cycle, some bits agree by chance.
    constexpr std::uint64_t fewest_distinct_words = 32;
    const std::uint64_t cycle = cycle_in(symptoms.first_words).value_or(1);
    if (cycle > 1 && cycle < fewest_distinct_words) return std::nullopt;
    const auto zeros = static_cast<std::size_t>(
        std::ranges::count_if(bits, [&](int bit) { return symptoms.ones.ones[bit] == 0; }));
    // Values that creep may not have reached those bits yet.
    constexpr double creeping = 0.99;
    const bool creeps = symptoms.serial_correlation() > creeping;
    return sign_of(cause::WordStuckBits{bits, zeros, symptoms.width},
                   creeps ? Confidence::possible : Confidence::established);
}

// Whether some byte of the words is spread otherwise than its bits would make it, each by itself.
bool has_uneven_byte(const Symptoms& symptoms) {
    constexpr double log_clear = 12;
    const int size = std::min(8, symptoms.width);
    for (int low = symptoms.width - size; low >= 0; low -= std::max(1, size / 2)) {
        std::vector<std::uint64_t> counts(std::size_t{1} << size);
        for (const std::uint64_t word : symptoms.first_words)
            ++counts[word >> low & low_mask(size)];
        std::vector<double> chances(counts.size(), 1);
        for (std::size_t byte = 0; byte < chances.size(); ++byte)
            for (int bit = 0; bit < size; ++bit)
                chances[byte] *=
                    std::abs(symptoms.share_of_ones(low + bit) - (byte >> bit & 1 ? 0 : 1));
        if (stats::log_dirichlet_evalue(counts, chances) > log_clear) return true;
    }
    return false;
}

Fit fit_bias(const Symptoms& symptoms) {
    constexpr double log_clear = -20;  // once in 5e8 for one bit
    constexpr double slight_persistence = 0.05;
    const BiasClue& counts = symptoms.ones;
    const FailedTest* const failure = symptoms.failure_with<BiasClue>();
    const bool test_failed = failure != nullptr && failure->view.keeps_everything(symptoms.width);
    const auto offset_of = [&](int bit) { return std::abs(symptoms.share_of_ones(bit) - 0.5); };
    std::vector<int> bits(symptoms.width);
    std::iota(bits.begin(), bits.end(), 0);
    const int furthest = std::ranges::max(bits, {}, offset_of);
    std::erase_if(bits, [&](int bit) {
        if (counts.ones[bit] == 0 || counts.ones[bit] == counts.words) return true;
        // A bit that tends to stay as it is strays further from a half by chance.
        const double persistence = std::max(0.0, symptoms.persistence_of(bit));
        if (test_failed && bit == furthest && persistence < slight_persistence) return false;
        const double log_p =
            stats::binomial_tails(counts.ones[bit], counts.words, 0.5).log_two_sided();
        return log_p * (1 - persistence) / (1 + persistence) >= log_clear;
    });
    if (bits.empty()) return std::nullopt;
    const int worst = std::ranges::max(bits, {}, offset_of);
    const bool is_all = !has_uneven_byte(symptoms);
    return sign_of(cause::WordBias{bits, worst, symptoms.share_of_ones(worst), is_all},
                   is_all ? Confidence::established : Confidence::possible);
}

Fit fit_early_cycle(const Symptoms& symptoms) {
    const std::vector<std::uint64_t>& words = symptoms.first_words;
    if (const auto length = cycle_in(words)) return sign_of(cause::WordCycle{*length});
    // A source that dies gives a word for good which it had hardly given before.
    constexpr std::ptrdiff_t fewest_stuck = 1024;
    const auto stuck =
        std::find_if(words.rbegin(), words.rend(), [&](auto word) { return word != words.back(); });
    const bool dies = stuck - words.rbegin() >= fewest_stuck &&
                      std::count(stuck, words.rend(), words.back()) <=
                          16 + 2 * std::ldexp(words.rend() - stuck, -symptoms.width);
    return dies && symptoms.width >= 8 ? sign_of(cause::WordCycle{1}) : Fit();
}

// Words that come again make a cycle only if those after them do too, as far as any were kept.
Fit fit_long_cycle(const Symptoms& symptoms) {
    const FailedTest* const failure = symptoms.failure_with<CycleClue>();
    if (failure == nullptr || !failure->view.keeps_everything(symptoms.width)) return std::nullopt;
    const auto [length, from, goes_on] = std::get<CycleClue>(failure->clue);
    const std::vector<std::uint64_t>& words = symptoms.first_words;
    for (std::uint64_t i = from; i + length < words.size(); ++i)
        if (words[i] != words[i + length]) return std::nullopt;
    return goes_on ? sign_of(cause::WordCycle{length}) : Fit();
}

// A bit that hardly ever changes has a short recurrence too, for another reason.
bool is_lively(const Symptoms& symptoms, int bit) {
    return std::abs(symptoms.share_of_ones(bit) - 0.5) <= 0.375 &&
           symptoms.persistence_of(bit) < 0.75;
}

std::optional<std::uint64_t> cycle_of_bit(const Symptoms& symptoms, int bit) {
    constexpr std::size_t most_words = 4096;
    std::vector<std::uint64_t> values(std::min(symptoms.first_words.size(), most_words));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = symptoms.first_words[i] >> bit & 1;
    return cycle_in(values);
}

Fit fit_low_cycles(const Symptoms& symptoms) {
    cause::WordLowCycles cycles;
    for (int bit = 0; bit < symptoms.width; ++bit) {
        const std::optional<std::uint64_t> period = cycle_of_bit(symptoms, bit);
        if (!period) break;
        if (*period == 1) continue;
        cycles.bits.push_back(bit);
        cycles.periods.push_back(static_cast<std::int64_t>(*period));
    }
    return cycles.bits.empty() ? Fit() : sign_of(cycles);
}

Fit fit_linear_low_bits(const Symptoms& symptoms) {
    std::vector<int> bits;
    for (int bit = 0; bit < symptoms.width && symptoms.is_linear(bit); ++bit) bits.push_back(bit);
    if (bits.empty() || symptoms.is_linear(symptoms.width - 1) ||
        symptoms.complexities[bits.back()] < 2 || !is_lively(symptoms, bits.back()))
        return std::nullopt;
    return sign_of(cause::WordLowBits{cause::WordLowBits::Sign::linear, bits});
}

Fit fit_failing_low_views(const Symptoms& symptoms) {
    int fewest_bits = symptoms.width;
    for (const FailedTest& failure : symptoms.failures) {
        const int unit = failure.view.unit(symptoms.width);
        if (failure.view.part != ViewPart::low || 2 * unit > symptoms.width) return std::nullopt;
        fewest_bits = std::min(fewest_bits, unit);
    }
    std::vector<int> bits(fewest_bits);
    std::iota(bits.begin(), bits.end(), 0);
    return sign_of(cause::WordLowBits{cause::WordLowBits::Sign::failing_tests, bits},
                   Confidence::possible);
}

Fit fit_recurrence(const Symptoms& symptoms) {
    std::map<int, std::uint64_t> degrees;
    // A degree so low that the first words could show it must be borne out by them.
    for (const FailedTest& failure : symptoms.failures)
        if (const auto* clue = std::get_if<RecurrenceClue>(&failure.clue);
            clue != nullptr && failure.view.unit(symptoms.width) == 1 &&
            3 * clue->degree > symptoms.complexity_length())
            degrees[failure.view.lowest_bit(symptoms.width)] = clue->degree;
    for (int bit = 0; bit < symptoms.width; ++bit)
        if (symptoms.is_linear(bit)) degrees[bit] = symptoms.complexities[bit];
    std::vector<int> bits;
    for (const auto& entry : degrees)
        if (is_lively(symptoms, entry.first)) bits.push_back(entry.first);
    return bits.empty() ? Fit() : sign_of(cause::WordRecurrence{bits, degrees[bits.front()]});
}

Fit fit_low_rank(const Symptoms& symptoms) {
    const FailedTest* const failure = symptoms.failure_with<RankClue>();
    if (failure == nullptr) return std::nullopt;
    const auto [side, rank] = std::get<RankClue>(failure->clue);
    return sign_of(cause::WordLowRank{side, rank, failure->view.name()});
}

// Another test may fail before a matrix is large enough to lack rank. A weak hash leaves a few
// relations among some bits, so both ends of the word must show it. Words from a small stock do in
// any order, and so do not count.
Fit fit_later_low_rank(const Symptoms& symptoms) {
    constexpr std::uint64_t rounds = 3, clear_shortfall = 7;  // once in 2^47
    const View low{ViewPart::low, 8}, high{ViewPart::high, 8};
    const auto test = make_binary_rank({});
    for (std::uint64_t round = 0; round < rounds; ++round) {
        const auto low_rank_in = [&](const auto& words,
                                     const View& view) -> std::optional<RankClue> {
            const Clue clue = clue_in(words, symptoms.width, *test, view, round);
            const auto* found = std::get_if<RankClue>(&clue);
            if (found == nullptr || found->side - found->rank < clear_shortfall)
                return std::nullopt;
            return *found;
        };
        const std::optional<RankClue> found = low_rank_in(symptoms.first_words, low);
        if (!found || !low_rank_in(symptoms.first_words, high)) continue;
        std::vector<std::uint64_t> mixed = symptoms.first_words;
        SplitMix random(1);
        for (std::size_t i = mixed.size(); i > 1; --i)
            std::swap(mixed[i - 1], mixed[random.below(i)]);
        if (low_rank_in(mixed, low)) return std::nullopt;
        return sign_of(cause::WordLowRank{found->side, found->rank, low.name()});
    }
    return std::nullopt;
}

cause::WordsUnexplained what_was_seen(const Symptoms& symptoms) {
    const FailedTest& failure = symptoms.failures.front();
    const bool links_words = std::holds_alternative<CorrelationClue>(failure.clue) ||
                             std::holds_alternative<RelationClue>(failure.clue) ||
                             std::holds_alternative<CycleClue>(failure.clue);
    return {failure.result.name, std::string(failure.kind->description), failure.result.detail,
            has_uneven_byte(symptoms) ? Pattern::scatter
            : links_words             ? Pattern::dependence
                                      : Pattern::other};
}

Fit fit_too_even(const Symptoms& symptoms) {
    for (const FailedTest& failure : symptoms.failures) {
        if (const auto* count = std::get_if<CountClue>(&failure.clue);
            count != nullptr && count->what == Counted::repeats &&
            static_cast<double>(count->observed) < count->expected)
            return sign_of(cause::WordsTooEven{count->point_bits, failure.result.detail});
        const auto* cells = std::get_if<CellsClue>(&failure.clue);
        if ((cells != nullptr && cells->too_even) ||
            std::holds_alternative<EvennessClue>(failure.clue))
            return sign_of(cause::WordsTooEven{0, failure.result.detail});
    }
    return std::nullopt;
}

}  // namespace

std::vector<Finding> diagnose(const Symptoms& symptoms) {
    using enum Fault;
    using cause::hides_all, cause::hides_faults;
    std::vector<cause::Candidate> candidates;
    const auto propose = [&](Fit fit, cause::Hides hides = {}) {
        if (!fit) return;
        fit->hides = std::move(hides);
        candidates.push_back(std::move(*fit));
    };
    // The plainer fault comes first.
    propose(fit_stuck_bits(symptoms));
    propose(fit_early_cycle(symptoms), hides_all);
    propose(fit_cold_start(symptoms), hides_all);
    propose(fit_long_cycle(symptoms), hides_all);
    propose(fit_dropouts(symptoms), hides_all);
    propose(fit_held_words(symptoms), hides_all);
    propose(fit_low_cycles(symptoms), hides_faults({linear, serial_correlation}));
    propose(fit_recurrence(symptoms), hides_faults({serial_correlation}));
    propose(fit_linear_low_bits(symptoms));
    propose(fit_relation(symptoms), hides_faults({serial_correlation}));
    propose(fit_serial_correlation(symptoms));
    propose(fit_bias(symptoms));
    propose(fit_too_even(symptoms));
    // Each of the rest is a sign that any of those above would bring about.
    if (candidates.empty()) propose(fit_copies(symptoms));
    if (candidates.empty()) propose(fit_low_rank(symptoms));
    if (candidates.empty()) propose(fit_later_relation(symptoms));
    if (candidates.empty()) propose(fit_later_low_rank(symptoms));
    if (candidates.empty()) propose(fit_failing_low_views(symptoms));
    if (candidates.empty()) propose(sign_of(what_was_seen(symptoms)));
    return cause::select(std::move(candidates)).findings;
}

}  // namespace fairroll::bits
