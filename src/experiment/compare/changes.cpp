#include "experiment/compare/changes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "experiment/compare/homogeneity.h"
#include "stats/quantiles.h"

namespace fairroll {
namespace {

std::vector<Interval> share_intervals(const Contingency& table, std::size_t side, double error) {
    std::map<std::uint64_t, Interval> known;
    std::vector<Interval> intervals;
    for (const std::uint64_t count : table.counts[side]) {
        const auto [entry, is_new] = known.try_emplace(count);
        if (is_new) entry->second = clopper_pearson(count, table.side_totals[side], error);
        intervals.push_back(entry->second);
    }
    return intervals;
}

// How far a sample's shares may lie from the truth: a bound on the mean distance, and McDiarmid's
// inequality for the rest, since one sample moves the distance by 1/n at most.
double sampling_distance(const Contingency& table, std::size_t side, double error) {
    const auto samples = static_cast<double>(table.side_totals[side]);
    return 0.5 * std::sqrt(static_cast<double>(table.rows() - 1) / samples) +
           std::sqrt(-std::log(error) / (2 * samples));
}

}  // namespace

std::vector<RowChange> row_changes(const Contingency& table, double error) {
    const double error_each = error / static_cast<double>(table.sides() * table.rows());
    const std::vector<Interval> first = share_intervals(table, 0, error_each);
    std::vector<RowChange> changes;
    for (std::size_t side = 1; side < table.sides(); ++side) {
        const std::vector<Interval> later = share_intervals(table, side, error_each);
        const std::vector<double> log_p = row_log_p_values(table, side);
        for (std::size_t row = 0; row < table.rows(); ++row) {
            const Interval &was = first[row], &is = later[row];
            changes.push_back({.side = side,
                               .row = row,
                               .before = table.share(0, row),
                               .after = table.share(side, row),
                               .after_interval = is,
                               .difference = {is.low - was.high, is.high - was.low},
                               .ratio = {is.low / was.high, is.high / was.low},
                               .log_p = log_p[row]});
        }
    }
    return changes;
}

VariationDistance variation_distance(const Contingency& table, std::size_t side, double error) {
    double estimate = 0;
    for (std::size_t row = 0; row < table.rows(); ++row)
        estimate += std::abs(table.share(side, row) - table.share(0, row)) / 2;
    const double error_each = error / static_cast<double>(table.sides());
    const double margin =
        sampling_distance(table, 0, error_each) + sampling_distance(table, side, error_each);
    return {estimate, {std::max(0.0, estimate - margin), std::min(1.0, estimate + margin)}};
}

}  // namespace fairroll
