#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/compare/compare_counts.h"
#include "source/samples/counts_table.h"

namespace fairroll {

struct NumericSide {
    std::string name;
    std::vector<CountedValue> counts;  // in rising order, NaN last
    std::optional<Notation> notation;
};

// As compare_counts, with the Kolmogorov-Smirnov test. Where values seldom repeat, the rows are
// ranges that hold equal parts of all the samples.
Report compare_numbers(std::vector<NumericSide> sides, const CompareOptions& options);

std::string number_label(double value);

}  // namespace fairroll
