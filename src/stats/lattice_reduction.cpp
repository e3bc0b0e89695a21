#include "stats/lattice_reduction.h"

#include <Eigen/Core>

#include <cmath>

namespace fairroll::stats {
namespace {

// Summed in a fixed order, so that every build reduces alike.
double dot_product(const std::vector<double>& a, const std::vector<double>& b, std::size_t size) {
    using Four = Eigen::Map<const Eigen::Array4d>;
    Eigen::Array4d sums = Eigen::Array4d::Zero();
    std::size_t i = 0;
    for (; i + 4 <= size; i += 4) sums += Four(&a[i]) * Four(&b[i]);
    for (; i < size; ++i) sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void subtract_multiple(std::vector<double>& from, double times, const std::vector<double>& other,
                       std::size_t size) {
    const auto length = static_cast<Eigen::Index>(size);
    Eigen::ArrayXd::Map(from.data(), length) -= times * Eigen::ArrayXd::Map(other.data(), length);
}

class LatticeReducer {
public:
    explicit LatticeReducer(LatticeBasis& basis)
        : basis_(basis), along_(basis), squares_(basis.size()), projections_(basis.size()) {}

    void run() {
        constexpr double lovasz = 0.95;
        // Rounding could keep two rows swapping for ever; a basis cut short is merely longer.
        std::size_t steps_left = 1000 * basis_.size() * basis_.size();
        for (std::size_t row = 0; row < basis_.size() && steps_left > 0; --steps_left) {
            constexpr int most_passes = 8;
            int passes = 0;
            do {
                orthogonalise(row);
            } while (++passes < most_passes && shorten(row));
            const double slope = row == 0 ? 0 : along_[row][row - 1];
            if (row == 0 || squares_[row] >= (lovasz - slope * slope) * squares_[row - 1]) {
                ++row;
            } else {
                basis_[row].swap(basis_[row - 1]);
                --row;
            }
        }
    }

private:
    void orthogonalise(std::size_t row) {
        const std::vector<double>& vector = basis_[row];
        for (std::size_t j = 0; j < row; ++j) {
            projections_[j] = dot_product(vector, basis_[j], vector.size()) -
                              dot_product(along_[j], projections_, j);
            along_[row][j] = projections_[j] / squares_[j];
        }
        squares_[row] = dot_product(vector, vector, vector.size()) -
                        dot_product(along_[row], projections_, row);
    }

    // Takes whole multiples of earlier rows off this one; false if there were none to take.
    bool shorten(std::size_t row) {
        bool changed = false;
        for (std::size_t j = row; j-- > 0;) {
            if (!(std::abs(along_[row][j]) > 0.51)) continue;
            const double times = std::round(along_[row][j]);
            subtract_multiple(basis_[row], times, basis_[j], basis_[j].size());
            subtract_multiple(along_[row], times, along_[j], j);
            changed = true;
        }
        return changed;
    }

    LatticeBasis& basis_;
    LatticeBasis along_;           // Gram-Schmidt coefficients
    std::vector<double> squares_;  // of the orthogonalised rows' lengths
    std::vector<double> projections_;
};

}  // namespace

void reduce_lattice(LatticeBasis& basis) { LatticeReducer(basis).run(); }

}  // namespace fairroll::stats
