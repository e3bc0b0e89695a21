#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "bits/catalogue.h"
#include "bits/families/relation_test.h"
#include "stats/lattice_reduction.h"

namespace fairroll::bits {
namespace {

struct LatticeRung {
    std::size_t terms;
    std::size_t equations;
    int precision;  // top bits of a word that the fit relies on
    double nanoseconds;
};

// A rung reaches moduli of about terms * precision * equations / (terms + equations) bits. Low
// precision is for words of which only the top follows the recurrence.
constexpr auto lattice_rungs = std::to_array<LatticeRung>({{4, 6, 28, 5e4},
                                                           {6, 8, 14, 6e4},
                                                           {8, 12, 28, 6e5},
                                                           {12, 16, 14, 1e6},
                                                           {12, 20, 28, 4e6},
                                                           {20, 28, 14, 1e7},
                                                           {20, 28, 28, 2e7}});
static_assert(lattice_rungs.size() == lattice_sizes);

// Reduces the lattice of small combinations of term(equation, j) that are near zero in every
// equation. A row holds those sums and then the coefficients.
template <class Term>
stats::LatticeBasis short_combinations(const LatticeRung& rung, int unit, Term term) {
    const int precision = std::min(rung.precision, unit);
    const std::size_t size = rung.equations + rung.terms;
    stats::LatticeBasis basis(size, std::vector<double>(size));
    for (std::size_t i = 0; i < rung.equations; ++i) {
        basis[i][i] = 1 << precision;
        for (std::size_t j = 0; j < rung.terms; ++j)
            basis[rung.equations + j][i] = static_cast<double>(term(i, j) >> (64 - precision));
    }
    for (std::size_t row = rung.equations; row < size; ++row) basis[row][row] = 1;
    stats::reduce_lattice(basis);
    return basis;
}

// Coefficients from the newest word that has one, back to the start of an equation. The equations
// start `stride` words apart.
std::vector<std::int64_t> fit_at_stride(const std::vector<std::uint64_t>& steps,
                                        const LatticeRung& rung, int unit, std::size_t stride) {
    const stats::LatticeBasis basis = short_combinations(
        rung, unit,
        [&](std::size_t i, std::size_t j) { return steps[i * stride + rung.terms - 1 - j]; });
    std::vector<std::int64_t> relation;
    for (const double times : std::span(basis[0]).subspan(rung.equations))
        if (times != 0 || !relation.empty()) relation.push_back(static_cast<std::int64_t>(times));
    return relation;
}

// The same for a relation of every word, with no zero at either end.
std::vector<std::int64_t> fit_lattice(const std::vector<std::uint64_t>& steps,
                                      const LatticeRung& rung, int unit) {
    std::vector<std::int64_t> relation = fit_at_stride(steps, rung, unit, 1);
    while (!relation.empty() && relation.back() == 0) relation.pop_back();
    return relation;
}

// A hit is a sum within 1/8 of zero; it takes at least 16 equally likely values.
constexpr double chance_of_lattice_hit = 5.0 / 16;

int count_lattice_hits(const std::vector<std::uint64_t>& steps,
                       const std::vector<std::int64_t>& relation, int unit,
                       std::size_t stride = 1) {
    if (relation.empty() || std::countr_zero(std::uint64_t(relation[0])) > unit - 4) return 0;
    constexpr std::uint64_t eighth = std::uint64_t{1} << 61;
    int hits = 0;
    for (int trial = 0; trial < RelationTest::trials; ++trial) {
        const std::size_t newest = steps.size() - 1 - trial * stride;
        std::uint64_t sum = eighth;
        for (std::size_t back = 0; back < relation.size(); ++back)
            sum += static_cast<std::uint64_t>(relation[back]) * steps[newest - back];
        if (sum <= 2 * eighth) ++hits;
    }
    return hits;
}

// Tuples from any congruential generator lie on a few parallel planes: some small whole-number
// combination of consecutive words is always near a constant. This finds one by lattice reduction
// with no knowledge of multiplier, modulus or increment, which differences of words cancel.
class LatticeFit : public RelationTest {
public:
    explicit LatticeFit(int unit) : RelationTest(unit, chance_of_lattice_hit), unit_(unit) {}

    Round round(std::uint64_t index) const override {
        const LatticeRung& rung = rung_of(index);
        return {(rung.terms + rung.equations + trials) * unit_,
                rung.nanoseconds * surcharge(index, lattice_rungs.size())};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const std::vector<std::uint64_t> steps = steps_of(span);
        const std::vector<std::int64_t> relation = fit_lattice(steps, rung_of(round_index), unit_);
        record(count_lattice_hits(steps, relation, unit_), relation, tally);
    }

private:
    static const LatticeRung& rung_of(std::uint64_t index) {
        return lattice_rungs[index % lattice_rungs.size()];
    }

