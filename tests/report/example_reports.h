#pragma once

#include <string>

#include "result/report.h"

namespace fairroll::testing {

// A d12 that rolls only 0, 4 and 8, with a finding, a failed test and one bar chart.
Report failed_die_report();

// A failure with a figure of every kind, and two parts.
Report report_with_every_figure();

// The same with `text` in every place that can hold users' text.
Report report_labelled(const std::string& text);

}  // namespace fairroll::testing
