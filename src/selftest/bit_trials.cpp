#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <iterator>
#include <utility>
#include <vector>

#include "base/amount.h"
#include "base/interrupt.h"
#include "bits/test_bits.h"
#include "generators/engines/catalogue.h"
#include "selftest/selftest.h"

namespace fairroll::selftest {
namespace {

using PlantedWords = std::span<std::uint32_t>;

class DistortedSource : public input::WordSource {
public:
    DistortedSource(Distortion distortion, std::uint64_t seed)
        : sound_(generators::make_builtin_generator("chacha8", seed)),
          distortion_(std::move(distortion)),
          chance_(seed) {}

    int width() const override { return 32; }

    std::size_t read(std::span<std::byte> out) override {
        sound_->read(out);
        distortion_({reinterpret_cast<std::uint32_t*>(out.data()), out.size() / 4}, chance_);
        return out.size();
    }

private:
    std::unique_ptr<input::WordSource> sound_;
    Distortion distortion_;
    SplitMix chance_;
};

input::GeneratorFactory weak_builtin(std::string_view name) {
    return [name](std::uint64_t seed) { return generators::make_builtin_generator(name, seed); };
}

// Replaces one word in `rarity` by change(words, its index); 64 words always lie before it.
template <class Change>
input::GeneratorFactory now_and_then(std::uint64_t rarity, Change change) {
    const Distortion distortion = [=](PlantedWords words, SplitMix& chance) {
        for (std::size_t i = 64; i < words.size(); ++i)
            if (chance.below(rarity) == 0) words[i] = change(words, i);
    };
    return [distortion](std::uint64_t seed) { return make_distorted_source(distortion, seed); };
}

// A generator of its own: `step` makes each word from those so far, which start as sound ones.
template <class Step>
input::GeneratorFactory recurrence(std::size_t memory, Step step) {
    return [=](std::uint64_t seed) {
        const Distortion distortion = [=, past = std::deque<std::uint32_t>(), next = step](
                                          PlantedWords words, SplitMix&) mutable {
            for (std::uint32_t& word : words) {
                if (past.size() == memory) word = next(past);
                past.push_front(word);
                if (past.size() > memory) past.pop_back();
            }
        };
        return make_distorted_source(distortion, seed);
    };
}

// Sound words, each changed by change(word, its place in the stream).
template <class Change>
input::GeneratorFactory by_place(Change change) {
    return [=](std::uint64_t seed) {
        const Distortion distortion = [next = change, place = std::uint64_t{0}](PlantedWords words,
                                                                                SplitMix&) mutable {
            for (std::uint32_t& word : words) word = next(word, place++);
        };
        return make_distorted_source(distortion, seed);
    };
}

// The top of a 64-bit LCG, dealt through a table of 16 slots.
struct ShuffledLcg {
    std::array<std::uint32_t, 16> table{};
    std::uint64_t state = 0;
    std::uint32_t last = 0;

    std::uint32_t operator()(std::uint32_t sound, std::uint64_t place) {
        if (place < table.size()) state = table[place] = sound;
        state = state * 0xd1342543de82ef95 + 1;
        return last = std::exchange(table[last % 16], static_cast<std::uint32_t>(state >> 32));
    }
};

// A subtractive generator with lags 4 and 11, of which 11 words in 44 are kept.
struct ThinnedSum {
    std::array<std::uint32_t, 11> ring{};

