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
    std::optional<ReportFormat> format;
    Detail detail = Detail::brief;
    std::optional<std::string> output;

    explicit CommonOptions(double default_alpha);

    ReportFormat chosen_format() const;
};

// The declarations that fill `common`, which must outlive them.
std::vector<Option> common_options(CommonOptions& common);

}  // namespace fairroll
