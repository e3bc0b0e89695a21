#include <algorithm>
#include <bit>
#include <cstring>

#include "bits/kernels/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/kernels/word_lanes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fairroll::bits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Narrow, class Tag>
HWY_INLINE void store_narrowed(hn::Vec<Tag> words, Tag /*tag*/, Narrow* out) {
    const hn::Rebind<Narrow, Tag> narrow;
    if constexpr (sizeof(Narrow) == sizeof(hn::TFromD<Tag>)) {
        hn::StoreU(words, narrow, out);
    } else if constexpr (sizeof(Narrow) == 1 && sizeof(hn::TFromD<Tag>) == 4) {
        // Highway 1.0.3 truncates these wrongly on its AVX3_DL target.
        const auto bytes = hn::BitCast(hn::RebindToSigned<Tag>(), words & hn::Set(Tag(), 255));
        hn::StoreU(hn::DemoteTo(narrow, bytes), narrow, out);
    } else {
        hn::StoreU(hn::TruncateTo(narrow, words), narrow, out);
    }
}

template <class Narrow, class Word>
void cut_fields(const Word* words, std::size_t count, int shift, std::byte* out) {
    const hn::CappedTag<Word, 64> tag;
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag))
        store_narrowed(hn::ShiftRightSame(hn::LoadU(tag, words + i), shift), tag,
                       reinterpret_cast<Narrow*>(out) + i);
}

template <class Word>
void cut_nibbles(const Word* words, std::size_t count, int shift, std::byte* out) {
    const hn::CappedTag<std::uint16_t, 32> tag;
    for (std::size_t i = 0; i < count; i += 64) {
        std::uint16_t pairs[32];
        cut_fields<std::uint8_t>(words + i, 64, shift, reinterpret_cast<std::byte*>(pairs));
        for (std::size_t j = 0; j < 32; j += hn::Lanes(tag)) {
            const auto both = hn::LoadU(tag, pairs + j) & hn::Set(tag, 0x0f0f);
            store_narrowed(both | hn::ShiftRight<4>(both), tag,
                           reinterpret_cast<std::uint8_t*>(out) + i / 2 + j);
        }
    }
}

template <class Word>
void cut_bits(const Word* words, std::size_t count, int shift, std::byte* out) {
    const hn::CappedTag<Word, 64> tag;
    const auto bit = hn::Set(tag, static_cast<Word>(Word{1} << shift));
    for (std::size_t i = 0; i < count; i += 64) {
        std::uint64_t limb = 0;
#pragma GCC unroll 8
        for (std::size_t j = 0; j < 64; j += hn::Lanes(tag)) {
            std::uint64_t some = 0;
            hn::StoreMaskBits(tag, hn::TestBit(hn::LoadU(tag, words + i + j), bit),
                              reinterpret_cast<std::uint8_t*>(&some));
            limb |= some << j;
        }
        std::memcpy(out + i / 8, &limb, sizeof limb);
    }
}

template <class Word>
void cut_from(Lanes lanes, int shift, int length, std::byte* out) {
    const auto* const words = reinterpret_cast<const Word*>(lanes.data);
    if (length == 1) return cut_bits(words, lanes.count, shift, out);
    if (length == 4) return cut_nibbles(words, lanes.count, shift, out);
    if (length == 8) return cut_fields<std::uint8_t>(words, lanes.count, shift, out);
    if constexpr (sizeof(Word) >= 4) {
        if (length == 16) return cut_fields<std::uint16_t>(words, lanes.count, shift, out);
        cut_fields<std::uint32_t>(words, lanes.count, shift, out);
    }
}

void cut(Lanes words, int shift, int length, std::byte* out) {
    if (words.bits == 64) return cut_from<std::uint64_t>(words, shift, length, out);
    if (words.bits == 32) return cut_from<std::uint32_t>(words, shift, length, out);
    if (words.bits == 16) return cut_from<std::uint16_t>(words, shift, length, out);
    cut_from<std::uint8_t>(words, shift, length, out);
}

