#include "experiment/selftest/calibration.h"

#include <fmt/core.h>

#include <cmath>

#include "stats/tails.h"

namespace fairroll {

void Calibration::add(double log_p) {
    ++runs;
    for (std::size_t i = 0; i < levels.size(); ++i)
        if (log_p <= std::log(levels[i])) ++reached[i];
}

Evidence Calibration::evidence() const {
    Evidence worst{.name = fmt::format("calibration of {} at {}", name, size),
                   .quality = Quality::bound,
                   .validity = Validity::whole_run};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const double log_p = binomial_tails(reached[i], runs, levels[i]).log_upper;
        if (i > 0 && log_p >= worst.log_p) continue;
        worst.log_p = log_p;
        worst.statistic = static_cast<double>(reached[i]);
        worst.detail = fmt::format("{} of {} runs reached {}", reached[i], runs, levels[i]);
    }
    worst.log_p = log_best_of(worst.log_p, levels.size());
    return worst;
}

}  // namespace fairroll
