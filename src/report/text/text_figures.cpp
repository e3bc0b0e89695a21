#include "report/text/text_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/selection.h"
#include "report/wording.h"

namespace fairroll {
namespace {

constexpr int bar_columns = 30;

// Blocks up to the observed value and a stroke at the expected one; dots show a shortfall.
std::string text_bar(const Bar& bar, double largest) {
    const auto columns = [&](double value) {
        if (!(value > 0) || !std::isfinite(largest)) return 0L;
        return std::max(1L, std::lround(value / largest * bar_columns));
    };
    const long observed = columns(bar.observed);
    const long expected = columns(bar.expected);
    std::string text;
    for (long i = 0; i < expected; ++i) text += i < observed ? "█" : "·";
    text += "│";
    for (long i = expected; i < observed; ++i) text += "█";
    return text;
}

std::size_t show_bars(Screen& screen, const BarChart& chart, std::size_t max_rows) {
    const std::vector<const Bar*> bars = telling_bars(chart, max_rows);
    const bool fitted = std::ranges::any_of(bars, [](const Bar* bar) { return !!bar->fitted; });
    double largest = 0;
    for (const Bar* bar : bars) largest = std::max({largest, bar->observed, bar->expected});

    std::vector<Cell> header = {{chart.label_name, Ink::faint},
                                {chart.observed_name, Ink::faint},
                                {chart.expected_name, Ink::faint}};
    if (fitted) header.push_back({"fitted", Ink::faint});
    std::vector<Align> aligns(header.size(), Align::right);
    aligns.front() = Align::left;
    header.push_back(
        {fmt::format("█ {}  │ {}", chart.observed_name, chart.expected_name), Ink::faint});

    std::vector<std::vector<Cell>> rows = {header};
    for (const Bar* bar : bars) {
        std::vector<Cell> row = {
            {bar->label}, {readable_number(bar->observed)}, {readable_number(bar->expected)}};
        if (fitted) row.push_back({bar->fitted ? readable_number(*bar->fitted) : ""});
        row.push_back({text_bar(*bar, largest)});
        rows.push_back(std::move(row));
    }
    std::string title = chart.title;
    if (bars.size() < chart.bars.size()) {
        title +=
            fmt::format(" (the {} of {} rows that differ most)", bars.size(), chart.bars.size());
    }
    if (!title.empty()) screen.paragraph({}, 0, {title, Ink::strong});
    screen.table(rows, aligns);
    return bars.size();
}

std::size_t show_text_table(Screen& screen, const TextTable& table, std::size_t max_rows) {
    const std::size_t shown = std::min(max_rows, table.rows.size());
    std::vector<std::vector<Cell>> rows(shown + 1);
    for (const std::string& name : table.header) rows[0].push_back({name, Ink::faint});
    for (std::size_t i = 0; i < shown; ++i) {
        for (const std::string& text : table.rows[i]) rows[i + 1].push_back({text});
    }
    if (table.header.empty()) rows.erase(rows.begin());
    std::string title = table.title;
    if (shown < table.rows.size()) {
        title += fmt::format(" (the first {} of {} rows)", shown, table.rows.size());
    }
    if (!title.empty()) screen.paragraph({}, 0, {title, Ink::strong});
    screen.table(rows, {});
    return shown;
}

}  // namespace

bool fits_text(const Figure& figure) {
    return std::holds_alternative<BarChart>(figure) || std::holds_alternative<TextTable>(figure);
}

std::size_t show_figure(Screen& screen, const Figure& figure, std::size_t max_rows) {
    if (const auto* chart = std::get_if<BarChart>(&figure)) {
        return show_bars(screen, *chart, max_rows);
    }
    return show_text_table(screen, std::get<TextTable>(figure), max_rows);
}

}  // namespace fairroll
