#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "base/low_mask.h"

namespace fairroll::bits {

// Words of `unit` bits packed with no gaps, lowest bit first. Every test reads this one form,
// whatever the source's width and the view. At least 16 bytes past the end can be read.
struct BitSpan {
    const std::byte* data = nullptr;
    std::uint64_t words = 0;
    int unit = 0;
    std::uint64_t first_word = 0;  // its place in the stream

    std::uint64_t bits() const { return words * unit; }

    template <class Symbol>
    std::size_t count() const {
        return bits() / (8 * sizeof(Symbol));
    }

    template <class Symbol>
    Symbol at(std::size_t index) const {
        Symbol symbol;
        std::memcpy(&symbol, data + index * sizeof(Symbol), sizeof(Symbol));
        return symbol;
    }

    // The 1 to 64 bits that start at bit `offset`.
    std::uint64_t field(std::uint64_t offset, int length) const {
        std::uint64_t value;
        std::memcpy(&value, data + offset / 8, sizeof value);
        value >>= offset % 8;
        if (length > 56) value |= std::uint64_t(data[offset / 8 + 8]) << 1 << (63 - offset % 8);
        return value & low_mask(length);
    }

    std::uint64_t word(std::uint64_t index) const { return field(index * unit, unit); }

    // `count` points of `length` bits that start `step` bits apart.
    template <class Point>
    void unpack(int length, int step, std::size_t count, std::vector<Point>& points) const {
        points.resize(count);
        const BitSpan local = *this;  // lets the compiler see that writes do not change it
        for (std::size_t i = 0; i < count; ++i)
            points[i] = static_cast<Point>(local.field(i * step, length));
    }
};

// Storage for a BitSpan that grows at its end.
class BitBuffer {
public:
    BitBuffer() = default;
    BitBuffer(std::span<const std::uint64_t> limbs, std::uint64_t bits)
        : limbs_(limbs.begin(), limbs.end()), bits_(bits) {}

    std::uint64_t bits() const { return bits_; }
    std::span<const std::uint64_t> limbs() const { return limbs_; }
    BitSpan span(int unit, std::uint64_t first_word) const {
        return {reinterpret_cast<const std::byte*>(limbs_.data()), bits_ / unit, unit, first_word};
    }

    void clear() { bits_ = 0; }
    void reserve(std::uint64_t bits) { limbs_.reserve(limbs_for(bits)); }

    // Grows by `bits` from a whole byte on, and gives the new room for the caller to fill.
    std::byte* extend(std::uint64_t bits) {
        const std::uint64_t start = bits_ / 8;
        bits_ += bits;
        if (limbs_.size() < limbs_for(bits_)) limbs_.resize(limbs_for(bits_));
        return reinterpret_cast<std::byte*>(limbs_.data()) + start;
    }

    // Appends field(0) to field(count - 1), each of `length` bits with none set above.
    template <class Field>
    void append(std::uint64_t count, int length, Field field) {
        std::size_t limb = bits_ / 64;
        int used = static_cast<int>(bits_ % 64);
        extend(count * length);
        std::uint64_t* const limbs = limbs_.data();
        std::uint64_t pending = used == 0 ? 0 : limbs[limb] & low_mask(used);
        std::uint64_t i = 0;
        if (used == 0 && 64 % length == 0) {  // whole limbs, with no carry from one to the next
            for (const std::uint64_t fields = 64 / length; i + fields <= count; i += fields) {
                std::uint64_t whole = 0;
                for (std::uint64_t j = 0; j < fields; ++j) whole |= field(i + j) << j * length;
                limbs[limb++] = whole;
            }
        }
        for (; i < count; ++i) {
            const std::uint64_t value = field(i);
            pending |= value << used;
            used += length;
            if (used < 64) continue;
            limbs[limb++] = pending;
            used -= 64;
            pending = value >> 1 >> (length - used - 1);
        }
        limbs[limb] = pending;
    }

    static std::size_t limbs_for(std::uint64_t bits) { return bits / 64 + 3; }

private:
    // A vector that straddles two cache lines takes twice as long to load.
    std::vector<std::uint64_t, boost::alignment::aligned_allocator<std::uint64_t, 64>> limbs_;
    std::uint64_t bits_ = 0;
};

}  // namespace fairroll::bits
