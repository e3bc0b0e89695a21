#include <fmt/core.h>

#include <cmath>

#include "battery/outcomes/discrete/count_tests.h"

namespace fairroll {

std::optional<Evidence> impossible_evidence(const CountInput& input) {
    Evidence evidence{.statistic = static_cast<double>(input.tally.forbidden()),
                      .validity = Validity::whole_run};
    if (const auto& first = input.tally.first_forbidden()) {
        evidence.log_p = -HUGE_VAL;
        if (first->line) evidence.detail = fmt::format("first on line {}", *first->line);
    }
    return evidence;
}

}  // namespace fairroll
