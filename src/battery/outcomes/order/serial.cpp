#include <algorithm>
#include <array>
#include <cmath>

#include "battery/outcomes/order/order_tests.h"
#include "stats/tails.h"

namespace fairroll {
namespace {

Evidence dependence_evidence(double log_evalue) {
    return {.statistic = log_evalue,
            .log_p = std::min(0.0, -log_evalue),
            .quality = Quality::approximate};
}

CountTable broad_pairs(const CountTable& triples) {
    CountTable pairs(triples.columns(), triples.columns());
    for (std::size_t row = 0; row < triples.rows(); ++row) {
        for (std::size_t column = 0; column < triples.columns(); ++column) {
            pairs.at(row % pairs.rows(), column) += triples.row(row)[column];
        }
    }
    return pairs;
}

}  // namespace

// Broad classes show a smooth dependence soonest, and low bits that of a weak generator.
Evidence serial_pairs_evidence(const CellSequence& sequence) {
    const std::array views{log_unlike_rows_evalue(sequence.pairs()),
                           log_unlike_rows_evalue(broad_pairs(sequence.triples())),
                           log_unlike_rows_evalue(sequence.low_pairs())};
    return dependence_evidence(log_sum_exp(views) - std::log(views.size()));
}

Evidence serial_triples_evidence(const CellSequence& sequence) {
    return dependence_evidence(log_unlike_rows_evalue(sequence.triples()));
}

}  // namespace fairroll
