#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/settings.h"
#include "law/law.h"
#include "resolve/words.h"
#include "result/report.h"
#include "source/mapping/mapping.h"

namespace fairroll {

// The arguments of `check SOURCE --map MAPPING`.
struct MappingCheck {
    SourceSpec source;
    WordOptions words;
    std::string mapping;
    std::optional<Law> law;  // none takes the mapping's own, or else the plainest that fits
    Parameters parameters;
    std::optional<std::uint64_t> samples;
    std::optional<double> tolerance;
    bool exact = false;
};

// Fills the whole report, its source and seed included.
Report check_mapping(const MappingCheck& check, const RunSettings& settings);

}  // namespace fairroll
