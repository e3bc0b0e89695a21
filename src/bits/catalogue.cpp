#include "bits/catalogue.h"

#include <array>
#include <string>

#include "base/error.h"

namespace fairroll::bits {
namespace {

constexpr auto all_kinds = std::to_array<TestKind>({
    {"bit-bias", "How often each bit is 1", {}, make_bit_bias},
    {"bit-correlation",
     "Every pair of bits, in a word and up to 4 words apart",
     {},
     make_bit_correlation},
    {"chi-square", "Frequencies of symbols, serial pairs and triples", {1, 8, 20}, make_frequency},
    {"float-frequency",
     "Mantissas after each run of leading zeros",
     {4, 10, 16},
     make_float_frequency},
    {"collisions", "Too many or too few repeated points", {16, 32, 42}, make_collisions},
    {"overlapping-collisions",
     "The same on points that move on by one word",
     {24, 32, 42},
     make_overlapping_collisions},
    {"birthday-spacings",
     "Repeated distances between sorted points",
     {28, 32, 64},
     make_birthday_spacings},
    {"commonest-word", "One word that comes too often", {}, make_commonest_word},
    {"gaps", "Distances between equal symbols", {3, 16, 20}, make_gaps},
    {"block-weights", "Set bits in blocks of 4 bytes to 2 KiB", {}, make_block_weights},
    {"xor-weights", "Set bits in the XOR of neighbouring blocks", {}, make_xor_weights},
    {"weight-patterns",
     "Dependence between heavy and light blocks, at every scale",
     {2, 10, 16},
     make_weight_patterns},
    {"linear-complexity", "The shortest recurrence over GF(2)", {}, make_linear_complexity},
    {"binary-rank", "The rank of bit matrices over GF(2)", {}, make_binary_rank},
    {"lattice", "A small integer relation among consecutive words", {}, make_lattice},
    {"lagged-sum", "A word that is the sum or difference of two earlier ones", {}, make_lagged_sum},
    {"equal-pairs", "Byte pairs that come again at short lags", {}, make_equal_pairs},
    {"spectrum", "A line in the Fourier spectrum", {}, make_spectrum},
    {"period", "A cycle", {}, make_period},
    {"restart", "The first words coming again", {}, make_restart},
    {"range-ends", "Words at either end of the range", {}, make_range_ends},
    {"residues", "Sums of neighbouring words modulo 3", {8, 64, 64}, make_residues},
    {"weight-products",
     "Set bits in one XOR of neighbouring words against another",
     {8, 64, 64},
     make_weight_products},
    {"counter-residues",
     "Sums modulo 3 once a small counter is cancelled",
     {},
     make_counter_residues},
    {"counter-weights",
     "Set bits in XORs of neighbours once a small counter is cancelled",
     {},
     make_counter_weights},
    {"word-parities", "Every XOR of the bits of a wide field", {14, 16, 24}, make_word_parities},
    {"lagged-triples", "The top bits of any three words up to 384 apart", {}, make_lagged_triples},
    {"distant-sum",
     "A sum or difference of two words far back, plus any counter",
     {},
     make_distant_sum},
    {"distant-multiple", "A small multiple of one word far back", {}, make_distant_multiple},
    {"shifted-sum", "A word that is near a sum of shifted earlier ones", {}, make_shifted_sum},
    {"shuffled-lattice", "A lattice behind a shuffling table", {}, make_shuffled_lattice},
    {"power-strides", "Words that lie a power of two apart", {}, make_power_strides},
    {"bit-period", "A cycle in one bit", {}, make_bit_period},
    {"lagged-residues",
     "The remainders by 3 of any three words up to 384 apart",
     {},
     make_lagged_residues},
    {"blocked-lattice",
     "A small integer relation that holds once in each block of words",
     {},
     make_blocked_lattice},
    {"power-weights", "Set bits in words that lie a power of two apart", {}, make_power_weights},
    {"symbol-parities",
     "Frequencies of symbols, and every XOR of their bits",
     {4, 16, 20},
     make_symbol_parities},
    {"counter-pairs", "Pairs of bytes at one place in every 256 words", {}, make_counter_pairs},
    {"echo", "Steps between words that come again at any distance", {}, make_echo},
    {"byte-weights", "Light, balanced and heavy bytes, nine in a row", {}, make_byte_weights},
    {"four-residues",
     "The remainders by 3 of any four words up to 80 apart",
     {},
     make_four_residues},
    {"sieved-collisions",
     "Too many or too few repeats among wide points",
     {24, 24, 48},
     make_sieved_collisions},
    {"lagged-pairs", "One bit against itself, up to 1,088 words before", {}, make_lagged_pairs},
});

}  // namespace

std::span<const TestKind> test_kinds() { return all_kinds; }

const TestKind& find_test_kind(std::string_view name) {
    std::vector<std::string> known;
    for (const TestKind& kind : test_kinds()) {
        if (kind.name == name) return kind;
        known.emplace_back(kind.name);
    }
    throw unknown_name("test", name, known);
}

}  // namespace fairroll::bits