    int unit_;
};

// A generator that throws words away between blocks, as RANLUX does, obeys another relation at each
// place in a block. So the equations of this fit lie a multiple of the block's length apart.
class BlockedLattice : public RelationTest {
public:
    explicit BlockedLattice(int unit) : RelationTest(unit, chance_of_lattice_hit), unit_(unit) {}

    Round round(std::uint64_t index) const override {
        return {(rung.equations + trials) * stride_of(index) * unit_,
                rung.nanoseconds * surcharge(index, strides.size())};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const std::size_t stride = stride_of(round_index);
        std::vector<std::uint64_t> steps = steps_of(span);
        const std::vector<std::int64_t> relation = fit_at_stride(steps, rung, unit_, stride);
        steps.resize((rung.equations + trials - 1) * stride + relation.size());
        record(count_lattice_hits(steps, relation, unit_, stride), relation, tally);
    }

    // The relation does not hold of every word, as a lattice's does.
    Clue clue(const Tally& /*tally*/) const override { return {}; }

private:
    static constexpr LatticeRung rung{20, 10, 20, 2e6};
    // Every length up to 24 divides one of these.
    static constexpr auto strides = std::to_array<std::size_t>({13 * 17, 19 * 23, 6 * 7 * 11, 720});

    static std::size_t stride_of(std::uint64_t index) { return strides[index % strides.size()]; }

    int unit_;
};

// At the top of a word, a shift or rotation to the left is a multiplication by a power of two. A
// generator that only shifts and adds thus obeys a relation whose coefficients are huge, but small
// once each word also enters the fit moved up by 13, 26, ... bits.
class ShiftedSum : public RelationTest {
public:
    explicit ShiftedSum(int unit)
        : RelationTest(unit, chance_of_lattice_hit), unit_(unit), copies_((unit + 6) / shift) {}

    Round round(std::uint64_t index) const override {
        return {(words_of(index) + equations + trials) * unit_, 4e6 * surcharge(index, 2)};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const std::vector<std::uint64_t> steps = steps_of(span);
        const std::size_t words = words_of(round_index), terms = words * copies_;
        const auto term = [&](std::size_t i, std::size_t j) {
            return steps[i + words - 1 - j / copies_] << shift * (j % copies_);
        };
        for (const auto& row : short_combinations({terms, equations, 28}, unit_, term)) {
            std::vector<std::uint64_t> times(words);
            for (std::size_t j = 0; j < terms; ++j)
                times[j / copies_] += static_cast<std::uint64_t>(std::llround(row[equations + j]))
                                      << shift * (j % copies_);
            // The copies of one word also cancel each other, which says nothing.
            const auto newest = std::ranges::find_if(
                times, [&](std::uint64_t each) { return each << (64 - unit_) != 0; });
            if (newest == times.end()) continue;
            const std::vector<std::int64_t> relation(newest, times.end());
            return record(count_lattice_hits(steps, relation, unit_), relation, tally);
        }
        record(0, {}, tally);
    }

    // Its planes are far too fine to speak of.
    Clue clue(const Tally& /*tally*/) const override { return {}; }

private:
    static constexpr std::size_t shift = 13, equations = 20;

    static std::size_t words_of(std::uint64_t index) { return 3 + index % 2; }

    int unit_;
    std::size_t copies_;
};

// A Bays-Durham shuffle lets each word pick the slot of a table that gives the next one, and
// refills that slot from the generator. So what went in at one step comes out when the slot is
// next picked. This puts the words back in that order and fits a lattice, for each size of table
// and for slots picked by the low and by the high bits. Those bits are left out of the fit, so the
// rest are independent of the order. peak ends with the size of the table.
class ShuffledLattice : public RelationTest {
public:
    explicit ShuffledLattice(int unit) : RelationTest(unit, chance_of_lattice_hit), unit_(unit) {}

    Round round(std::uint64_t index) const override {
        return {(wanted + (std::uint64_t{12} << slot_bits_of(index))) * unit_,
                rung.nanoseconds * surcharge(index, 2 * sizes)};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const int slot_bits = slot_bits_of(round_index), rest = unit_ - slot_bits;
        const bool by_top = round_index % 2 == 1;
        std::vector<std::optional<std::uint64_t>> next_from(std::size_t{1} << slot_bits);
        std::vector<std::uint64_t> steps(wanted);
        for (std::size_t i = span.words - 1; i-- > 0;) {
            const std::uint64_t word = span.word(i), given = span.word(i + 1);
            auto& refill = next_from[by_top ? word >> rest : word & low_mask(slot_bits)];
            if (i < wanted && !refill) return record(0, {0}, tally);
            if (i < wanted) steps[i] = *refill;
            refill = (by_top ? given : given >> slot_bits) << (64 - rest);
        }
        for (std::size_t i = 0; i + 1 < wanted; ++i) steps[i] = steps[i + 1] - steps[i];
        steps.pop_back();
        std::vector<std::int64_t> relation = fit_lattice(steps, rung, rest);
        const int hits = count_lattice_hits(steps, relation, rest);
        relation.push_back(std::int64_t{1} << slot_bits);
        record(hits, relation, tally);
    }

