#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <span>
#include <tuple>

namespace fairroll::bits {

// Turns counts of patterns into the sum of each product of their signs. The size is a power of two.
template <class Count>
void walsh_transform(std::span<Count> values) {
    constexpr std::size_t batch = 16;  // a fixed length, which compilers turn into vectors
    const std::size_t size = values.size();
    if (size <= batch) {
#pragma GCC unroll 4
        for (std::size_t half = 1; half < batch; half *= 2) {
#pragma GCC unroll 16
            for (std::size_t i = 0; i < batch; ++i) {
                if ((i & half) != 0 || i + half >= size) continue;
                const Count low = values[i], high = values[i + half];
                values[i] = low + high;
                values[i + half] = low - high;
            }
        }
        return;
    }
    walsh_transform(values.first(size / 2));
    walsh_transform(values.last(size / 2));
    for (std::size_t i = 0; i < size / 2; i += batch) {
        std::array<Count, batch> low, high;
        std::memcpy(low.data(), &values[i], sizeof low);
        std::memcpy(high.data(), &values[i + size / 2], sizeof high);
#pragma GCC unroll 16
        for (std::size_t j = 0; j < batch; ++j) values[i + j] = low[j] + high[j];
#pragma GCC unroll 16
        for (std::size_t j = 0; j < batch; ++j) values[i + size / 2 + j] = low[j] - high[j];
    }
}

struct Parity {
    std::size_t mask = 1;
    double lead = 0;  // of the patterns whose masked bits have an even XOR, over the others
};

// The XOR that leans furthest, among the masks 1, 1 + step, ... The counts are transformed.
template <class Count>
Parity furthest_parity(std::span<Count> counts, std::size_t step = 1) {
    walsh_transform(counts);
    std::size_t mask = 1;
    Count most = 0;
    for (std::size_t other = 1; other < counts.size(); other += step) {
        if (std::abs(counts[other]) <= most) continue;
        most = std::abs(counts[other]);
        mask = other;
    }
    return {mask, static_cast<double>(counts[mask])};
}

// The like for patterns in base 3: `mix` turns the three values of a digit into its three sums.
template <class Value, class Mix>
void transform_by_threes(std::span<Value> values, Mix mix) {
    for (std::size_t step = 1; step < values.size(); step *= 3)
        for (std::size_t start = 0; start < values.size(); start += 3 * step)
            for (std::size_t i = start; i < start + step; ++i)
                std::tie(values[i], values[i + step], values[i + 2 * step]) =
                    mix(values[i], values[i + step], values[i + 2 * step]);
}

}  // namespace fairroll::bits
