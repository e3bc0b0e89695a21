#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "report/write_report.h"

namespace fairroll {

// What every command that ends in a report takes.
struct CommonOptions {
    RunSettings settings;
    ReportStyle style;
    std::optional<std::string> output;

    explicit CommonOptions(double default_alpha);
};

// The declarations that fill `common`, which must outlive them.
std::vector<Option> common_options(CommonOptions& common);

}  // namespace fairroll
