#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "bits/bit_span.h"
#include "result/figure.h"
#include "stats/evidence.h"

// What a bit test saw, in a form from which a cause can be named. Bits count within the view.
namespace fairroll::bits {

struct BiasClue {
    std::uint64_t words = 0;
    std::vector<std::uint64_t> ones;  // for each bit
};

struct Agreement {
    std::uint64_t trials = 0;
    std::uint64_t equal = 0;
};

struct CorrelationClue {
    HeatMap worst_lag;
    std::optional<double> worst_z;              // of all pairs; none where only those below count
    std::vector<Agreement> neighbours;          // of each bit with the next higher one of its word
    std::vector<std::vector<Agreement>> later;  // of each bit with itself, 1, 2, ... words on
};

struct CycleClue {
    std::uint64_t length = 0;  // in words
    std::uint64_t from = 0;    // the place of the words that came again
    bool goes_on = true;       // as far as the test could follow it
};

struct RecurrenceClue {
    std::uint64_t degree = 0;
};

struct RankClue {
    std::uint64_t side = 0;
    std::uint64_t rank = 0;
};

// The sum over k of coefficients[k] * x[n - k] stays near a constant, modulo the range of x.
struct RelationClue {
    std::vector<std::int64_t> coefficients;
    int symbol_bits = 0;  // of one x: a word of the view, or a byte
    double held = 0;      // in this share of the fresh trials
    int table_size = 0;   // of a shuffle that had to be undone first
};

enum class Counted { repeats, equal_spacings, equal_pairs };

struct CountClue {
    Counted what = Counted::repeats;
    std::uint64_t observed = 0;
    double expected = 0;
    int point_bits = 0;
};

struct WordClue {
    std::uint64_t word = 0;
    double share = 0;  // beyond its due
};

struct EvennessClue {};

struct CellsClue {
    BarChart chart;
    bool too_even = false;
};

using Clue = std::variant<std::monostate, BiasClue, CorrelationClue, CycleClue, RecurrenceClue,
                          RankClue, RelationClue, CountClue, WordClue, EvennessClue, CellsClue>;

// All that a bit test knows. Keeping it in one plain shape makes saving and merging generic.
struct Tally {
    std::vector<std::uint64_t> sums;    // added up across shards; empty before the first round
    std::vector<std::int64_t> peak;     // the most extreme round; shards keep the greatest
    std::vector<std::uint64_t> memory;  // carried from round to round within one stream

    void offer_peak(std::vector<std::int64_t> candidate) {
        if (candidate > peak) peak = std::move(candidate);
    }
};

enum class Delivery {
    whole,   // gathered, and handed over once complete
    pieces,  // handed over block by block, with no copy
};

// One stretch of consecutive words. The cost is a fixed model, never a measurement, so the
// schedule that it drives is the same on every machine.
struct Round {
    std::uint64_t bits = 0;
    double nanoseconds = 0;
    Delivery delivery = Delivery::whole;
};

// A length that doubles every other round, so that short inputs are tested too.
constexpr std::uint64_t growing(std::uint64_t round, std::uint64_t first, std::uint64_t last) {
    return std::min(last, first << std::min<std::uint64_t>(round / 2, 24));
}

// Some tests climb a ladder of sizes and catch nearly all they can on its first `rungs`. Later
// rounds are charged ever more, so a high effort buys an early climb and not a lasting cost.
constexpr double surcharge(std::uint64_t round, std::uint64_t rungs) {
    return round < rungs ? 1 : 16.0 * static_cast<double>(round - rungs + 1);
}

inline stats::Evidence evalue_evidence(double log_e, std::string detail,
                                       Quality quality = Quality::bound) {
    return {.statistic = log_e,
            .log_p = -log_e,
            .quality = quality,
            .validity = stats::Validity::whole_run,
            .detail = std::move(detail)};
}

struct TestShape {
    int unit = 0;  // bits that the view takes from a word
    int bits = 0;  // bits in one point or symbol, where the test has them
};

// The statistics of a test. Which words it gets is the business of ScheduledTest.
class BitTest {
public:
    virtual ~BitTest() = default;

    virtual std::size_t sum_count() const = 0;
    virtual Round round(std::uint64_t index) const = 0;
    virtual void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) = 0;

    // Roughly the most memory that it needs.
    virtual std::uint64_t bytes_held() const {
        constexpr std::uint64_t late_round = 63;  // by which rounds have stopped growing
        return sizeof(std::uint64_t) * sum_count() + round(late_round).bits / 8;
    }

    // Both are called only after add(). The caller names the evidence.
    virtual std::optional<stats::Evidence> evidence(const Tally& tally) const = 0;
    virtual Clue clue(const Tally& /*tally*/) const { return {}; }
};

}  // namespace fairroll::bits
