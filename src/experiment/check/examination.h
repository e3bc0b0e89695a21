#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "law/law.h"
#include "result/report.h"
#include "source/samples/counts_table.h"
#include "source/samples/sample_source.h"
#include "stats/accumulator.h"

namespace fairroll {

struct ExaminationOptions {
    double alpha = 1e-3;
    std::optional<double> tolerance;  // the relative bias that is acceptable
    std::optional<Notation> notation;
    std::size_t known_labels = 0;  // `uniform` covers at least these, whether or not they come
};

// The tests and the fault models that suit one law.
class Examination {
public:
    virtual ~Examination() = default;

    virtual Battery<SampleBlock> battery() = 0;

    // The report comes with the battery's verdict and tests. This adds the findings or what the
    // pass rules out, the figures and the fingerprint's counts, and applies the tolerance.
    virtual void conclude(const Labels& labels, Report& report) = 0;
};

std::unique_ptr<Examination> examine(const DiscreteLaw& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine(const RealLaw& law, const ExaminationOptions& options);
std::unique_ptr<Examination> examine(const RowLaw& law, const ExaminationOptions& options);

// Judges a table of counts, which has no order, and fills all that conclude() and the engine do.
Report examine_counts(const DiscreteLaw& law, const std::vector<CountedValue>& counts,
                      const Labels& labels, const ExaminationOptions& options);

}  // namespace fairroll
