#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/amount.h"
#include "base/text.h"
#include "diagnose/discrete/models.h"

namespace fairroll {
namespace {

std::string stray_name(const CountCase& counts, double value) {
    const bool named = counts.cells.is_labelled() && value >= 0 && value < counts.labels.size();
    if (named) return counts.labels[static_cast<std::size_t>(value)];
    return std::isnan(value) ? "NaN" : fmt::format("{}", value);
}

std::string stray_mention(const CountCase& counts, double value) {
    const std::string name = stray_name(counts, value);
    return counts.cells.is_labelled() ? quote(name) : name;
}

}  // namespace

Finding impossible_outcome_finding(const CountCase& counts, const std::vector<ValueCount>& strays) {
    const auto is_first = [&](const ValueCount& stray) {
        return stray.value == counts.forbidden->value ||
               (std::isnan(stray.value) && std::isnan(counts.forbidden->value));
    };
    const bool place_known = counts.forbidden && std::ranges::any_of(strays, is_first);
    const double example = place_known ? counts.forbidden->value : strays.front().value;
    double stray_total = 0;
    double total = 0;
    for (const ValueCount& stray : strays) stray_total += stray.count;
    for (const ValueCount& seen : counts.values) total += seen.count;

    const bool has_no_weight = counts.cells.is_labelled() && example < counts.cells.size();
    Finding finding{.fault = Fault::impossible_outcome, .stage = Stage::mapping};
    finding.summary = fmt::format("{} {}, yet it came", stray_mention(counts, example),
                                  has_no_weight ? "has weight 0" : "is outside the law");
    finding.facts = {{"value", stray_name(counts, example)}, {"share", stray_total / total}};
    if (place_known && counts.forbidden->line) {
        finding.summary += fmt::format(", first on line {}", *counts.forbidden->line);
        finding.facts.push_back({"line", *counts.forbidden->line});
    } else if (place_known && counts.forbidden->row) {
        finding.summary += ", first as sample " + format_count(*counts.forbidden->row);
    }
    if (place_known && counts.forbidden->row)
        finding.facts.push_back({"row", *counts.forbidden->row});
    if (strays.size() > 1) {
        finding.summary +=
            fmt::format("; so did {} more such value{}", format_count(strays.size() - 1),
                        strays.size() > 2 ? "s" : "");
    }
    finding.summary +=
        fmt::format(". That is {} of the samples.", percent_text(stray_total / total));
    if (has_no_weight) {
        finding.fix =
            "Keep the roll strictly below the total, sum the weights in the order of the "
            "walk, and skip entries of weight 0.";
        finding.faulty_line = "roll = rand() / RAND_MAX * total;  // can equal total";
        finding.right_line = "roll = rand() / (RAND_MAX + 1.0) * total;";
    } else {
        finding.fix =
            "Trace that sample to the code that made it. If it is allowed after all, "
            "widen the law.";
    }
    return finding;
}

}  // namespace fairroll