    Clue clue(const Tally& tally) const override {
        auto clue = std::get<RelationClue>(RelationTest::clue(tally));
        if (clue.coefficients.empty()) return {};
        clue.table_size = static_cast<int>(clue.coefficients.back());
        clue.coefficients.pop_back();
        return clue;
    }

private:
    static constexpr LatticeRung rung{7, 10, 24, 2e5};
    static constexpr std::size_t wanted = rung.terms + rung.equations + trials;
    static constexpr std::uint64_t sizes = 7;  // tables of 4 to 256

    static int slot_bits_of(std::uint64_t index) { return 2 + static_cast<int>(index / 2 % sizes); }

    int unit_;
};

constexpr int carry_slack = 2;
constexpr std::size_t fitted_words = 10;

struct LagPair {
    std::size_t near, far;  // in bytes
    int near_sign, far_sign;
};

// In a lagged Fibonacci or subtract-with-borrow generator, the top byte of a word is the sum or
// difference of two earlier bytes, give or take a carry. This searches all pairs of lags.
class LaggedSum : public RelationTest {
public:
    explicit LaggedSum(int unit)
        : RelationTest(8, (2 * carry_slack + 1) / 256.0), word_bytes_(unit / 8) {}

    Round round(std::uint64_t index) const override {
        const std::size_t reach = reach_of(index);
        const auto lags = static_cast<double>(reach);
        return {8 * (reach + (fitted_words + trials) * word_bytes_),
                lags * (60 + lags / 5) * surcharge(index, 8)};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        // Top bytes of the last words of the round, from the first that the fit uses.
        const std::size_t first = (span.words - trials - fitted_words + 1) * word_bytes_ - 1;
        const auto* const top = reinterpret_cast<const std::uint8_t*>(span.data) + first;
        const std::optional<LagPair> lags = fit(top, reach_of(round_index));
        if (!lags) return record(0, {}, tally);
        int hits = 0;
        for (std::size_t word = fitted_words; word < fitted_words + trials; ++word)
            hits += holds(top + word * word_bytes_, *lags) ? 1 : 0;
        std::vector<std::int64_t> relation(lags->far + 1);
        relation[0] = 1;
        relation[lags->near] = lags->near_sign;
        relation[lags->far] = lags->far_sign;
        record(hits, relation, tally);
    }

private:
    static std::size_t reach_of(std::uint64_t index) { return std::size_t{128} << index % 8; }

    static bool holds(const std::uint8_t* top, const LagPair& lags) {
        const int sum =
            *top + lags.near_sign * *(top - lags.near) + lags.far_sign * *(top - lags.far);
        return static_cast<std::uint8_t>(sum + carry_slack) <= 2 * carry_slack;
    }

    bool fits(const std::uint8_t* top, const LagPair& lags) const {
        for (std::size_t word = 1; word < fitted_words; ++word)
            if (!holds(top + word * word_bytes_, lags)) return false;
        return true;
    }

    // The first word leaves only a few values for the nearer byte, so lags are looked up by value.
    std::optional<LagPair> fit(const std::uint8_t* top, std::size_t reach) const {
        constexpr std::array<std::array<int, 2>, 4> signs = {{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
        constexpr std::size_t most_lags_a_value = 256;  // bounds the work on a stuck stream
        std::array<std::vector<std::size_t>, 256> lags_of;
        for (std::size_t far = 1; far <= reach; ++far) {
            for (const auto [near_sign, far_sign] : signs) {
                for (int carry = -carry_slack; carry <= carry_slack; ++carry) {
                    const int wanted = near_sign * (carry - *top - far_sign * *(top - far));
                    for (const std::size_t near : lags_of[wanted & 255])
                        if (const LagPair lags{near, far, near_sign, far_sign}; fits(top, lags))
                            return lags;
                }
            }
            std::vector<std::size_t>& alike = lags_of[*(top - far)];
            if (alike.size() < most_lags_a_value) alike.push_back(far);
        }
        return std::nullopt;
    }

    std::size_t word_bytes_;
};

}  // namespace

std::unique_ptr<BitTest> make_lattice(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<LatticeFit>(shape.unit);
}

std::unique_ptr<BitTest> make_blocked_lattice(TestShape shape) {
    if (shape.unit < 16) return nullptr;
    return std::make_unique<BlockedLattice>(shape.unit);
}

std::unique_ptr<BitTest> make_shifted_sum(TestShape shape) {
    if (shape.unit < 32) return nullptr;
    return std::make_unique<ShiftedSum>(shape.unit);
}

std::unique_ptr<BitTest> make_shuffled_lattice(TestShape shape) {
    if (shape.unit < 16) return nullptr;
    return std::make_unique<ShuffledLattice>(shape.unit);
}

std::unique_ptr<BitTest> make_lagged_sum(TestShape shape) {
    if (shape.unit % 8 != 0) return nullptr;
    return std::make_unique<LaggedSum>(shape.unit);
}

}  // namespace fairroll::bits
