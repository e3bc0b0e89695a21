#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "base/split_mix.h"
#include "bits/families/sorted_points.h"
#include "bits/symptoms.h"
#include "bits/test_bits.h"
#include "cause/bits.h"
#include "stats/pools.h"
#include "stats/tails.h"

// The faults of a source that is read too soon, too fast or twice.
namespace fairroll::bits {
namespace {

using Words = std::span<const std::uint64_t>;

// What chance gives once in 5e8, after paying for the search.
constexpr double clear_nats = 20;

// Below this width a dropout is a bias, and a held word a correlation.
constexpr int least_width = 3;
// Below this one, only sound other words tell a dropout from a bias.
constexpr int wide = 16;

// The values that come more than once, and how often.
std::map<std::uint64_t, std::uint64_t> repeated_among(std::vector<std::uint64_t> values) {
    PointSorter().sort(values);
    std::map<std::uint64_t, std::uint64_t> counts;
    for (std::size_t i = 1; i < values.size(); ++i)
        if (values[i] == values[i - 1]) ++counts.try_emplace(counts.end(), values[i], 1)->second;
    return counts;
}

// For each word, whether it ends a stretch of 64 bits or more that has come before.
std::vector<bool> find_copies(Words words, int width) {
    const std::size_t length = (64 + width - 1) / width;
    std::vector<std::uint64_t> hashes;
    for (std::size_t end = length; end <= words.size(); ++end) {
        std::uint64_t hash = 0;
        for (const std::uint64_t word : words.subspan(end - length, length))
            hash = SplitMix(hash ^ word).next();
        hashes.push_back(hash);
    }
    std::map<std::uint64_t, std::uint64_t> unseen = repeated_among(hashes);  // 0 once seen
    std::vector<bool> copied(words.size());
    for (std::size_t i = 0; i < hashes.size(); ++i)
        if (const auto repeat = unseen.find(hashes[i]); repeat != unseen.end())
            copied[i + length - 1] = std::exchange(repeat->second, 0) == 0;
    return copied;
}

// Near a half the first term is close enough, and spares two logarithms.
double surprise_of_coins(double heads, double coins) {
    const double lead = 2 * heads - coins;
    if (16 * std::abs(lead) < coins) return lead * lead / coins / 2;
    return stats::share_surprise(heads, coins, 0.5);
}

// The number of first words that are plainly bad: too heavy or light, too like the word before, or
// copies. It is the length with the greatest likelihood ratio, and 0 if none is clear.
std::size_t plainly_bad_start(Words words, int width) {
    const std::vector<bool> copied = find_copies(words, width);
    double ones = 0, changes = 0, copies = 0;
    std::vector<double> of_bits = {0}, of_copies = {0};  // nats, by length
    for (std::size_t i = 0; i < words.size() / 2; ++i) {
        ones += std::popcount(words[i]);
        changes += i > 0 ? std::popcount(words[i] ^ words[i - 1]) : 0;
        copies += i > 0 && copied[i] && words[i] != words[i - 1] ? 1 : 0;
        const auto before = static_cast<double>(i);
        of_bits.push_back(std::max(surprise_of_coins(ones, (before + 1) * width),
                                   i > 0 ? surprise_of_coins(changes, before * width) : 0));
        of_copies.push_back(copies > 0 ? (64 + (copies - 1) * width) * std::numbers::ln2 : 0);
    }
    // Evidence that sets in late is of a bad stretch after a sound start. Copies need originals.
    const auto length_by = [](const std::vector<double>& nats, double onset) -> std::size_t {
        const auto best = std::ranges::max_element(nats);
        const std::size_t length = best - nats.begin();
        const auto early = static_cast<std::size_t>(std::ceil(onset * static_cast<double>(length)));
        return *best > clear_nats && 16 * nats[early] > *best ? length : 0;
    };
    return std::max(length_by(of_bits, 0.25), length_by(of_copies, 0.75));
}

// The words that come far more often than the shares of ones in the other words would make them.
std::vector<cause::WordDropouts::Word> words_that_stand_out(Words words, int width) {
    const auto counts = repeated_among({words.begin(), words.end()});
    if (counts.empty()) return {};
    std::vector<double> ones(width);
    for (const std::uint64_t word : words)
        for (int bit = 0; bit < width; ++bit) ones[bit] += static_cast<double>(word >> bit & 1);
    std::vector<cause::WordDropouts::Word> found;
    for (const auto& [word, count] : counts) {
        const auto others = static_cast<double>(words.size() - count);
        double chance = 1;
        for (int bit = 0; bit < width; ++bit) {
            const double agreeing =
                word >> bit & 1 ? ones[bit] - static_cast<double>(count) : others - ones[bit];
            chance *= (agreeing + 1) / (others + 2);
        }
        chance = std::max(chance, std::ldexp(1, -width));
        // All zeros and all ones are named beforehand; any other word has to pay for the search.
        const bool is_idle = word == 0 || word == low_mask(width);
        const double log_p = stats::binomial_tails(count, words.size(), chance).log_upper;
        if (log_p + (is_idle ? 0 : width * std::numbers::ln2) < -clear_nats / 2)
            found.push_back(
                {word, (static_cast<double>(count) / words.size() - chance) / (1 - chance)});
    }
    std::ranges::sort(found, std::greater<>(), &cause::WordDropouts::Word::share);
    return found;
}

// Leaves each of those words as often as a sound source would give it.
std::vector<std::uint64_t> without_dropouts(Words words, int width,
                                            const cause::WordDropouts& found) {
    SplitMix random(1);
    double sound = 1;
    for (const auto& dropout : found.words) sound -= dropout.share;
    const double fair = std::ldexp(sound, -width);
    std::vector<std::uint64_t> rest;
    for (const std::uint64_t word : words) {
        const auto dropout =
            std::ranges::find(found.words, word, &cause::WordDropouts::Word::value);
        if (dropout == found.words.end() || random.chance(fair / (fair + dropout->share)))
            rest.push_back(word);
    }
    return rest;
}

// Dropouts too rare for the first words, which must then have shown nothing else.
Fit fit_rare_dropouts(const Symptoms& symptoms) {
    const FailedTest* const failure = symptoms.failure_with<WordClue>();
    if (failure == nullptr || !failure->view.keeps_everything(symptoms.width)) return std::nullopt;
    const auto [word, share] = std::get<WordClue>(failure->clue);
    // Folding a product makes all ones some tens of times too common, and drops nothing.
    constexpr double least_excess = 100;
    if (symptoms.width > wide && share < std::ldexp(least_excess, -symptoms.width))
        return std::nullopt;
    if (!pass_quick_suite(symptoms.first_words, symptoms.width)) return std::nullopt;
    // A small stock of words, or a long cycle, has a commonest word too, but hardly one of these.
    const bool is_idle = word == 0 || word == low_mask(symptoms.width);
    const bool is_alone = std::ranges::all_of(symptoms.failures, [](const FailedTest& each) {
        return std::holds_alternative<WordClue>(each.clue);
    });
    // A squared counter gives zero this seldom by its own arithmetic.
    constexpr double rare = 1e-6;
    const bool is_certain = is_idle && is_alone && symptoms.width >= wide && share > rare;
    return sign_of(cause::WordDropouts{{{word, share}}, symptoms.width},
                   is_certain ? Confidence::established : Confidence::possible);
}

// Agreement of bits, pooled, beside what their shares of ones would give.
struct PooledAgreement {
    double trials = 0;
    double equal = 0;
    double expected = 0;
    std::vector<int> bits;

