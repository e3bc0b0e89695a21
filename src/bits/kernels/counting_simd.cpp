#include <array>
#include <cstring>

#include "bits/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/kernels/counting_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fairroll::bits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint64_t>;
using Limbs = hn::Vec<Tag>;

// Counts each of the 64 bit positions over many vectors. Carry-save adders fold 16 vectors into
// one, so that only one in 16 is spread into counters.
class ColumnCounter {
public:
    static constexpr std::size_t batch = 16;
    static constexpr std::size_t most_batches = 255;  // the counters are bytes

    HWY_INLINE ColumnCounter() {
        for (Limbs& plane : planes_) plane = hn::Zero(Tag());
        for (Limbs& counter : sixteens_) counter = hn::Zero(Tag());
    }

    template <class Load>
    HWY_INLINE void add_batch(const Load& load) {
        const Limbs carry = fold<3>(load, 0);
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; ++bit) sixteens_[bit] += byte_bits(carry, bit);
    }

    HWY_INLINE void flush(int lane_bits, std::uint64_t* ones) const {
        const Limbs even_bytes = hn::Set(Tag(), 0x00ff00ff00ff00ff);
        for (int bit = 0; bit < 8; ++bit) {
            Limbs rest = hn::Zero(Tag());
            for (int level = 3; level >= 0; --level)
                rest = rest + rest + byte_bits(planes_[level], bit);
            for (int odd = 0; odd < 2; ++odd) {
                const Limbs many = hn::ShiftRightSame(sixteens_[bit], 8 * odd) & even_bytes;
                const Limbs few = hn::ShiftRightSame(rest, 8 * odd) & even_bytes;
                const std::uint64_t totals =
                    hn::GetLane(hn::SumOfLanes(Tag(), hn::ShiftLeft<4>(many) + few));
                for (int shift = 0; shift < 64; shift += 16)
                    ones[(shift + 8 * odd + bit) & (lane_bits - 1)] += totals >> shift & 0xffff;
            }
        }
    }

private:
    static HWY_INLINE Limbs byte_bits(Limbs limbs, int bit) {
        return hn::ShiftRightSame(limbs, bit) & hn::Set(Tag(), 0x0101010101010101);
    }

    // Adds 2^(Level + 1) vectors into the planes up to Level, and gives the carry out.
    template <int Level, class Load>
    HWY_INLINE Limbs fold(const Load& load, std::size_t first) {
        Limbs a, b;
        if constexpr (Level == 0) {
            a = load(first);
            b = load(first + 1);
        } else {
            a = fold<Level - 1>(load, first);
            b = fold<Level - 1>(load, first + (1 << Level));
        }
        const Limbs carry = (a & b) | ((a ^ b) & planes_[Level]);
        planes_[Level] = planes_[Level] ^ a ^ b;
        return carry;
    }

    // The methods of std::array are compiled without this target's instructions.
    Limbs planes_[4];
    Limbs sixteens_[8];
};

struct PlainLoad {
    const std::byte* words;
    const std::byte* partners;
    int rotation;

    static HWY_INLINE Limbs limbs_at(const std::byte* place, std::size_t vector) {
        const auto* limbs = reinterpret_cast<const std::uint64_t*>(place);
        return hn::LoadU(Tag(), limbs + vector * hn::Lanes(Tag()));
    }
    HWY_INLINE Limbs operator()(std::size_t vector) const { return limbs_at(words, vector); }
};

template <int LaneBits>
struct DifferenceLoad : PlainLoad {
    HWY_INLINE Limbs operator()(std::size_t vector) const {
        const Limbs partner = limbs_at(partners, vector);
        const Limbs down = partner >> hn::Set(Tag(), rotation);
        const Limbs up = partner << hn::Set(Tag(), (LaneBits - rotation) % LaneBits);
        if constexpr (LaneBits == 64) return limbs_at(words, vector) ^ (down | up);
        const Limbs stays = hn::Set(Tag(), (0xffffffffU >> rotation) * 0x100000001U);
        return limbs_at(words, vector) ^ ((stays & down) | hn::AndNot(stays, up));
    }
};

template <class Load>
void count_columns(Load load, std::size_t bytes, int lane_bits, std::uint64_t* ones) {
    constexpr std::size_t batch_bytes = ColumnCounter::batch * sizeof(Limbs);
    while (bytes > 0) {
        ColumnCounter counter;
        std::size_t batches = 1;
        for (; batches < ColumnCounter::most_batches && bytes >= batch_bytes; ++batches) {
            counter.add_batch(load);
            load.words += batch_bytes;
            load.partners += batch_bytes;
            bytes -= batch_bytes;
        }
        if (bytes > 0 && bytes < batch_bytes) {
            std::array<std::byte, batch_bytes> words{}, partners{};
            std::memcpy(words.data(), load.words, bytes);
            std::memcpy(partners.data(), load.partners, bytes);
            Load padded = load;
            padded.words = words.data();
            padded.partners = partners.data();
            counter.add_batch(padded);
            bytes = 0;
        }
        counter.flush(lane_bits, ones);
    }
}

