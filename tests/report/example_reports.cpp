#include "report/example_reports.h"

#include <cmath>

#include "base/overloaded.h"

namespace fairroll::testing {
namespace {

BarChart long_chart() {
    BarChart chart{"A byte % 62"};
    for (int i = 0; i < 62; ++i) {
        const double fitted = i < 8 ? 1953 : 1562;
        const double observed = fitted + std::round(40 * std::sin(i * 7.0));
        chart.bars.push_back(
            {std::to_string(i), observed, 1613, fitted, Interval{observed - 150, observed + 150}});
    }
    return chart;
}

HeatMap ridged_map() {
    HeatMap map{"Bit against bit", "bit", "next word's bit", 32};
    for (int row = 0; row < 32; ++row) {
        for (int column = 0; column < 32; ++column) {
            const double ridge = row == column ? 3.0 * row : row == column + 5 ? -1.0 * row : 0;
            map.z.push_back(ridge + 2.2 * std::sin(row * 31.0 + column * column));
        }
    }
    return map;
}

Plot curved_plot(PlotStyle style, int points) {
    Plot plot{"A plot", "across", "up", style};
    for (int i = 0; i < points; ++i) {
        const double x = 1.0 * i / points;
        plot.points.push_back({x, style == PlotStyle::scatter ? std::fmod(x * 37, 1) : x * x});
    }
    if (style == PlotStyle::line) plot.threshold = 0.5;
    return plot;
}

void relabel(Report& report, const std::string& text) {
    report.name = report.source = report.claim = report.summary = report.reproduce = text;
    report.notes = {text};
    report.facts = {{"label", text}};
    for (TestResult& test : report.tests) test.name = test.detail = text;
    for (Finding& one : report.findings) {
        one.summary = one.fix = one.faulty_line = one.right_line = text;
    }
    for (Figure& figure : report.figures) {
        std::visit(
            Overloaded{[&](BarChart& chart) { chart.title = chart.bars.front().label = text; },
                       [&](HeatMap& map) { map.title = map.row_axis = map.column_axis = text; },
                       [&](Plot& plot) { plot.title = plot.x_axis = plot.y_axis = text; },
                       [&](TextTable& table) {
                           table = {text, {text, "b"}, {{text, "2"}}};
                       }},
            figure);
    }
    for (Report& part : report.parts) relabel(part, text);
}

}  // namespace

Report failed_die_report() {
    BarChart chart{"Outcomes"};
    for (int face = 0; face < 12; ++face) {
        const double observed = face % 4 == 0 ? 400 + face - 4 : 0;
        chart.bars.push_back({std::to_string(face), observed, 100, face % 4 == 0 ? 400 : 0,
                              Interval{observed * 0.9, observed * 1.1 + 7}});
    }
    return {.command = "check",
            .source = "rolls.txt",
            .claim = "int:0..11",
            .verdict = Verdict::fail,
            .alpha = 1e-3,
            .samples = 1200,
            .seed = 7,
            .tests = {{"runs", 0.4, std::log(0.5), 0},
                      {"counts", 3600, -1700, -1690, Quality::bound, Verdict::fail, "face 8"}},
            .findings = {{Fault::float_precision,
                          Stage::mapping,
                          "Only 0, 4 and 8 occur.",
                          "Stay in integers.",
                          "fmodf(x, 12)",
                          "x % 12",
                          {{"lost_bits", std::int64_t{2}}}}},
            .figures = {chart},
            .reproduce = "fairroll check rolls.txt --expect int:0..11"};
}

Report report_with_every_figure() {
    Report report = failed_die_report();
    report.figures.insert(
        report.figures.end(),
        {TextTable{"Draws", {"draw", "value"}, {{"1", "0.99"}}}, long_chart(), ridged_map(),
         curved_plot(PlotStyle::scatter, 1000), curved_plot(PlotStyle::quantiles, 100),
         curved_plot(PlotStyle::line, 12)});
    report.parts = {{.name = "fair", .verdict = Verdict::pass, .summary = "No bias."},
                    {.name = "short", .verdict = Verdict::inconclusive, .summary = "Too few."}};
    return report;
}

Report report_labelled(const std::string& text) {
    Report report = report_with_every_figure();
    relabel(report, text);
    return report;
}

}  // namespace fairroll::testing
