#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "bits/catalogue.h"
#include "bits/families/sorted_points.h"
#include "bits/kernels/kernels.h"
#include "stats/tails.h"

namespace fairroll::bits {
namespace {

// The Chernoff bound on the nearer tail of a count that comes in clumps: their number is Poisson,
// and each goes on with the chance `extends`.
double log_clumped_tail(double count, double mean, double extends) {
    const double clumps = mean * (1 - extends);
    if (count == 0) return -clumps;
    const double b = 2 * count * extends + clumps * (1 - extends);
    const double tilt = 2 * count / (b + std::sqrt(b * b - std::pow(2 * count * extends, 2)));
    return clumps * (tilt - 1) / (1 - extends * tilt) - count * std::log(tilt);
}

// Sorts the points of each round and counts repeats. sums holds the rounds and the repeats.
class SortingTest : public BitTest {
public:
    std::size_t sum_count() const final { return 2; }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) final {
        ++tally.sums[0];
        tally.sums[1] += bits_ <= 32 ? repeats<std::uint32_t>(span) : repeats<std::uint64_t>(span);
    }

    Clue clue(const Tally& tally) const final {
        return CountClue{what_, tally.sums.at(1), expected(tally), bits_};
    }

protected:
    SortingTest(Counted what, int bits, int step, std::size_t points)
        : what_(what), bits_(bits), step_(step), points_(points) {}

    virtual double expected(const Tally& tally) const = 0;

    Counted what_;
    int bits_;
    int step_;
    std::size_t points_;

private:
    template <class Point>
    std::uint64_t repeats(const BitSpan& span) {
        std::vector<Point> points;
        span.unpack(bits_, step_, points_, points);
        if (what_ == Counted::equal_spacings) {
            sorter_.sort(points);
            for (std::size_t i = 0; i + 1 < points.size(); ++i)
                points[i] = points[i + 1] - points[i];
            points.pop_back();
        }
        return sorter_.count_repeats(points);
    }

    PointSorter sorter_;
};

// Counts repeats among points thrown into far more cells, 32 to 64 a round. Too few betray a
// generator that permutes a state no larger than its output.
class Collisions : public SortingTest {
public:
    Collisions(int bits, int step)
        : SortingTest(Counted::repeats, bits, step, std::size_t{1} << (bits + 7) / 2) {}

    Round round(std::uint64_t /*index*/) const override {
        const auto points = static_cast<double>(points_);
        return {(points_ - 1) * step_ + bits_, sort_nanoseconds(points, bits_) + 1.5 * points};
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::uint64_t count = tally.sums.at(1);
        const double mean = expected(tally);
        stats::Evidence evidence{.statistic = static_cast<double>(count),
                                 .log_p = stats::poisson_tails(count, mean).log_two_sided(),
                                 .quality = Quality::bound,
                                 .detail = fmt::format("{} repeats, {:.1f} expected", count, mean)};
        if (step_ >= bits_) return evidence;
        // Two equal points that overlap their successors make those equal with chance 2^-step.
        evidence.log_p = stats::log_best_of(
            log_clumped_tail(evidence.statistic, mean, std::ldexp(1, -step_)), 2);
        evidence.quality = Quality::approximate;
        return evidence;
    }

private:
    double expected(const Tally& tally) const override {
        return stats::expected_repeats(static_cast<double>(points_), std::ldexp(1, bits_)) *
               static_cast<double>(tally.sums[0]);
    }
};

// Points too wide to be sorted in the numbers that repeats need. Equal points start alike, so this
// keeps only those, one in 512, that start with 16 bits near an end of their range. A state as wide
// as a point then gives far too few. sums holds the repeats and their mean in thousandths; memory
// the round, its bits so far, and the points kept.
class SievedCollisions : public BitTest {
public:
    explicit SievedCollisions(int bits)
        : bits_(bits),
          cells_(std::ldexp(1, bits) / sieve),
          parts_(sieve * std::llround(std::sqrt(2 * repeats_a_round * cells_))) {}

    std::size_t sum_count() const override { return 2; }

    Round round(std::uint64_t /*index*/) const override {
        return {16 * parts_, 0.08 * static_cast<double>(parts_), Delivery::pieces};
    }

    std::uint64_t bytes_held() const override { return sizeof(std::uint64_t) * parts_ / sieve; }

