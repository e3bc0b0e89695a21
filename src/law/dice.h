#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "law/law.h"

namespace fairroll {

// "d12", "3d6", "2d6+1" or "d%"; nothing where the text is not dice. One die is an IntegerRange.
std::optional<DiscreteLaw> parse_dice(std::string_view text);

// The chance of each sum of `dice` rolls, least first, when face i + 1 has the chance faces[i].
std::vector<double> sum_chances(int dice, const std::vector<double>& faces);

// The same for fair dice, in time that does not grow with the square of the sides.
std::vector<double> fair_sum_chances(int dice, int sides);

}  // namespace fairroll
