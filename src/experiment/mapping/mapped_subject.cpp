#include "experiment/mapping/mapped_subject.h"

#include "experiment/check/judge.h"
#include "law/law_shape.h"
#include "source/mapping/mapped_source.h"

namespace fairroll {

std::unique_ptr<Mapping> open_subject(const MappedSubject& subject) {
    return subject.open_mapping(subject.law ? &*subject.law : nullptr, subject.parameters);
}

Labels starting_labels(const MappedSubject& subject) {
    return subject.law ? Labels(labels_of(*subject.law)) : Labels();
}

MappedJudgement judge_subject(const MappedSubject& subject, std::unique_ptr<WordSource> words,
                              const SamplingPlan& plan, const RunSettings& settings) {
    MappedSource source(std::move(words), open_subject(subject), starting_labels(subject));
    const JudgeOptions options{
        .samples = plan.samples, .tolerance = plan.tolerance, .looks = Looks::doubling};
    if (subject.law) return {*subject.law, judge_samples(source, *subject.law, options, settings)};
    AssumedJudgement assumed = judge_by_plainest_law(source, options, settings);
    return {std::move(assumed.law), std::move(assumed.report)};
}

}  // namespace fairroll
