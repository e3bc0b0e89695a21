#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "bits/bit_test.h"

namespace fairroll::bits {

// The values that a suite may give as a test's `bits`; all zero where it takes none.
struct BitsRange {
    int least = 0;
    int usual = 0;
    int most = 0;
};

struct TestKind {
    std::string_view name;
    std::string_view description;
    BitsRange bits;
    std::unique_ptr<BitTest> (*make)(TestShape shape);  // null where words are too narrow for it
};

std::span<const TestKind> test_kinds();
const TestKind& find_test_kind(std::string_view name);

inline constexpr int correlation_lags = 5;         // of `bit-correlation`; 0 is the word itself
inline constexpr std::uint64_t lattice_sizes = 7;  // that `lattice` tries, one a round

// One maker for each kind of test. docs/guides/bit-tests.md gives their statistics and null laws.

std::unique_ptr<BitTest> make_bit_bias(TestShape shape);
std::unique_ptr<BitTest> make_bit_correlation(TestShape shape);
std::unique_ptr<BitTest> make_frequency(TestShape shape);
std::unique_ptr<BitTest> make_float_frequency(TestShape shape);
std::unique_ptr<BitTest> make_collisions(TestShape shape);
std::unique_ptr<BitTest> make_overlapping_collisions(TestShape shape);
std::unique_ptr<BitTest> make_birthday_spacings(TestShape shape);
std::unique_ptr<BitTest> make_commonest_word(TestShape shape);
std::unique_ptr<BitTest> make_gaps(TestShape shape);
std::unique_ptr<BitTest> make_block_weights(TestShape shape);
std::unique_ptr<BitTest> make_xor_weights(TestShape shape);
std::unique_ptr<BitTest> make_weight_patterns(TestShape shape);
std::unique_ptr<BitTest> make_linear_complexity(TestShape shape);
std::unique_ptr<BitTest> make_binary_rank(TestShape shape);
std::unique_ptr<BitTest> make_lattice(TestShape shape);
std::unique_ptr<BitTest> make_lagged_sum(TestShape shape);
std::unique_ptr<BitTest> make_equal_pairs(TestShape shape);
std::unique_ptr<BitTest> make_lagged_pairs(TestShape shape);
std::unique_ptr<BitTest> make_spectrum(TestShape shape);
std::unique_ptr<BitTest> make_period(TestShape shape);
std::unique_ptr<BitTest> make_restart(TestShape shape);
std::unique_ptr<BitTest> make_range_ends(TestShape shape);
std::unique_ptr<BitTest> make_residues(TestShape shape);
std::unique_ptr<BitTest> make_weight_products(TestShape shape);
std::unique_ptr<BitTest> make_counter_residues(TestShape shape);
std::unique_ptr<BitTest> make_counter_weights(TestShape shape);
std::unique_ptr<BitTest> make_word_parities(TestShape shape);
std::unique_ptr<BitTest> make_lagged_triples(TestShape shape);
std::unique_ptr<BitTest> make_lagged_residues(TestShape shape);
std::unique_ptr<BitTest> make_distant_sum(TestShape shape);
std::unique_ptr<BitTest> make_distant_multiple(TestShape shape);
std::unique_ptr<BitTest> make_shifted_sum(TestShape shape);
std::unique_ptr<BitTest> make_shuffled_lattice(TestShape shape);
std::unique_ptr<BitTest> make_blocked_lattice(TestShape shape);
std::unique_ptr<BitTest> make_power_strides(TestShape shape);
std::unique_ptr<BitTest> make_power_weights(TestShape shape);
std::unique_ptr<BitTest> make_bit_period(TestShape shape);
std::unique_ptr<BitTest> make_symbol_parities(TestShape shape);
std::unique_ptr<BitTest> make_counter_pairs(TestShape shape);
std::unique_ptr<BitTest> make_echo(TestShape shape);
std::unique_ptr<BitTest> make_sieved_collisions(TestShape shape);
std::unique_ptr<BitTest> make_four_residues(TestShape shape);
std::unique_ptr<BitTest> make_byte_weights(TestShape shape);

}  // namespace fairroll::bits
