#include <algorithm>
#include <cmath>

#include "experiment/check/examination.h"
#include "stats/tails.h"

namespace fairroll {
namespace {

// Under every row law, a row's first value is as likely to be above the last row's as below it.
class RowRises : public Accumulator<SampleBlock> {
public:
    void consume(const SampleBlock& block) override {
        for (std::size_t i = 1; i < block.size(); i += 2) {
            rises_ += block.sample(i)[0] > block.sample(i - 1)[0];
            falls_ += block.sample(i)[0] < block.sample(i - 1)[0];
        }
    }

    std::vector<Evidence> look() const override {
        return {{"rises", static_cast<double>(rises_),
                 binomial_tails(rises_, rises_ + falls_, 0.5).log_two_sided()}};
    }

private:
    std::uint64_t rises_ = 0;
    std::uint64_t falls_ = 0;
};

class RowExamination : public Examination {
public:
    Battery<SampleBlock> battery() override { return {{std::make_shared<RowRises>(), 1}}; }

    void conclude(const Labels& /*labels*/, Report& report) override {
        if (report.verdict == Verdict::fail) {
            report.findings.push_back({.summary = "Each row depends on the one before."});
            return;
        }
        report.verdict = Verdict::inconclusive;
        report.summary = "Only the order of the rows was tested.";
    }
};

}  // namespace

std::unique_ptr<Examination> examine(const RowLaw& /*law*/, const ExaminationOptions& /*options*/) {
    return std::make_unique<RowExamination>();
}

}  // namespace fairroll
