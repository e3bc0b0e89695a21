#include "source/samples/hash_index.h"

#include <algorithm>

namespace fairroll {

std::uint32_t HashIndex::append(std::uint64_t hash) {
    constexpr std::size_t fewest_slots = 16;
    if (items_ == slots_.size() / 2) {
        std::vector<Slot> earlier(std::max(fewest_slots, 2 * slots_.size()));
        earlier.swap(slots_);
        for (const Slot slot : earlier)
            if (slot.place != vacant) put(slot);
    }
    put({static_cast<std::uint32_t>(hash), items_});
    return items_++;
}

void HashIndex::put(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = slot.tag & mask;
    while (slots_[at].place != vacant) at = (at + 1) & mask;
    slots_[at] = slot;
}

}  // namespace fairroll
