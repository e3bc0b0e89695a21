#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/amount.h"
#include "bits/catalogue.h"
#include "bits/kernels/kernels.h"
#include "bits/word_lanes.h"
#include "stats/dirichlet.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

// Each gap up to 31 has a cell, and after that each doubling has 16.
constexpr std::uint32_t gap_cell(std::uint32_t gap) {
    const int shift = std::bit_width(gap | 16) - 5;
    return 16 * shift + (gap >> shift);
}

constexpr std::uint32_t first_gap_in(std::uint32_t cell) {
    return cell < 32 ? cell : (16 + cell % 16) << (cell / 16 - 1);
}

// The distance from each symbol back to the last equal one is geometric. sums holds the cells.
class SymbolGaps : public BitTest {
public:
    explicit SymbolGaps(int bits)
        : bits_(bits), longest_(4U << bits), symbols_(std::max(8U << 10, 8 * longest_)) {}

    std::size_t sum_count() const override { return gap_cell(longest_) + 1; }

    Round round(std::uint64_t /*index*/) const override {
        return {std::uint64_t{symbols_} * bits_, 1.6 * symbols_};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const BitSpan symbols{span.data, symbols_, bits_};
        const std::uint32_t longest = longest_;
        std::vector<std::uint32_t> last_seen(std::size_t{1} << bits_);
        // The first symbols only fill the table: their longer gaps could not be seen.
        for (std::uint32_t i = 0; i < longest; ++i) last_seen[symbols.word(i)] = i;
        for (std::uint32_t i = longest; i < symbols.words; ++i) {
            std::uint32_t& last = last_seen[symbols.word(i)];
            ++tally.sums[gap_cell(std::min(i - last, longest))];
            last = i;
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const double log_miss = std::log1p(-std::ldexp(1, -bits_));
        const auto at_least = [&](std::uint32_t cell) {
            return cell == tally.sums.size() ? 0 : std::exp(log_miss * (first_gap_in(cell) - 1));
        };
        std::vector<double> chances(tally.sums.size());
        for (std::uint32_t cell = 1; cell < chances.size(); ++cell)
            chances[cell] = at_least(cell) - at_least(cell + 1);
        return evalue_evidence(stats::log_dirichlet_evalue(tally.sums, chances),
                               "distances between equal symbols", Quality::approximate);
    }

private:
    int bits_;
    std::uint32_t longest_;  // this and longer gaps share the last cell
    std::uint32_t symbols_;
};

// An anchor that stays finds a cycle with no lead-in as soon as it closes, and so before the other
// tests fail on words that they have seen twice.
enum class Anchor { moves, stays };

// Keeps 128 bits as an anchor and waits for them to come again. The anchor moves on each time the
// stream doubles (Brent), so a cycle is found after any lead-in. sums holds the places tried;
// peak the length, negated so that the shortest wins, whether further words agreed too, and the
// anchor's place; memory that place, and the words of the anchor and those after it.
class Period : public BitTest {
public:
    Period(int unit, Anchor anchor)
        : unit_(unit), anchor_(anchor), anchor_words_((128 + unit - 1) / unit) {}

    std::size_t sum_count() const override { return 1; }

    Round round(std::uint64_t /*index*/) const override {
        constexpr std::uint64_t words = 1 << 16;
        return {words * unit_, 0.05 * words, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        if (span.words < anchor_words_) return;
        tally.sums[0] += span.words;
        if (!tally.peak.empty()) return;
        const Lanes words = lanes_.of(span, 8);
        const bool has_anchor = tally.memory.size() > anchor_words_;
        if (has_anchor) search(span, words, 0, tally);
        if (has_anchor && (anchor_ == Anchor::stays || span.first_word < 2 * tally.memory[0]))
            return;
        tally.memory = {span.first_word};
        for (std::size_t i = 0; i < std::min<std::size_t>(span.words, anchors_kept * anchor_words_);
             ++i)
            tally.memory.push_back(span.word(i));
        search(span, words, 1, tally);
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        if (tally.peak.empty())
            return stats::Evidence{.quality = Quality::bound, .detail = "no cycle"};
        const std::int64_t length = -tally.peak[0];
        return stats::Evidence{
            .statistic = static_cast<double>(length),
            .log_p = stats::log_best_of(-128 * std::numbers::ln2,
                                        2 * static_cast<double>(tally.sums[0])),
            .quality = Quality::bound,
            .detail = fmt::format("128 bits come again after {}", format_counted(length, "word"))};
    }

    Clue clue(const Tally& tally) const override {
        if (tally.peak.empty()) return {};
        const auto length = static_cast<std::uint64_t>(-tally.peak[0]);
        if (tally.peak.size() < 3)
            return CycleClue{length};  // from an earlier release's checkpoint
        return CycleClue{length, static_cast<std::uint64_t>(tally.peak[2]), tally.peak[1] != 0};
    }

private:
    static constexpr std::size_t anchors_kept = 64;

    void search(const BitSpan& span, Lanes words, std::size_t from, Tally& tally) const {
        const std::uint64_t* const anchor = &tally.memory[1];
        for (;; ++from) {
            from = find_word_pair(words, from, anchor[0], anchor[1]);
            if (from + anchor_words_ > span.words) return;
            std::size_t same = 2;
            while (same < anchor_words_ && span.word(from + same) == anchor[same]) ++same;
            if (same == anchor_words_) break;
        }
        bool goes_on = true;
        for (std::size_t i = 0; i + 1 < tally.memory.size() && from + i < span.words; ++i)
            goes_on &= span.word(from + i) == anchor[i];
        const auto place = static_cast<std::int64_t>(tally.memory[0]);
        tally.offer_peak(
            {place - static_cast<std::int64_t>(span.first_word + from), goes_on ? 1 : 0, place});
    }

    int unit_;
    Anchor anchor_;
    std::size_t anchor_words_;
    WordLanes lanes_;
};

// Where a counter is added to a part that has run through its cycle, no word comes again, but the
// steps from word to word do: all of them, or some if more is mixed in. This keeps the low 16 bits
// of a stretch. Each step of a later probe votes for the distances at which it was seen there, and
// the probes lie close enough to try every distance. sums holds the probes; peak the most votes
// and their distance, negated; memory the stretch's place, the next place wanted, and its bits.
class Echo : public BitTest {
public:
    explicit Echo(int unit) : unit_(unit) {}

