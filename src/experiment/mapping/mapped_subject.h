#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/settings.h"
#include "law/law.h"
#include "result/report.h"
#include "source/mapping/declared_parameter.h"
#include "source/mapping/mapping.h"
#include "source/words/word_source.h"

namespace fairroll {

// User code between a generator and a law, held as factories so that it can be run again under
// another generator, list order or parameter.
struct MappedSubject {
    // The law is null where none was stated.
    std::function<std::unique_ptr<Mapping>(const Law*, const Parameters&)> open_mapping;
    std::optional<Law> law;
    Parameters parameters;
    std::vector<DeclaredParameter> declared;
    std::function<Law(const Parameters&)> law_at;  // empty unless the law follows the parameters
    bool takes_list = true;  // whether it can be handed a weighted law's list in another order
};

struct SamplingPlan {
    static constexpr std::uint64_t default_samples = 1'000'000;

    std::uint64_t samples = default_samples;
    std::optional<double> tolerance;
};

struct MappedJudgement {
    Law law;  // the subject's own, or the one that was assumed
    Report report;
};

std::unique_ptr<Mapping> open_subject(const MappedSubject& subject);

// The subject's law's labels, with which its mapping starts.
Labels starting_labels(const MappedSubject& subject);

// One run of the subject on these words, with no blame.
MappedJudgement judge_subject(const MappedSubject& subject, std::unique_ptr<WordSource> words,
                              const SamplingPlan& plan, const RunSettings& settings);

}  // namespace fairroll
