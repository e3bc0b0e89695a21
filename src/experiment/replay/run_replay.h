#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/replay/compare_logs.h"
#include "experiment/replay/test_replay.h"
#include "resolve/seeded.h"

namespace fairroll {

// What `fairroll replay` is asked: one source, or two logs.
struct ReplayRequest {
    std::vector<std::string> sources;

    SeededOptions seeded;
    ReplayRun run;
    std::vector<std::string> source_options;  // as typed, to start the same source elsewhere

    LogColumnNames columns;
    std::optional<std::uint64_t> window;
};

Report run_replay(const ReplayRequest& request, const RunSettings& settings);

}  // namespace fairroll
