#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "bits/bit_span.h"
#include "bits/kernels/kernels.h"

namespace fairroll::bits {

// A span's words one to a lane, as the SIMD kernels take them.
class WordLanes {
public:
    static int unpacked_bits(int unit) { return unit <= 32 ? 32 : 64; }

    // Valid until the next call. Free where the words fill lanes of `narrowest` bits or more.
    Lanes of(const BitSpan& span, int narrowest) {
        if (span.unit >= narrowest && std::has_single_bit(static_cast<unsigned>(span.unit)))
            return {span.data, span.words, span.unit};
        const auto unpacked = [&](auto& lanes) {
            span.unpack(span.unit, span.unit, span.words, lanes);
            return Lanes{reinterpret_cast<const std::byte*>(lanes.data()), span.words,
                         unpacked_bits(span.unit)};
        };
        return span.unit < 32 ? unpacked(narrow_) : unpacked(wide_);
    }

private:
    std::vector<std::uint32_t> narrow_;
    std::vector<std::uint64_t> wide_;
};

}  // namespace fairroll::bits
