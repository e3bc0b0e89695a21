#pragma once

#include <optional>

#include "engine/settings.h"
#include "law/law.h"
#include "resolve/source_spec.h"
#include "result/report.h"
#include "source/samples/log_request.h"

namespace fairroll {

// The arguments of `check` on text: a log, or a table of counts.
struct LogCheck {
    SourceSpec source;
    Timeout timeout = default_timeout;
    std::optional<Law> law;  // none takes the plainest that covers the data
    LogOptions log;
    bool counts = false;
    std::optional<double> tolerance;
};

Report check_log(const LogCheck& check, const RunSettings& settings);

}  // namespace fairroll