void ones_by_bit(Lanes words, std::uint64_t* ones) {
    count_columns(PlainLoad{words.data, words.data, 0}, words.count * words.bits / 8, words.bits,
                  ones);
}

void differences_by_bit(Lanes words, std::size_t lag, int rotation, std::uint64_t* ones) {
    const PlainLoad places{words.data, words.data + lag * words.bits / 8, rotation};
    const std::size_t bytes = (words.count - lag) * words.bits / 8;
    if (words.bits == 64) return count_columns(DifferenceLoad<64>{places}, bytes, 64, ones);
    count_columns(DifferenceLoad<32>{places}, bytes, 32, ones);
}

// A byte a symbol nearly fits the first-level cache, which on many symbols pays for adding up.
void tally_symbols(const std::byte* data, std::size_t symbols, std::uint64_t* counts) {
    constexpr std::size_t cells = 1 << 16;
    const auto symbol_at = [=](std::size_t i) {
        std::uint16_t symbol;
        std::memcpy(&symbol, data + 2 * i, sizeof symbol);
        return symbol;
    };
    if (symbols < cells / 2) {
        for (std::size_t i = 0; i < symbols; ++i) ++counts[symbol_at(i)];
        return;
    }
    std::uint8_t low_bytes[cells] = {};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < symbols; ++i) {
        const std::size_t symbol = symbol_at(i);
        if (++low_bytes[symbol] == 0) counts[symbol] += 256;
    }
    for (std::size_t symbol = 0; symbol < cells; ++symbol) counts[symbol] += low_bytes[symbol];
}

template <class Limb, Weighing How>
HWY_INLINE int weigh_limb(const std::byte* place, std::size_t block_bytes) {
    Limb limb, partner = 0;
    std::memcpy(&limb, place, sizeof limb);
    if (How == Weighing::xor_of_pairs) std::memcpy(&partner, place + block_bytes, sizeof limb);
    return __builtin_popcountll(limb ^ partner);
}

template <Weighing How>
constexpr std::size_t blocks_a_weight = How == Weighing::plain ? 1 : 2;

// The size is a constant so that the loop over limbs unrolls.
template <Weighing How, std::size_t Bytes>
void weigh_small(const std::byte* data, std::span<std::uint32_t> out) {
    using Limb = std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>;
    for (std::size_t i = 0; i < out.size(); ++i) {
        int weight = 0;
#pragma GCC unroll 4
        for (std::size_t at = 0; at < Bytes; at += sizeof(Limb))
            weight += weigh_limb<Limb, How>(data + blocks_a_weight<How> * i * Bytes + at, Bytes);
        out[i] = weight;
    }
}

template <Weighing How>
void weigh_as(const std::byte* data, std::size_t bytes, std::span<std::uint32_t> out) {
    if (bytes == 4) return weigh_small<How, 4>(data, out);
    if (bytes == 8) return weigh_small<How, 8>(data, out);
    if (bytes == 16) return weigh_small<How, 16>(data, out);
    if (bytes == 32) return weigh_small<How, 32>(data, out);
    const hn::CappedTag<std::uint64_t, 8> tag;
    const auto* limbs = reinterpret_cast<const std::uint64_t*>(data);
    for (std::uint32_t& weight : out) {
        auto weights = hn::Zero(tag);
        for (std::size_t at = 0; at < bytes / 8; at += hn::Lanes(tag)) {
            auto bits = hn::LoadU(tag, limbs + at);
            if (How == Weighing::xor_of_pairs) bits = bits ^ hn::LoadU(tag, limbs + at + bytes / 8);
            weights += hn::PopulationCount(bits);
        }
        weight = hn::GetLane(hn::SumOfLanes(tag, weights));
        limbs += blocks_a_weight<How> * bytes / 8;
    }
}

void weigh(const std::byte* data, std::size_t bytes, Weighing how, std::span<std::uint32_t> out) {
    if (how == Weighing::plain) return weigh_as<Weighing::plain>(data, bytes, out);
    weigh_as<Weighing::xor_of_pairs>(data, bytes, out);
}

