#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/settings.h"
#include "law/law.h"
#include "resolve/words.h"
#include "result/report.h"
#include "source/mapping/mapping.h"
#include "source/samples/log_request.h"

namespace fairroll {

// The arguments of `compare`.
struct SourceComparison {
    std::vector<std::string> sources;
    std::vector<std::string> mappings;  // one for all the generators, or one for each
    std::optional<Law> law;             // says what the sides hold, and what a mapping aims at
    Parameters parameters;
    WordOptions words;
    LogOptions log;
    bool counts = false;  // a text whose rows are pairs is a table of counts
    std::optional<double> tolerance;
};

// Each side is started with its own seed, from the run's upward, so that they are independent.
Report compare_sources(const SourceComparison& comparison, const RunSettings& settings);

}  // namespace fairroll
