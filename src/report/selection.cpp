#include "report/selection.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fairroll {
namespace {

template <class Item, class Rank>
std::vector<const Item*> ranked(const std::vector<Item>& items, Rank rank) {
    std::vector<const Item*> order;
    order.reserve(items.size());
    for (const Item& item : items) order.push_back(&item);
    std::ranges::stable_sort(order, {}, [&](const Item* item) { return rank(*item); });
    return order;
}

template <class Item, class Rank>
std::vector<const Item*> lowest_ranked(const std::vector<Item>& items, std::size_t limit,
                                       Rank rank) {
    std::vector<const Item*> kept = ranked(items, rank);
    kept.resize(std::min(limit, kept.size()));
    std::ranges::sort(kept);
    return kept;
}

// Proportional to the departure in standard deviations, whether bars are counts or shares.
double departure_of(const Bar& bar) {
    const double gap = std::abs(bar.observed - bar.expected);
    if (!(gap > 0)) return 0;
    if (bar.expected == 0) return std::numeric_limits<double>::infinity();
    return gap / std::sqrt(std::abs(bar.expected));
}

}  // namespace

std::vector<const Bar*> telling_bars(const BarChart& chart, std::size_t limit) {
    return lowest_ranked(chart.bars, limit, [](const Bar& bar) { return -departure_of(bar); });
}

std::vector<const Report*> telling_parts(const Report& report, std::size_t limit) {
    return lowest_ranked(report.parts, limit, [](const Report& part) {
        return std::pair(part.verdict != Verdict::fail, part.verdict == Verdict::pass);
    });
}

std::vector<const TestResult*> tests_by_strength(const Report& report) {
    return ranked(report.tests, [](const TestResult& test) {
        return std::pair(test.log_adjusted_p, test.log_p);
    });
}

}  // namespace fairroll