template <class Word>
std::size_t find_pair_of(Lanes lanes, std::size_t from, Word first, Word second) {
    const hn::ScalableTag<Word> tag;
    const auto* const words = reinterpret_cast<const Word*>(lanes.data);
    const std::size_t step = hn::Lanes(tag);
    std::size_t n = from;
    const auto holds = [&](std::size_t at, Word word)
                           HWY_ATTR { return hn::LoadU(tag, words + at) == hn::Set(tag, word); };
    for (; n + 2 * step < lanes.count; n += 2 * step) {
        const auto starts = holds(n, first), later_starts = holds(n + step, first);
        if (hn::AllFalse(tag, hn::Or(starts, later_starts))) continue;
        if (!hn::AllFalse(tag, hn::Or(hn::And(starts, holds(n + 1, second)),
                                      hn::And(later_starts, holds(n + step + 1, second)))))
            break;
    }
    const Word pair[] = {first, second};
    for (; n + 1 < lanes.count; ++n)
        if (std::memcmp(words + n, pair, sizeof pair) == 0) return n;
    return lanes.count;
}

std::size_t find_pair(Lanes words, std::size_t from, std::uint64_t first, std::uint64_t second) {
    if (words.bits == 64) return find_pair_of<std::uint64_t>(words, from, first, second);
    if (words.bits == 32) return find_pair_of<std::uint32_t>(words, from, first, second);
    if (words.bits == 16) return find_pair_of<std::uint16_t>(words, from, first, second);
    return find_pair_of<std::uint8_t>(words, from, first, second);
}

using PairTag = hn::CappedTag<std::uint16_t, 32>;

HWY_INLINE hn::Vec<PairTag> pairs_at(const std::byte* place) {
    return hn::LoadU(PairTag(), reinterpret_cast<const std::uint16_t*>(place));
}

std::uint64_t equal_pairs(const std::byte* data, std::size_t places) {
    const PairTag tag;
    std::uint64_t matches = 0;
    for (const std::byte* at = data; at < data + places; at += 2 * hn::Lanes(tag)) {
        // A match is rare, so first ask cheaply whether any lag has one.
        const auto even = pairs_at(at), odd = pairs_at(at + 1);
        auto least_even = even ^ pairs_at(at + first_pair_lag);
        auto least_odd = odd ^ pairs_at(at + last_pair_lag + 1);
#pragma GCC unroll 32
        for (std::size_t ahead = first_pair_lag + 1; ahead <= last_pair_lag; ++ahead) {
            const auto later = pairs_at(at + ahead);
            least_even = hn::Min(least_even, even ^ later);
            least_odd = hn::Min(least_odd, odd ^ later);
        }
        if (hn::AllFalse(tag, hn::Min(least_even, least_odd) == hn::Zero(tag))) continue;
        for (std::size_t lag = first_pair_lag; lag <= last_pair_lag; ++lag)
            matches += hn::CountTrue(tag, even == pairs_at(at + lag)) +
                       hn::CountTrue(tag, odd == pairs_at(at + lag + 1));
    }
    return matches;
}

}  // namespace
}  // namespace fairroll::bits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fairroll::bits {

HWY_EXPORT(ones_by_bit);
HWY_EXPORT(differences_by_bit);
HWY_EXPORT(tally_symbols);
HWY_EXPORT(weigh);
HWY_EXPORT(find_pair);
HWY_EXPORT(equal_pairs);

void count_ones_by_bit(Lanes words, std::uint64_t* ones) {
    HWY_DYNAMIC_DISPATCH(ones_by_bit)(words, ones);
}

void count_differences_by_bit(Lanes words, std::size_t lag, int rotation, std::uint64_t* ones) {
    if (words.count > lag) HWY_DYNAMIC_DISPATCH(differences_by_bit)(words, lag, rotation, ones);
}

void count_symbols(const std::byte* data, std::size_t symbols, std::uint64_t* counts) {
    HWY_DYNAMIC_DISPATCH(tally_symbols)(data, symbols, counts);
}

void weigh_blocks(const std::byte* data, std::size_t block_bytes, Weighing weighing,
                  std::span<std::uint32_t> weights) {
    HWY_DYNAMIC_DISPATCH(weigh)(data, block_bytes, weighing, weights);
}

std::size_t find_word_pair(Lanes words, std::size_t from, std::uint64_t first,
                           std::uint64_t second) {
    return HWY_DYNAMIC_DISPATCH(find_pair)(words, from, first, second);
}

std::uint64_t count_equal_pairs(const std::byte* data, std::size_t places) {
    return HWY_DYNAMIC_DISPATCH(equal_pairs)(data, places);
}

}  // namespace fairroll::bits
#endif
