#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/settings.h"
#include "experiment/compare/value_tally.h"
#include "result/report.h"

namespace fairroll {

// All that a comparison needs of one source.
struct TalliedSide {
    std::string name;
    ValueKind kind = ValueKind::number;
    std::vector<std::string> labels;
    std::optional<Notation> notation;
    std::vector<ValueTally> places;  // one for each value of a sample
    std::string digest;              // empty for a table of counts
    std::vector<std::string> notes;

    std::vector<LabelCount> label_counts(std::size_t place);
};

TalliedSide tally_samples(SampleSource& source, std::optional<std::uint64_t> limit,
                          const RunSettings& settings);

TalliedSide tally_table(const CountsTable& table);

}  // namespace fairroll