    void add(const BitSpan& span, std::uint64_t round_index, Tally& tally) override {
        std::vector<std::uint64_t>& memory = tally.memory;
        const std::size_t most_held = 2 + parts_ / sieve * 9 / 8;
        if (memory.size() < 2 || memory[0] != round_index) memory = {round_index, 0};
        if (memory[1] >= 16 * parts_) return;
        memory.reserve(most_held);
        const std::size_t parts = span.count<std::uint16_t>();
        const Lanes starts{span.data, parts - std::min<std::size_t>(parts, 2), 16};
        for (std::size_t i = 0; memory.size() < most_held; ++i) {
            i = find_word_near_end(starts, i, 16, run);
            if (i >= starts.count) break;
            memory.push_back(span.field(16 * i, bits_));
        }
        memory[1] += span.bits();
        if (memory[1] < 16 * parts_) return;
        std::vector<std::uint64_t> points = std::exchange(memory, {round_index, 16 * parts_});
        points.erase(points.begin(), points.begin() + 2);
        tally.sums[0] += sorter_.count_repeats(points);
        tally.sums[1] += std::llround(
            1000 * stats::expected_repeats(static_cast<double>(points.size()), cells_));
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const std::uint64_t count = tally.sums[0];
        const double mean = expected(tally);
        if (mean == 0) return std::nullopt;
        return stats::Evidence{.statistic = static_cast<double>(count),
                               .log_p = stats::poisson_tails(count, mean).log_two_sided(),
                               .quality = Quality::approximate,
                               .detail = fmt::format("{} repeats, {:.1f} expected", count, mean)};
    }

    Clue clue(const Tally& tally) const override {
        return CountClue{Counted::repeats, tally.sums[0], expected(tally), bits_};
    }

private:
    static constexpr int run = 10;  // of equal bits at the top
    static constexpr std::uint64_t sieve = 1 << (run - 1);
    static constexpr double repeats_a_round = 42;

    static double expected(const Tally& tally) { return static_cast<double>(tally.sums[1]) / 1000; }

    int bits_;
    double cells_;
    std::uint64_t parts_;
    PointSorter sorter_;
};

// Counts the repeats among the distances between neighbouring points, 4 a round. Points on a
// lattice have few distinct distances.
class BirthdaySpacings : public SortingTest {
public:
    explicit BirthdaySpacings(int bits)
        : SortingTest(Counted::equal_spacings, bits, bits,
                      std::llround(std::cbrt(std::ldexp(16, bits)))) {}

    Round round(std::uint64_t /*index*/) const override {
        const auto points = static_cast<double>(points_);
        return {points_ * bits_, 2 * sort_nanoseconds(points, bits_) + 2 * points};
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        // The true mean lies up to 2% under the limit law, which only the lower tail must heed.
        constexpr double least_part_of_mean = 0.95;
        const std::uint64_t count = tally.sums.at(1);
        const double mean = expected(tally);
        const stats::Tails tails{stats::poisson_tails(count, least_part_of_mean * mean).log_lower,
                                 stats::poisson_tails(count, mean).log_upper};
        return stats::Evidence{
            .statistic = static_cast<double>(count),
            .log_p = tails.log_two_sided(),
            .quality = Quality::approximate,
            .detail = fmt::format("{} equal spacings, {:.1f} expected", count, mean)};
    }

private:
    double expected(const Tally& tally) const override {
        return static_cast<double>(tally.sums[0]) * std::pow(points_, 3) / std::ldexp(4, bits_);
    }
};

// Looks for one word that comes too often. All zeros and all ones, which a failed read gives, are
// counted over all rounds; any other word must stand out within one. sums holds those two counts,
// the words and the rounds; peak the evidence in thousandths of a nat, a count, its round and word.
class CommonestWord : public BitTest {
public:
    explicit CommonestWord(int unit) : unit_(unit), chance_(std::ldexp(1, -unit)) {}

    std::size_t sum_count() const override { return 4; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t words = growing(2 * index, 256, 1 << 17);
        return {words * unit_, sort_nanoseconds(static_cast<double>(words), unit_)};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        unit_ <= 32 ? count<std::uint32_t>(span, tally) : count<std::uint64_t>(span, tally);
        tally.sums[2] += span.words;
        ++tally.sums[3];
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        const Suspect worst = worst_of(tally);
        return stats::Evidence{.statistic = static_cast<double>(worst.count),
                               .log_p = stats::log_best_of(worst.log_p, 3),
                               .quality = Quality::bound,
                               .detail = fmt::format("{:#x} came {} times in {} words", worst.word,
                                                     worst.count, worst.words)};
    }

    Clue clue(const Tally& tally) const override {
        const Suspect worst = worst_of(tally);
        return WordClue{worst.word, static_cast<double>(worst.count) / worst.words - chance_};
    }

private:
    struct Suspect {
        std::uint64_t word, count, words;
        double log_p = 0;
    };