    std::size_t sum_count() const override { return 1; }

    Round round(std::uint64_t index) const override {
        return {kept * unit_, index == 0 ? 3e6 : 2000, Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        if (tally.memory.empty()) tally.memory = {span.first_word, span.first_word};
        tally.memory.resize(2 + kept / 4);
        std::uint64_t &start = tally.memory[0], &next = tally.memory[1];
        auto* const early = reinterpret_cast<std::uint16_t*>(&tally.memory[2]);
        if (round_index == 0) {
            for (std::size_t i = 0; i < span.words && next - start < kept; ++i)
                early[next++ - start] = static_cast<std::uint16_t>(span.word(i));
        } else if (span.first_word >= next && span.words > probed) {
            next = span.first_word + kept;
            probe(span, early, tally);
        }
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        if (tally.peak.empty()) return std::nullopt;
        const std::int64_t votes = tally.peak[0];
        return stats::Evidence{
            .statistic = static_cast<double>(votes),
            .log_p = stats::log_best_of(stats::binomial_tails(votes, probed, 0x1p-16).log_upper,
                                        static_cast<double>(tally.sums[0]) * (kept + probed)),
            .quality = Quality::bound,
            .detail = fmt::format(
                "at least {} of {} steps between words come again after {}, in their low "
                "16 bits",
                votes, probed, format_counted(-tally.peak.at(1), "word"))};
    }

private:
    static constexpr std::size_t kept = 1 << 16, probed = 1 << 10;

    static std::uint16_t step_to(const std::uint16_t* word) { return *word - *(word - 1); }

    void index(const std::uint16_t* early) {
        places_.resize(1 << 16);
        for (std::size_t place = 1; place < kept; ++place) {
            auto& two = places_[step_to(early + place)];
            two = {static_cast<std::uint16_t>(place), two[0]};
        }
    }

    void probe(const BitSpan& span, const std::uint16_t* early, Tally& tally) {
        if (places_.empty()) index(early);
        span.unpack(16, unit_, probed + 1, late_);
        // All are looked up before any is used, so that the waits for memory overlap.
        std::array<std::array<std::uint16_t, 2>, probed + 1> seen_at{};
        for (std::size_t i = 1; i <= probed; ++i) seen_at[i] = places_[step_to(&late_[i])];
        std::vector<std::uint8_t> ballots(kept + probed);
        std::size_t most = 0, now = 0, then = 0;
        for (std::size_t i = 1; i <= probed; ++i) {
            for (const std::size_t place : seen_at[i]) {
                const std::size_t votes = ballots[place + probed - i] += place != 0 ? 1 : 0;
                if (votes <= most) continue;
                most = votes;
                now = i;
                then = place;
            }
        }
        ++tally.sums[0];
        // Words that themselves come again are left to the tests that can name a cycle.
        if (late_[now] == early[then]) return;
        tally.offer_peak(
            {static_cast<std::int64_t>(most),
             static_cast<std::int64_t>(tally.memory[0] + then - span.first_word - now)});
    }

    int unit_;
    std::vector<std::array<std::uint16_t, 2>> places_;  // the last two of each step; 0 for none
    std::vector<std::uint16_t> late_;
};

}  // namespace

std::unique_ptr<BitTest> make_gaps(TestShape shape) {
    return std::make_unique<SymbolGaps>(shape.bits);
}

std::unique_ptr<BitTest> make_period(TestShape shape) {
    return std::make_unique<Period>(shape.unit, Anchor::moves);
}

std::unique_ptr<BitTest> make_echo(TestShape shape) {
    if (shape.unit < 16) return nullptr;
    return std::make_unique<Echo>(shape.unit);
}

std::unique_ptr<BitTest> make_restart(TestShape shape) {
    return std::make_unique<Period>(shape.unit, Anchor::stays);
}

}  // namespace fairroll::bits
