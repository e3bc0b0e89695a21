// Generators that read their words from a table of 256 entries.
#include <numeric>
#include <utility>

#include "generators/engines/families.h"
#include "generators/engines/splitmix.h"

namespace fairroll::engines {
namespace {

// One fixed table for every seed, which picks only the place to start.
struct FixedTable {
    u8 index;
    explicit FixedTable(u64 seed) : index(static_cast<u8>(seed)) {}
    u8 next() {
        static const auto table = seeded_words<u8, 256>(0);
        return table[++index];
    }
    void jump(u64 words) { index += static_cast<u8>(words); }
};

// A 128-bit key, no keystream dropped, and four bytes to a word with the first lowest.
struct Rc4 {
    std::array<u8, 256> table{};
    u8 i = 0;
    u8 j = 0;

    explicit Rc4(u64 seed) {
        const auto key = seeded_words<u8, 16>(seed);
        std::iota(table.begin(), table.end(), 0);
        u8 partner = 0;
        for (std::size_t place = 0; place < table.size(); ++place) {
            partner += table[place] + key[place % key.size()];
            std::swap(table[place], table[partner]);
        }
    }

    u32 next() {
        u32 word = 0;
        for (int byte = 0; byte < 4; ++byte) {
            const u8 first = table[++i];
            j += first;
            const u8 second = table[i] = std::exchange(table[j], first);
            word |= u32{table[static_cast<u8>(first + second)]} << 8 * byte;
        }
        return word;
    }
};

}  // namespace

Family byte_table_family() {
    return {
        builtin<FixedTable>("table256", "A fixed table of 256 bytes, read in a circle",
                            "after early console and PC games", {"table"}),
        builtin<Rc4>("rc4", "The RC4 keystream, once behind arc4random", "Rivest 1987"),
    };
}

}  // namespace fairroll::engines
