#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace fairroll {

// Finds items by their hash in a list that its owner keeps and only appends to. It is one flat
// table, where std::unordered_map would allocate for each item and hold a second copy of it.
class HashIndex {
public:
    // `is_sought` is asked about each place in the list whose item may be the one.
    template <class IsSought>
    std::optional<std::uint32_t> find(std::uint64_t hash, const IsSought& is_sought) const {
        if (slots_.empty()) return std::nullopt;
        const auto tag = static_cast<std::uint32_t>(hash);
        for (std::size_t at = tag;; ++at) {
            const Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.place == vacant) return std::nullopt;
            if (slot.tag == tag && is_sought(slot.place)) return slot.place;
        }
    }

    // Takes in the list's next item, and gives its place.
    std::uint32_t append(std::uint64_t hash);

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t place = vacant;
    };

    void put(Slot slot);

    std::vector<Slot> slots_;  // a power of 2, and at most half full
    std::uint32_t items_ = 0;
};

}  // namespace fairroll
