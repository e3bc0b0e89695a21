#pragma once

#include <vector>

#include "battery/outcomes/rows/permutation_counts.h"
#include "stats/evidence.h"

namespace fairroll {

// Tests that the counted permutations are uniform; the shares sum to at most 1.
std::vector<Evidence> test_permutations(const PermutationCounts& counts);

}  // namespace fairroll
