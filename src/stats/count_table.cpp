#include "stats/count_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "stats/tails.h"

namespace fairroll {
namespace {

// ln of base (base + 1) ... (base + count - 1) / base^count.
double log_crowding(double base, std::uint64_t count) {
    if (count < 2) return 0;
    int sign = 0;
    return lgamma_r(base + count, &sign) - lgamma_r(base, &sign) - count * std::log(base);
}

}  // namespace

std::uint64_t CountTable::row_total(std::size_t row) const {
    const auto counts = this->row(row);
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::vector<double> CountTable::column_shares() const {
    std::vector<double> shares(columns_);
    for (std::size_t i = 0; i < counts_.size(); ++i) shares[i % columns_] += counts_[i];
    const double total = std::max(1.0, std::accumulate(shares.begin(), shares.end(), 0.0));
    for (double& share : shares) share /= total;
    return shares;
}

double log_unlike_rows_evalue(const CountTable& table) {
    const std::vector<double> shares = table.column_shares();
    std::vector<std::uint64_t> totals(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) totals[row] = table.row_total(row);
    const double fullest = std::ranges::max(totals);

    // From a spread that the fullest row barely resolves down to one that is plain in any row.
    std::array<double, 8> terms{};
    double concentration = 16 * fullest;
    for (double& term : terms) {
        concentration = std::max(concentration / 4, 0.5);
        term = -std::log(terms.size());
        for (std::size_t row = 0; row < table.rows(); ++row) {
            term -= log_crowding(concentration, totals[row]);
            for (std::size_t column = 0; column < shares.size(); ++column) {
                term += log_crowding(concentration * shares[column], table.row(row)[column]);
            }
        }
    }
    return log_sum_exp(terms);
}

}  // namespace fairroll