    template <class Word>
    void count(const BitSpan& span, Tally& tally) {
        std::vector<Word> words;
        span.unpack(unit_, unit_, span.words, words);
        sorter_.sort(words);
        tally.sums[0] += std::ranges::upper_bound(words, Word{0}) - words.begin();
        tally.sums[1] += words.end() - std::ranges::lower_bound(words, low_mask(unit_));
        std::size_t most = 1;
        Word commonest = words.front();
        for (std::size_t i = 0; i + most < words.size(); ++i) {
            for (; i + most < words.size() && words[i + most] == words[i]; ++most)
                commonest = words[i];
        }
        const double log_p = stats::binomial_tails(most, span.words, chance_).log_upper;
        tally.offer_peak({std::llround(-1000 * log_p), static_cast<std::int64_t>(most),
                          static_cast<std::int64_t>(span.words),
                          static_cast<std::int64_t>(commonest)});
    }

    Suspect worst_of(const Tally& tally) const {
        const auto peak = [&](std::size_t i) {
            return static_cast<std::uint64_t>(tally.peak.at(i));
        };
        std::array<Suspect, 3> suspects = {{{0, tally.sums[0], tally.sums[2]},
                                            {low_mask(unit_), tally.sums[1], tally.sums[2]},
                                            {peak(3), peak(1), peak(2)}}};
        for (Suspect& suspect : suspects)
            suspect.log_p = stats::binomial_tails(suspect.count, suspect.words, chance_).log_upper;
        suspects[2].log_p =
            stats::log_best_of(suspects[2].log_p, static_cast<double>(tally.sums[3]) / chance_);
        return std::ranges::min(suspects, {}, &Suspect::log_p);
    }

    int unit_;
    double chance_;
    PointSorter sorter_;
};

// Counts two bytes that come again within a short lag, which stream ciphers that shuffle a table
// do a little too often. sums holds the places tried and the matches.
class EqualPairs : public BitTest {
public:
    std::size_t sum_count() const override { return 2; }

    Round round(std::uint64_t index) const override {
        const std::uint64_t bytes = growing(index, 1 << 12, 1 << 18);
        return {8 * bytes, 0.2 * static_cast<double>(bytes), Delivery::pieces};
    }

    void add(const BitSpan& span, std::uint64_t /*round_index*/, Tally& tally) override {
        const std::size_t bytes = span.count<std::uint8_t>();
        if (bytes <= last_pair_lag) return;
        const std::size_t places = (bytes - last_pair_lag - 1) / 64 * 64;
        tally.sums[0] += places;
        tally.sums[1] += count_equal_pairs(span.data, places);
    }

    std::optional<stats::Evidence> evidence(const Tally& tally) const override {
        // One match in 256 runs on into another, which widens the law; the tails are near Poisson
        // on that wider scale once there are many.
        constexpr double dispersion = 1.02;
        constexpr double least_mean = 100;
        const double mean = expected(tally);
        if (mean < least_mean) return std::nullopt;
        const auto count = static_cast<double>(tally.sums.at(1));
        const stats::Tails tails =
            stats::poisson_tails(std::llround(count / dispersion), mean / dispersion);
        return stats::Evidence{
            .statistic = (count - mean) / std::sqrt(dispersion * mean),
            .log_p = tails.log_two_sided(),
            .quality = Quality::approximate,
            .detail = fmt::format("{} equal byte pairs, {:.0f} expected", tally.sums[1], mean)};
    }

    Clue clue(const Tally& tally) const override {
        return CountClue{Counted::equal_pairs, tally.sums.at(1), expected(tally), 16};
    }

private:
    static double expected(const Tally& tally) {
        return static_cast<double>(tally.sums[0]) * (last_pair_lag - first_pair_lag + 1) / 65536;
    }
};

}  // namespace

std::unique_ptr<BitTest> make_collisions(TestShape shape) {
    return std::make_unique<Collisions>(point_bits_of(shape), point_bits_of(shape));
}

std::unique_ptr<BitTest> make_overlapping_collisions(TestShape shape) {
    return std::make_unique<Collisions>(point_bits_of(shape), shape.unit);
}

std::unique_ptr<BitTest> make_sieved_collisions(TestShape shape) {
    if (shape.unit % 8 != 0) return nullptr;
    return std::make_unique<SievedCollisions>(shape.bits);
}

std::unique_ptr<BitTest> make_birthday_spacings(TestShape shape) {
    return std::make_unique<BirthdaySpacings>(point_bits_of(shape));
}

std::unique_ptr<BitTest> make_commonest_word(TestShape shape) {
    return std::make_unique<CommonestWord>(shape.unit);
}

std::unique_ptr<BitTest> make_equal_pairs(TestShape /*shape*/) {
    return std::make_unique<EqualPairs>();
}

}  // namespace fairroll::bits
