#pragma once

#include "experiment/mapping/mapped_subject.h"

namespace fairroll {

// Runs the mapping on every sequence of draws, and fails any relative bias above `tolerance`.
// `width` is that of the generator's words.
Report judge_exactly(const MappedSubject& subject, int width, double tolerance,
                     const RunSettings& settings);

}  // namespace fairroll
