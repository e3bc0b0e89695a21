#pragma once

#include <optional>

#include "engine/settings.h"
#include "experiment/seeds/stream_table.h"
#include "law/law.h"
#include "result/report.h"

namespace fairroll {

// Whether streams that were logged elsewhere are independent. The caller sets the source.
Report test_stream_table(const StreamTable& table, const std::optional<Law>& law,
                         const RunSettings& settings);

}  // namespace fairroll
