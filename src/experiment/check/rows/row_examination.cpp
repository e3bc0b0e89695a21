#include "experiment/check/rows/row_examinations.h"

namespace fairroll {

std::unique_ptr<Examination> examine(const RowLaw& law, const ExaminationOptions& options) {
    return std::visit([&](const auto& kind) { return examine_rows(kind, options); }, law);
}

}  // namespace fairroll
