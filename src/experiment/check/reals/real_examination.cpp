#include <algorithm>
#include <cmath>

#include "experiment/check/examination.h"
#include "law/real_law.h"
#include "stats/dirichlet.h"

namespace fairroll {
namespace {

class QuantileCounts : public Accumulator<SampleBlock> {
public:
    explicit QuantileCounts(const RealLaw& law) : law_(law) {}

    void consume(const SampleBlock& block) override {
        for (const double x : block.values) {
            const double below = std::isnan(x) ? 1 : split_at(law_, x).below;
            ++counts_[std::min<std::size_t>(below * counts_.size(), counts_.size() - 1)];
        }
    }

    std::vector<Evidence> look() const override {
        const double log_e = log_dirichlet_evalue(counts_);
        return {
            {"binned-counts", log_e, std::min(0.0, -log_e), Quality::bound, Validity::whole_run}};
    }

private:
    RealLaw law_;
    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(10);
};

class RealExamination : public Examination {
public:
    explicit RealExamination(const RealLaw& law) : law_(law) {}

    Battery<SampleBlock> battery() override {
        return {{std::make_shared<QuantileCounts>(law_), 1}};
    }

    void conclude(const Labels& /*labels*/, Report& report) override {
        if (report.verdict == Verdict::fail) {
            report.findings.push_back({.summary = "The values do not follow the law."});
        }
    }

private:
    RealLaw law_;
};

}  // namespace

std::unique_ptr<Examination> examine(const RealLaw& law, const ExaminationOptions& /*options*/) {
    return std::make_unique<RealExamination>(law);
}

}  // namespace fairroll
