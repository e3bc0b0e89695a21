#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "battery/outcomes/discrete/outcome_tally.h"
#include "stats/evidence.h"

// Tests of how often each outcome came.
namespace fairroll {

// What is known of the order in which the samples came.
enum class SampleOrder { as_drawn, lost };

struct CountInput {
    const OutcomeTally& tally;
    SampleOrder order = SampleOrder::as_drawn;
    double alpha = 1e-3;
    std::optional<double> tolerance;  // the relative bias that is acceptable
};

// What a failure shows, which decides whether a tolerance can excuse it.
enum class CountConcern {
    bias_of_cells,
    bias_of_values,  // finer than a cell, where cells are bins
    evenness,
    never_excused,
};

struct CountTest {
    std::string_view name;
    std::string_view description;
    double weight = 0;  // relative to the other tests that suit the law
    CountConcern concern = CountConcern::bias_of_cells;
    bool (*suits)(const OutcomeCells&) = nullptr;

    // Gives nothing where the sample is too small; that depends on its size alone.
    std::optional<Evidence> (*read)(const CountInput&) = nullptr;
};

const std::vector<CountTest>& count_tests();

// Every test that suits the law, named, with shares that sum to at most 1. Under a tolerance the
// tests of bias are still shown, but their weight goes to the test named "tolerance".
std::vector<Evidence> count_evidence(const CountInput& input);

std::optional<Evidence> impossible_evidence(const CountInput& input);
std::optional<Evidence> frequencies_evidence(const CountInput& input);
std::optional<Evidence> chi_square_evidence(const CountInput& input);
std::optional<Evidence> single_cell_evidence(const CountInput& input);
std::optional<Evidence> missing_evidence(const CountInput& input);
std::optional<Evidence> coarse_bins_evidence(const CountInput& input);
std::optional<Evidence> cumulative_evidence(const CountInput& input);
std::optional<Evidence> mean_evidence(const CountInput& input);
std::optional<Evidence> residues_evidence(const CountInput& input);
std::optional<Evidence> too_even_evidence(const CountInput& input);
std::optional<Evidence> value_collisions_evidence(const CountInput& input);
std::optional<Evidence> value_spacings_evidence(const CountInput& input);
std::optional<Evidence> value_bit_bias_evidence(const CountInput& input);
std::optional<Evidence> value_bit_pairs_evidence(const CountInput& input);
std::optional<Evidence> tolerance_evidence(const CountInput& input);

}  // namespace fairroll
