#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <string_view>

#include "bits/catalogue.h"
#include "bits/families/count_transforms.h"
#include "bits/kernels/kernels.h"
#include "stats/tails.h"

// Searches for a few bits whose XOR is not a fair coin. Each round stands alone: sums holds the
// rounds, and peak starts with the evidence of the best, in thousandths of a nat.
namespace fairroll::bits {
namespace {

// Hoeffding's bound on the greatest of `tries` sums of `coins` signs.
std::int64_t millinats_of_lead(double lead, double coins, double tries) {
    return std::llround(1000 * (lead * lead / coins / 2 - std::log(2 * tries)));
}

double log_p_of_best_round(const Tally& tally, double searches_a_round) {
    return stats::log_best_of(-static_cast<double>(tally.peak.at(0)) / 1000,
                              searches_a_round * static_cast<double>(tally.sums[0]));
}

// Counts a wide field of each 32 bits, and reads every XOR of its bits from the counts. A state of
// 32 bits or so that fills a word in several steps has a biased one, or else spreads the field too
// evenly. The field moves round the word from round to round. peak goes on with the bits of the
// XOR, or 0 for counts that are too even; memory holds the round, its values and a byte a cell.
class WordParities : public BitTest {
public:
    explicit WordParities(int bits) : bits_(bits), cells_(std::size_t{1} << bits) {}