    std::uint32_t operator()(std::uint32_t sound, std::uint64_t place) {
        const std::size_t size = ring.size();
        if (place < size) return ring[place] = sound;
        if (place % size == 0)
            for (std::size_t i = 0; i < 4 * size; ++i)
                ring[i % size] = ring[(i + size - 4) % size] - ring[i % size];
        return ring[place % size];
    }
};

using Words = PlantedWords;
using Index = std::size_t;
using Past = const std::deque<std::uint32_t>&;
using Word = std::uint32_t;
using Place = std::uint64_t;

std::vector<PlantedBitFault> faults_of_counts() {
    return {
        {"bit-bias", "all", "bit 13 forced to 1 in one word of 50",
         now_and_then(50, [](Words w, Index i) { return w[i] | 1U << 13; })},
        {"bit-correlation", "all", "bit 3 copied from bit 17 of the word before, one in 50",
         now_and_then(50, [](Words w, Index i) { return (w[i] & ~8U) | (w[i - 1] >> 14 & 8); })},
        {"chi-square", "low4", "the low 4 bits repeat, one word in 100",
         now_and_then(100, [](Words w, Index i) { return (w[i] & ~15U) | (w[i - 1] & 15); })},
        {"float-frequency", "all", "values under 2^-8 keep 16 bits only",
         now_and_then(1,
                      [](Words w, Index i) { return w[i] < 1 << 24 ? w[i] >> 16 << 16 : w[i]; })},
        {"collisions", "all", "splitmix32, which never repeats a word", weak_builtin("splitmix32")},
        {"overlapping-collisions", "high16", "the top of a 32-bit LCG", weak_builtin("ranqd1")},
        {"birthday-spacings", "all", "a lagged Fibonacci generator", weak_builtin("lfib55")},
        {"commonest-word", "all", "one word in 10,000 is zero",
         now_and_then(10'000, [](Words, Index) { return 0U; })},
        {"gaps", "all", "one word in 1,000 repeats the 37th before",
         now_and_then(1000, [](Words w, Index i) { return w[i - 37]; })},
        {"block-weights", "all", "one word in 50 has equal halves",
         now_and_then(50, [](Words w, Index i) { return (w[i] & 0xffff) * 0x10001; })},
        {"xor-weights", "all", "a weakly hashed counter", weak_builtin("wang_counter")},
        {"weight-patterns", "all", "one word in 50 is the 5th before, rotated",
         now_and_then(50, [](Words w, Index i) { return std::rotl(w[i - 5], 11); })},
        {"byte-weights", "all",
         "one word in 50 has the low byte of the 2nd before, inverted or not",
         now_and_then(50,
                      [](Words w, Index i) {
                          return (w[i] & ~255U) | ((w[i - 2] ^ w[i] % 2 * 255) & 255);
                      })},
        {"linear-complexity", "low1", "the Mersenne Twister", weak_builtin("mt19937")},
        {"binary-rank", "all", "a 512-bit linear generator", weak_builtin("well512a")},
        {"lattice", "all", "the top of a 96-bit LCG", weak_builtin("lcg96")},
        {"lagged-sum", "high8", "a subtractive generator", weak_builtin("dotnet_subtractive")},
        {"equal-pairs", "all", "one word in 5,000 repeats the 3rd before",
         now_and_then(5000, [](Words w, Index i) { return w[i - 3]; })},
        {"spectrum", "high8", "every 16th word leans high",
         now_and_then(5, [](Words w, Index i) { return i % 16 == 0 ? w[i] | 1U << 31 : w[i]; })},
        {"symbol-parities", "all", "five bits have an even XOR, one word in 100",
         now_and_then(100,
                      [](Words w, Index i) {
                          return w[i] ^ static_cast<Word>(std::popcount(w[i] & 0x8489) % 2);
                      })},
    };
}

std::vector<PlantedBitFault> faults_of_repeats() {
    constexpr Place counter_period = 1 << 16;
    return {
        {"period", "all", "a table of 256 entries", weak_builtin("table256")},
        {"restart", "all", "the stream starts again after 100,003 words",
         by_place([](Word, Place i) { return static_cast<Word>(SplitMix(i % 100'003).next()); })},
        {"counter-residues", "all", "a rotated word plus a hashed 16-bit counter",
         recurrence(2,
                    [place = Place{0}](Past x) mutable {
                        return static_cast<Word>(std::rotl(x[1], 16) +
                                                 SplitMix(place++ % counter_period).next());
                    })},
        {"counter-weights", "all", "a word's top half is its low half XOR a hashed 16-bit counter",
         by_place([](Word w, Place i) {
             return static_cast<Word>((w & 0xffff) * 0x10001 ^ SplitMix(i % counter_period).next()
                                                                   << 16);
         })},
        {"power-strides", "all", "the low byte is bits 19 to 26 of a quadratic map",
         by_place([state = Word{1}](Word w, Place) mutable {
             state += state * state | 5;
             return (w & ~255U) | (state >> 19 & 255);
         })},
        {"power-weights", "all", "two bits of an LCG, in a word that is then rotated at random",
         by_place([state = Word{1}](Word w, Place) mutable {
             state = state * 69069 + 1;
             return std::rotl((w & ~3U) | (state >> 16 & 3), static_cast<int>(w >> 27));
         })},
        {"bit-period", "low1", "bit 0 repeats after 100,003 words", by_place([](Word w, Place i) {
             return static_cast<Word>((w & ~1U) | (SplitMix(i % 100'003).next() & 1));
         })},
        {"sieved-collisions", "all", "one word in 20 repeats the 41st before",
         now_and_then(20, [](Words w, Index i) { return w[i - 41]; })},
        {"counter-pairs", "all", "a word's third byte is its first, tripled, plus a counter",
         by_place([](Word w, Place i) {
             return (w & ~0xff0000U) | static_cast<Word>((3 * w + i) % 256) << 16;
         })},
        {"echo", "all", "one word in 3 is from a cycle of 100,003 plus a counter",
         by_place([](Word w, Place i) {
             return w % 3 == 0 ? static_cast<Word>(SplitMix(i % 100'003).next() + 0x9e3779b9 * i)
                               : static_cast<Word>(SplitMix(w).next());
         })},
    };
}

std::vector<PlantedBitFault> faults_of_structure() {
    return {
        {"range-ends", "all", "the top 2^-14 of the range never comes",
         by_place([](Word w, Place) { return w % 0xfffc0000; })},
        {"residues", "all", "two earlier words, rotated and added",
         recurrence(5, [](Past x) { return std::rotl(x[1], 9) + std::rotl(x[4], 14); })},
        {"weight-products", "all", "one word in 50 is the XOR of two before, rotated",
         now_and_then(50, [](Words w, Index i) { return std::rotl(w[i - 1] ^ w[i - 3], 7); })},
        {"word-parities", "all", "five bits have an even XOR, one word in 20",
         now_and_then(20,
                      [](Words w, Index i) {
                          return w[i] ^ static_cast<Word>(std::popcount(w[i] & 0x84890000) % 2)
                                            << 16;
                      })},
        {"lagged-pairs", "low1", "one word in 50 is the 60th before plus a counter",
         now_and_then(50, [](Words w, Index i) { return w[i - 60] + static_cast<Word>(i); })},
        {"lagged-triples", "all", "one word in 3 is the sum of the 11th and 40th before",
         now_and_then(3, [](Words w, Index i) { return w[i - 11] + w[i - 40]; })},
        {"lagged-residues", "all", "the 24th and 55th words before, rotated and added",
         recurrence(55, [](Past x) { return std::rotl(x[23], 7) + std::rotl(x[54], 18); })},
        {"four-residues", "all", "the 2nd, 9th and 20th words before, rotated and added",
         recurrence(20,
                    [](Past x) {
                        return std::rotl(x[1], 5) + std::rotl(x[8], 12) + std::rotl(x[19], 23);
                    })},
        {"blocked-lattice", "all", "a subtractive generator that drops 33 words in 44",
         by_place(ThinnedSum{})},
        {"distant-sum", "all", "a sum with lags 5,000 and 12,007, plus a constant",
         recurrence(12'007, [](Past x) { return x[4999] + x[12'006] + 0x9e3779b9; })},
        {"distant-multiple", "all", "multiply-with-carry with lag 3,001",
         recurrence(3001,
                    [sum = std::uint64_t{0}](Past x) mutable {
                        return static_cast<Word>(sum = 5115 * std::uint64_t{x[3000]} + (sum >> 32));
                    })},
        {"shifted-sum", "all", "a sum of shifted copies of two words",
         recurrence(2,
                    [](Past x) {
                        return (x[0] << 21) + (x[0] << 9) + (x[0] >> 27) + x[1] + (x[1] << 18);
                    })},
        {"shuffled-lattice", "all", "an LCG behind a table of 16", by_place(ShuffledLcg{})},
    };
}

constexpr double unlimited_effort = 1e9;

struct TrialRun {
    std::optional<stats::Evidence> evidence;
    std::uint64_t words = 0;
    std::uint64_t rounds = 0;
    double model_nanoseconds = 0;
};

// Feeds one test until it has ended this many rounds and has something to say.
TrialRun run_rounds(const bits::SuiteEntry& entry, input::WordSource& source,
                    std::uint64_t rounds) {
    constexpr double nanoseconds_a_word = 2, nanoseconds_a_run = 2e4;
    constexpr std::uint64_t largest_block = 1 << 15;
    const int width = source.width();
    const bits::TestShape shape{entry.view.unit(width), entry.bits};
    const std::unique_ptr<bits::BitTest> model = entry.kind->make(shape);
    bits::ScheduledTest test(entry.name(), entry.kind->make(shape), entry.view, width,
                             {unlimited_effort});
    TrialRun run{.model_nanoseconds = nanoseconds_a_run};
    bits::Block block;
    while (!run.evidence) {
        const bits::Round round = model->round(run.rounds++);
        run.model_nanoseconds += round.nanoseconds;
        while (test.state().progress.rounds < run.rounds) {
            const std::uint64_t count =
                std::min(largest_block, (round.bits / shape.unit + 63) / 64 * 64);
            block.storage.clear();
            source.read({block.storage.extend(count * width), count * width / 8});
            block.span = block.storage.span(width, run.words);
            test.consume(block);
            run.words += count;
        }
        if (run.rounds < rounds) continue;
        for (stats::Evidence& evidence : test.look()) run.evidence = std::move(evidence);
    }
    run.model_nanoseconds += nanoseconds_a_word * static_cast<double>(run.words);
    return run;
}

// As many rounds as fit a fixed cost, and at least three.
std::uint64_t rounds_of_large_trial(const bits::SuiteEntry& entry) {
    constexpr double nanoseconds = 3e6;
    const std::unique_ptr<bits::BitTest> model =
        entry.kind->make({entry.view.unit(32), entry.bits});
    std::uint64_t rounds = 0;
    for (double spent = 0; spent < nanoseconds; ++rounds) {
        const bits::Round round = model->round(rounds);
        spent += round.nanoseconds + static_cast<double>(round.bits) / entry.view.unit(32);
    }
    return std::max<std::uint64_t>(3, rounds - 1);
}

}  // namespace

std::unique_ptr<input::WordSource> make_distorted_source(const Distortion& distortion,
                                                         std::uint64_t seed) {
    return std::make_unique<DistortedSource>(distortion, seed);
}

std::span<const PlantedBitFault> planted_bit_faults() {
    static const std::vector<PlantedBitFault> faults = [] {
        std::vector<PlantedBitFault> all = faults_of_counts();
        std::ranges::move(faults_of_repeats(), std::back_inserter(all));
        std::ranges::move(faults_of_structure(), std::back_inserter(all));
        return all;
    }();
    return faults;
}

bits::SuiteEntry unhurried_entry(const bits::TestKind& kind, std::string_view view) {
    return {&kind, bits::parse_view(view), kind.bits.usual, {unlimited_effort}};
}

Calibration calibrate_bit_test(const bits::SuiteEntry& entry, TrialLength length,
                               double model_seconds, std::uint64_t seed) {
    const std::uint64_t rounds = length == TrialLength::smallest ? 1 : rounds_of_large_trial(entry);
    SplitMix seeds(seed);
    const std::array sources = {generators::make_builtin_generator("chacha8", seeds.next()),
                                generators::make_builtin_generator("pcg64", seeds.next())};
    Calibration calibration{entry.name()};
    for (double spent = 0; spent < model_seconds * 1e9 && !interrupted();) {
        const TrialRun run = run_rounds(entry, *sources[calibration.runs % 2], rounds);
        if (calibration.runs == 0) calibration.size = format_bytes(4 * run.words);
        calibration.add(run.evidence->log_p);
        spent += run.model_nanoseconds;
    }
    return calibration;
}

PowerCheck try_planted_fault(const PlantedBitFault& fault, std::uint64_t seed) {
    // A bounded effort, or the tests whose rounds grow would climb to their costliest at once.
    bits::SuiteEntry entry = unhurried_entry(bits::find_test_kind(fault.kind), fault.view);
    entry.allowance.effort = 500;
    const bits::Run run{{.bytes = 16 << 20, .entries = {entry}}};
    const Report report = bits::test_bits(*fault.make(seed), run, {.alpha = 1e-9});
    const bool caught = report.verdict == Verdict::fail;
    return {entry.name(), std::string(fault.description),
            fmt::format("{} {}", caught ? "failed at" : "passed",
                        format_bytes(report.bytes.value_or(0))),
            caught};
}

}  // namespace fairroll::selftest
