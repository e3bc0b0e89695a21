#pragma once

#include <cstdint>
#include <optional>

#include "source/tables/text_input.h"
#include "source/tables/weight_table.h"

// Minecraft's loot tables: {"pools": [{"entries": [{"name": ..., "weight": ...}]}]}.
namespace fairroll {

bool is_loot_table(const TextInput& json);

// The entries of one pool, counted from 1, which must be given where there are several.
WrittenWeights read_loot_table(TextInput& json, std::optional<std::uint64_t> pool);

}  // namespace fairroll