    void add(int bit, Agreement counts, double share, double other_share) {
        const double chance = share * other_share + (1 - share) * (1 - other_share);
        if (share * (1 - share) * other_share * (1 - other_share) == 0) return;
        trials += static_cast<double>(counts.trials);
        equal += static_cast<double>(counts.equal);
        expected += chance * static_cast<double>(counts.trials);
        bits.push_back(bit);
    }
    double nats() const {
        return trials > 0 ? stats::share_surprise(equal, trials, expected / trials) : 0;
    }
};

// In standard deviations, among all pairs of bits.
double closest_link(const Symptoms& symptoms) {
    if (symptoms.pairs.worst_z) return *symptoms.pairs.worst_z;
    const Clue clue =
        clue_in(symptoms.first_words, symptoms.width, *make_bit_correlation({symptoms.width}));
    const auto* pairs = std::get_if<CorrelationClue>(&clue);
    return pairs != nullptr ? pairs->worst_z.value_or(0) : 0;
}

// Some bits agree too often and others too seldom, as the outputs of a weakly hashed counter do.
bool bits_lean_both_ways(const Symptoms& symptoms, std::size_t lag) {
    std::array<bool, 2> leans{};
    for (int bit = 0; bit < symptoms.width; ++bit) {
        const double share = symptoms.share_of_ones(bit);
        PooledAgreement alone;
        alone.add(bit, symptoms.pairs.later[lag - 1][bit], share, share);
        if (alone.nats() > clear_nats / 2) leans.at(alone.equal > alone.expected ? 1 : 0) = true;
    }
    return leans[0] && leans[1];
}

}  // namespace

Fit fit_cold_start(const Symptoms& symptoms) {
    constexpr std::size_t fewest_sound_bits = 8192;
    const Words words = symptoms.first_words;
    const std::size_t bad = symptoms.failed_early ? plainly_bad_start(words, symptoms.width) : 0;
    // A state that is slow to mix leaves faint traces after the plain ones.
    for (const std::size_t length : {bad, 2 * bad, 4 * bad}) {
        if (bad == 0 || 3 * length > words.size()) break;
        const Words rest = words.subspan(length);
        // A fault that comes and goes is no fault of the start.
        if (!pass_quick_suite(rest, symptoms.width) ||
            !words_that_stand_out(rest, symptoms.width).empty())
            continue;
        const auto first = words.first(length);
        const bool constant = std::ranges::count(first, first.front()) == std::ssize(first);
        return sign_of(cause::WordColdStart{length, rest.size(),
                                            constant ? std::optional(first.front()) : std::nullopt},
                       rest.size() * symptoms.width >= fewest_sound_bits ? Confidence::established
                                                                         : Confidence::possible);
    }
    return std::nullopt;
}

Fit fit_dropouts(const Symptoms& symptoms) {
    constexpr std::size_t most_words = 3, fewest_others = 32;

    const int width = symptoms.width;
    if (width < least_width) return std::nullopt;
    cause::WordDropouts dropouts{words_that_stand_out(symptoms.first_words, width), width};
    if (dropouts.words.empty()) return fit_rare_dropouts(symptoms);
    if (dropouts.words.size() > most_words) return std::nullopt;
    const std::vector<std::uint64_t> rest = without_dropouts(symptoms.first_words, width, dropouts);
    dropouts.rest_passes = pass_quick_suite(rest, width);
    if (rest.size() < fewest_others) return std::nullopt;
    // A stray pair of equal words is not what made the run fail.
    const double count =
        dropouts.words.front().share * static_cast<double>(symptoms.first_words.size());
    if (dropouts.rest_passes == false && (width < wide || count < fewest_others / 4.0))
        return std::nullopt;
    return sign_of(dropouts);
}

Fit fit_held_words(const Symptoms& symptoms) {
    const Words words = symptoms.first_words;
    std::vector<std::uint64_t> fresh(words.begin(), words.end());
    fresh.erase(std::unique(fresh.begin(), fresh.end()), fresh.end());
    if (symptoms.width < least_width || fresh.size() < 2) return std::nullopt;
    const std::uint64_t repeats = words.size() - fresh.size();
    const double chance = std::ldexp(1, -symptoms.width);
    if (stats::binomial_tails(repeats, words.size() - 1, chance).log_upper > -clear_nats)
        return std::nullopt;
    // Put back the repeats that chance gives: the words must then be sound.
    SplitMix random(1);
    std::vector<std::uint64_t> rest;
    for (const std::uint64_t word : fresh) do
            rest.push_back(word);
        while (random.chance(chance));
    if (!pass_quick_suite(rest, symptoms.width)) return std::nullopt;
    return sign_of(cause::WordsHeld{(static_cast<double>(repeats) / (words.size() - 1) - chance) /
                                    (1 - chance)});
}

Fit fit_serial_correlation(const Symptoms& symptoms) {
    const CorrelationClue& pairs = symptoms.pairs;
    PooledAgreement best;
    std::size_t best_lag = 0;
    const auto offer = [&](const PooledAgreement& pooled, std::size_t lag) {
        if (pooled.nats() <= best.nats()) return;
        best = pooled;
        best_lag = lag;
    };
    PooledAgreement within;
    for (int bit = 0; bit < std::ssize(pairs.neighbours); ++bit)
        within.add(bit, pairs.neighbours[bit], symptoms.share_of_ones(bit),
                   symptoms.share_of_ones(bit + 1));
    // Bits packed in order agree all along the word. At one end alone, that is the values' spread.
    const auto leans = [&](int bit) {
        const double share = symptoms.share_of_ones(bit), next = symptoms.share_of_ones(bit + 1);
        const auto [trials, equal] = pairs.neighbours[bit];
        const double excess =
            static_cast<double>(equal) / trials - share * next - (1 - share) * (1 - next);
        return excess / ((within.equal - within.expected) / within.trials) > 0.25;
    };
    if (within.bits.size() >= 3 &&
        4 * std::ranges::count_if(within.bits, leans) >= 3 * std::ssize(within.bits))
        offer(within, 0);
    for (std::size_t lag = 1; lag <= pairs.later.size(); ++lag) {
        PooledAgreement all;
        for (int bit = 0; bit < symptoms.width; ++bit) {
            const double share = symptoms.share_of_ones(bit);
            PooledAgreement alone;
            alone.add(bit, pairs.later[lag - 1][bit], share, share);
            all.add(bit, pairs.later[lag - 1][bit], share, share);
            offer(alone, lag);
        }
        offer(all, lag);
    }
    if (best.nats() < clear_nats) return std::nullopt;
    // Where other pairs of bits are linked far more closely, this is only a part of a weak mixing.
    if (symptoms.failure_with<BiasClue>() == nullptr &&
        closest_link(symptoms) > 2 * std::sqrt(2 * best.nats()))
        return std::nullopt;
    const double correlation =
        best_lag == 1 && symptoms.width > 1 ? symptoms.serial_correlation() : 0;
    const bool values_show_it =
        correlation * correlation * symptoms.first_words.size() > 2 * clear_nats;
    if (best_lag > 0 && !values_show_it && bits_lean_both_ways(symptoms, best_lag))
        return std::nullopt;
    return sign_of(cause::WordCorrelation{
        best_lag,
        best.bits.size() == 1 && symptoms.width > 1 ? std::optional(best.bits.front())
                                                    : std::nullopt,
        symptoms.width, best.equal / best.trials, best.expected / best.trials,
        values_show_it ? std::optional(correlation) : std::nullopt});
}

Fit fit_copies(const Symptoms& symptoms) {
    const std::vector<bool> copied = find_copies(symptoms.first_words, symptoms.width);
    const std::uint64_t copies = std::count(copied.begin(), copied.end(), true);
    if (copies == 0) return std::nullopt;
    const std::uint64_t first = std::find(copied.begin(), copied.end(), true) - copied.begin();
    return sign_of(cause::WordCopies{copies, copied.size(), first + 1});
}

}  // namespace fairroll::bits
