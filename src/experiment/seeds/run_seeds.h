#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/seeds/test_seeds.h"
#include "resolve/seeded.h"

namespace fairroll {

// What `fairroll seeds` is asked, of a generator or of a table.
struct SeedsRequest {
    std::string source;
    SeededOptions seeded;
    SeedRun run;
    std::vector<std::string> columns;
    std::optional<std::string> by;
};

Report run_seeds(const SeedsRequest& request, const RunSettings& settings);

}  // namespace fairroll