    std::size_t sum_count() const override { return 1; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t values = values_of(index);
        return {32 * values, 1.5 * static_cast<double>(values) + 8.0 * static_cast<double>(cells_),
                Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        std::vector<std::uint64_t>& memory = tally.memory;
        if (memory.size() != 2 + cells_ / 8 || memory[0] != round_index) {
            memory.assign(2 + cells_ / 8, 0);
            memory[0] = round_index;
        }
        auto* const counts = reinterpret_cast<std::uint8_t*>(&memory[2]);
        const int turn = std::array{32 - bits_, 24, 0, 16}[round_index % 4];
        const std::uint64_t values = values_of(round_index);
        const std::size_t count =
            std::min<std::size_t>(span.count<std::uint32_t>(), values - memory[1]);
        const BitSpan local = span;  // lets the compiler see that the counts do not change it
        const std::size_t field = cells_ - 1;
        for (std::size_t i = 0; i < count; ++i)
            ++counts[std::rotr(local.at<std::uint32_t>(i), turn) & field];
        memory[1] += count;
        if (memory[1] < values) return;
        judge(counts, static_cast<double>(values), turn, tally);
        memory = std::vector<std::uint64_t>();
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        if (tally.peak.empty()) return std::nullopt;
        const std::int64_t mask = tally.peak.at(1);
        return stats::Evidence{
            .statistic = static_cast<double>(tally.peak[0]) / 1000,
            .log_p = log_p_of_best_round(tally, 2),
            .quality = Quality::approximate,
            .detail = mask == 0 ? fmt::format("fields of {} bits repeat too seldom", bits_)
                                : fmt::format("the XOR of the bits {:#010x} leans one way", mask)};
    }

    Clue clue(const Tally& tally) const override {
        if (tally.peak.size() < 2 || tally.peak[1] != 0) return {};
        return EvennessClue{};
    }

private:
    std::uint64_t values_of(std::uint64_t index) const { return cells_ * (index < 4 ? 2 : 16); }

    void judge(const std::uint8_t* counts, double values, int turn, Tally& tally) const {
        ++tally.sums[0];
        const auto cells = static_cast<double>(cells_);
        std::vector<std::int32_t> sums(counts, counts + cells_);
        std::uint64_t squares = 0;
        for (const std::int32_t count : sums) squares += static_cast<std::uint64_t>(count * count);
        // A count that has run over its byte would pass for a small one.
        const bool is_whole = std::reduce(sums.begin(), sums.end(), 0.0) == values;
        const double chi_square = static_cast<double>(squares) * cells / values - values;
        const double z = std::min(0.0, chi_square - (cells - 1)) / std::sqrt(2 * cells);
        if (is_whole) tally.offer_peak({std::llround(1000 * z * z / 2), 0});

        const auto [mask, lead] = furthest_parity(std::span(sums));
        tally.offer_peak({millinats_of_lead(lead, values, cells),
                          std::rotl(static_cast<std::uint32_t>(mask), turn)});
    }

    int bits_;
    std::size_t cells_;
};

struct LagRung {
    std::size_t reach;
    std::size_t limbs;
};

constexpr auto triple_rungs = std::to_array<LagRung>({{64, 256}, {384, 256}, {64, 8192}});
constexpr auto quadruple_rungs = std::to_array<LagRung>({{24, 1024}, {80, 1024}, {24, 16'384}});

// Each reads a word as two fair coins, the second a part of a turn behind the first.
struct TopBits {
    static constexpr std::string_view name = "top";

    static std::uint64_t coin(std::uint64_t word, int unit) { return word >> (unit - 1); }
    static std::uint64_t turned(std::uint64_t word, int unit) {
        return (word ^ word << 1) >> (unit - 1) & 1;
    }
};

// A rotation keeps these or swaps their sides. Two remainders by 3 decide each coin, and the lowest
// bit splits the third, in such a way that the coin is fair at every width.
struct RemaindersByThree {
    static constexpr std::string_view name = "remainder by 3";

    static std::uint64_t coin(std::uint64_t word, int /*unit*/) { return 0b100101 >> word % 6 & 1; }
    static std::uint64_t turned(std::uint64_t word, int /*unit*/) {
        return 0b101001 >> word % 6 & 1;
    }
};

// Where a lagged sum is blurred by a second generator or by rotations, or holds for some words
// only, the coins of its words still have a biased XOR. This tries every choice of two or three
// lags. The newest word gives either of its two coins, so no offset hides the sum. peak goes on
// with the lags.
template <class Reading, std::size_t Lags>
class LaggedParities : public BitTest {
public:
    explicit LaggedParities(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return 1; }

    Round round(std::uint64_t index) const override {
        const auto [reach, limbs] = rungs[index % rungs.size()];
        const auto nanoseconds = limbs * (tries(reach) / 12 + 128);
        return {(64 * limbs + reach) * unit_, nanoseconds * surcharge(index, rungs.size())};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        const LagRung rung = rungs[round_index % rungs.size()];
        const std::vector<std::uint64_t> rows = rows_of(span, rung);
        const auto row = [&](std::size_t lag) { return &rows[lag * rung.limbs]; };
        Best best;
        for (const std::size_t newest : {std::size_t{0}, rung.reach + 1}) {
            if constexpr (Lags == 2) {
                try_two_more(row(newest), 0, row(0), rung, best);
            } else {
                std::vector<std::uint64_t> both(rung.limbs);
                for (std::size_t first = 1; first < rung.reach; ++first) {
                    std::transform(row(first), row(first + 1), row(newest), both.begin(),
                                   std::bit_xor<>());
                    try_two_more(both.data(), first, row(0), rung, best);
                }
            }
        }
        std::vector<std::int64_t> peak(best.lags.end() - Lags, best.lags.end());
        peak.insert(peak.begin(), millinats_of_lead(static_cast<double>(best.lead),
                                                    64.0 * static_cast<double>(rung.limbs),
                                                    static_cast<double>(tries(rung.reach))));
        ++tally.sums[0];
        tally.offer_peak(std::move(peak));
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::string first = Lags == 3 ? fmt::format("{}, ", tally.peak.at(1)) : "";
        return stats::Evidence{
            .statistic = static_cast<double>(tally.peak.at(0)) / 1000,
            .log_p = log_p_of_best_round(tally, 1),
            .quality = Quality::bound,
            .detail =
                fmt::format("the {} of a word depends on those {}{} and {} words before",
                            Reading::name, first, tally.peak.at(Lags - 1), tally.peak.at(Lags))};
    }

private:
    static constexpr const auto& rungs = Lags == 2 ? triple_rungs : quadruple_rungs;

    struct Best {
        std::int64_t lead = 0;
        std::array<std::size_t, 3> lags{};
    };

    // At least the choices of lags, for both coins of the newest word.
    static std::size_t tries(std::size_t reach) {
        return Lags == 2 ? reach * reach : reach * reach * reach / 3;
    }

    // Row `lag` holds the coins from that far back, and the last row the turned ones.
    std::vector<std::uint64_t> rows_of(const BitSpan& span, LagRung rung) const {
        const auto [reach, limbs] = rung;
        BitBuffer plain, turned;
        plain.append(span.words, 1, [&](auto i) { return Reading::coin(span.word(i), unit_); });
        turned.append(span.words, 1, [&](auto i) { return Reading::turned(span.word(i), unit_); });
        std::vector<std::uint64_t> rows((reach + 2) * limbs);
        for (std::size_t row = 0; row <= reach + 1; ++row) {
            const BitSpan bits = (row > reach ? turned : plain).span(1, 0);
            for (std::size_t i = 0; i < limbs; ++i)
                rows[row * limbs + i] = bits.field(64 * i + reach - row % (reach + 1), 64);
        }
        return rows;
    }

    // Adds to these coins each pair of rows beyond `first`.
    static void try_two_more(const std::uint64_t* coins, std::size_t first,
                             const std::uint64_t* rows, LagRung rung, Best& best) {
        const auto [reach, limbs] = rung;
        for (std::size_t near = first + 1; near < reach; ++near) {
            for (std::size_t far = near + 1; far <= reach; ++far) {
                const std::uint64_t odd =
                    count_odd_triples(coins, rows + near * limbs, rows + far * limbs, limbs);
                const std::int64_t lead = std::abs(static_cast<std::int64_t>(2 * odd - 64 * limbs));
                if (lead > best.lead) best = {lead, {first, near, far}};
            }
        }
    }

    int unit_;
};

}  // namespace

std::unique_ptr<BitTest> make_word_parities(TestShape shape) {
    return std::make_unique<WordParities>(shape.bits);
}

std::unique_ptr<BitTest> make_lagged_triples(TestShape shape) {
    return std::make_unique<LaggedParities<TopBits, 2>>(shape.unit);
}

std::unique_ptr<BitTest> make_lagged_residues(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<LaggedParities<RemaindersByThree, 2>>(shape.unit);
}

std::unique_ptr<BitTest> make_four_residues(TestShape shape) {
    if (shape.unit < 8) return nullptr;
    return std::make_unique<LaggedParities<RemaindersByThree, 3>>(shape.unit);
}

}  // namespace fairroll::bits
