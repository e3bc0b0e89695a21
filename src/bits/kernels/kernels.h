#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The hot loops of the bit tests. Each runs on the best instruction set that the processor has,
// and gives the same answer on all of them.
namespace fairroll::bits {

// Words one to a lane of 8, 16, 32 or 64 bits.
struct Lanes {
    const std::byte* data = nullptr;
    std::size_t count = 0;
    int bits = 32;
};

inline Lanes lanes_of(std::span<const std::uint64_t> words) {
    return {reinterpret_cast<const std::byte*>(words.data()), words.size(), 64};
}

// Adds to ones[i] the number of words that have bit i set.
void count_ones_by_bit(Lanes words, std::uint64_t* ones);

// The same for word[n] XOR (word[n + lag] rotated right), over all n that have such a partner.
// Lanes have 32 bits or more.
void count_differences_by_bit(Lanes words, std::size_t lag, int rotation, std::uint64_t* ones);

// The first n from `from` on where word[n] and word[n + 1] are the given pair; else the count.
std::size_t find_word_pair(Lanes words, std::size_t from, std::uint64_t first,
                           std::uint64_t second);

// The first n from `from` on where a word of `unit` bits starts with `run` equal bits; else the
// count. Lanes have 16 bits or more.
std::size_t find_word_near_end(Lanes words, std::size_t from, int unit, int run);

// Packs the `length` bits from `shift` up of each word: 1, 4, 8, 16 or 32, and fewer than a
// lane. The count is a multiple of 64.
void pack_fields(Lanes words, int shift, int length, std::byte* out);

// out[n] is the zeros less the ones among the `unit` bits of the XOR of word[n + j], over the set
// bits j of `members`. Lanes have 16 bits or more. The count is a multiple of 32.
void balance_xors(Lanes words, int unit, unsigned members, std::int16_t* out);

// The sum of a[n] * b[n], which must fit. The count is a multiple of 32.
std::int32_t sum_products(const std::int16_t* a, const std::int16_t* b, std::size_t count);

// The set bits of a ^ b ^ c, over a multiple of 8 limbs.
std::uint64_t count_odd_triples(const std::uint64_t* a, const std::uint64_t* b,
                                const std::uint64_t* c, std::size_t limbs);

// Adds to counts[s] how often each 16-bit symbol s comes.
void count_symbols(const std::byte* data, std::size_t symbols, std::uint64_t* counts);

enum class Weighing { plain, xor_of_pairs };

// The set bits of each block of `block_bytes` (a power of two from 4), or of the XOR of blocks
// 2i and 2i + 1.
void weigh_blocks(const std::byte* data, std::size_t block_bytes, Weighing weighing,
                  std::span<std::uint32_t> weights);

inline constexpr std::size_t first_pair_lag = 2;
inline constexpr std::size_t last_pair_lag = 33;

// How often the two bytes at i < `places` equal the two at i + lag, over all those lags.
// `places` is a multiple of 64, and the data is last_pair_lag + 1 bytes longer.
std::uint64_t count_equal_pairs(const std::byte* data, std::size_t places);

// The length of the shortest linear recurrence over GF(2) that yields the first 64 * limbs bits.
std::size_t linear_complexity(const std::byte* data, std::size_t limbs);

// The rank over GF(2) of the square matrix whose rows are the first side^2 bits; side % 64 == 0.
std::size_t binary_rank(const std::byte* data, std::size_t side);

}  // namespace fairroll::bits
