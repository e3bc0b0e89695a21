#pragma once

#include <memory>

#include "experiment/check/examination.h"

namespace fairroll {

std::unique_ptr<Examination> examine_rows(const Shuffle& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine_rows(const Choose& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine_rows(const Disc& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine_rows(const Sphere& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine_rows(const Grid& law, const ExaminationOptions& options);

}  // namespace fairroll