template <class Word>
std::size_t find_near_end_of(Lanes lanes, std::size_t from, int unit, int run) {
    const hn::ScalableTag<Word> tag;
    const auto* const words = reinterpret_cast<const Word*>(lanes.data);
    // Adding the margin carries both ends of the range to its bottom.
    const Word margin = Word{1} << (unit - run);
    const Word above = (Word(~Word{0}) >> (lanes.bits - unit)) & ~(2 * margin - 1);
    const std::size_t step = hn::Lanes(tag);
    const auto rest_at = [&](std::size_t n) HWY_ATTR {
        return (hn::LoadU(tag, words + n) + hn::Set(tag, margin)) & hn::Set(tag, above);
    };
    std::size_t n = from;
    for (; n + 2 * step <= lanes.count; n += 2 * step) {
        const auto first = rest_at(n) == hn::Zero(tag), second = rest_at(n + step) == hn::Zero(tag);
        if (hn::AllFalse(tag, hn::Or(first, second))) continue;
        if (hn::AllFalse(tag, first)) return n + step + hn::FindFirstTrue(tag, second);
        return n + hn::FindFirstTrue(tag, first);
    }
    for (; n < lanes.count; ++n) {
        Word word;
        std::memcpy(&word, words + n, sizeof word);
        if (((word + margin) & above) == 0) break;
    }
    return n;
}

std::size_t find_near_end(Lanes words, std::size_t from, int unit, int run) {
    if (words.bits == 64) return find_near_end_of<std::uint64_t>(words, from, unit, run);
    if (words.bits == 32) return find_near_end_of<std::uint32_t>(words, from, unit, run);
    return find_near_end_of<std::uint16_t>(words, from, unit, run);
}

template <class Word>
void balance_of(Lanes lanes, int unit, unsigned members, std::int16_t* out) {
    const hn::CappedTag<Word, 32> tag;
    const auto* const words = reinterpret_cast<const Word*>(lanes.data);
    for (std::size_t i = 0; i < lanes.count; i += hn::Lanes(tag)) {
        auto bits = hn::Zero(tag);
        for (unsigned rest = members; rest != 0; rest &= rest - 1)
            bits = bits ^ hn::LoadU(tag, words + i + std::countr_zero(rest));
        const auto ones = hn::PopulationCount(bits);
        store_narrowed(hn::Set(tag, static_cast<Word>(unit)) - ones - ones, tag,
                       reinterpret_cast<std::uint16_t*>(out) + i);
    }
}

void balance(Lanes words, int unit, unsigned members, std::int16_t* out) {
    if (words.bits == 64) return balance_of<std::uint64_t>(words, unit, members, out);
    if (words.bits == 32) return balance_of<std::uint32_t>(words, unit, members, out);
    balance_of<std::uint16_t>(words, unit, members, out);
}

std::int32_t products(const std::int16_t* a, const std::int16_t* b, std::size_t count) {
    std::int32_t total = 0;
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < count; ++i) total += a[i] * b[i];
#else
    const hn::CappedTag<std::int16_t, 32> tag;
    const hn::RepartitionToWide<decltype(tag)> wide;
    auto sums = hn::Zero(wide), more = hn::Zero(wide);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag))
        sums = hn::ReorderWidenMulAccumulate(wide, hn::LoadU(tag, a + i), hn::LoadU(tag, b + i),
                                             sums, more);
    total = hn::GetLane(hn::SumOfLanes(wide, sums + more));
#endif
    return total;
}

std::uint64_t odd_triples(const std::uint64_t* a, const std::uint64_t* b, const std::uint64_t* c,
                          std::size_t limbs) {
    const hn::CappedTag<std::uint64_t, 8> tag;
    auto odd = hn::Zero(tag);
    for (std::size_t i = 0; i < limbs; i += hn::Lanes(tag))
        odd += hn::PopulationCount(hn::LoadU(tag, a + i) ^ hn::LoadU(tag, b + i) ^
                                   hn::LoadU(tag, c + i));
    return hn::GetLane(hn::SumOfLanes(tag, odd));
}

}  // namespace
}  // namespace fairroll::bits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fairroll::bits {

HWY_EXPORT(cut);
HWY_EXPORT(find_near_end);
HWY_EXPORT(balance);
HWY_EXPORT(products);
HWY_EXPORT(odd_triples);

void pack_fields(Lanes words, int shift, int length, std::byte* out) {
    HWY_DYNAMIC_DISPATCH(cut)(words, shift, length, out);
}

std::size_t find_word_near_end(Lanes words, std::size_t from, int unit, int run) {
    return HWY_DYNAMIC_DISPATCH(find_near_end)(words, from, unit, run);
}

void balance_xors(Lanes words, int unit, unsigned members, std::int16_t* out) {
    HWY_DYNAMIC_DISPATCH(balance)(words, unit, members, out);
}

std::int32_t sum_products(const std::int16_t* a, const std::int16_t* b, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(products)(a, b, count);
}

std::uint64_t count_odd_triples(const std::uint64_t* a, const std::uint64_t* b,
                                const std::uint64_t* c, std::size_t limbs) {
    return HWY_DYNAMIC_DISPATCH(odd_triples)(a, b, c, limbs);
}

}  // namespace fairroll::bits
#endif
