#pragma once

#include <functional>
#include <optional>

#include "engine/settings.h"
#include "result/report.h"
#include "source/samples/labels.h"

namespace fairroll {

using GroupJudge = std::function<Report(std::size_t group, const RunSettings&)>;

// The report of --by, with each group judged at its share of alpha. Groups too small to judge are
// named, and stand in the way of a pass only under a tolerance or if they hold half the samples.
Report judge_groups(const Labels& groups, std::optional<double> tolerance, RunSettings settings,
                    const GroupJudge& judge_group);

}  // namespace fairroll
