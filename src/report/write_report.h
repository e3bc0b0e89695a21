#pragma once

#include <string>
#include <string_view>

#include "result/report.h"

namespace fairroll {

enum class ReportFormat { text, json, junit, markdown, html };
enum class Colour { off, on };
enum class Detail { brief, verbose };

struct ReportStyle {
    ReportFormat format = ReportFormat::text;
    Colour colour = Colour::off;
    Detail detail = Detail::brief;
};

ReportFormat parse_report_format(std::string_view name);

std::string write_report(const Report& report, const ReportStyle& style);

}  // namespace fairroll
