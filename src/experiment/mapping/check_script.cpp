#include "experiment/mapping/check_script.h"

#include <fmt/core.h>

#include "base/error.h"
#include "experiment/mapping/control_runs.h"
#include "law/law_shape.h"
#include "resolve/seeded.h"
#include "source/mapping/word_draws.h"
#include "source/seeded/lua_outcomes.h"

namespace fairroll {
namespace {

// A mapping that takes no draws, and gives the next outcome of a stream.
class StreamOutcomes final : public Mapping {
public:
    StreamOutcomes(const SeededSource& source, std::uint64_t seed, const Law* law)
        : format_(source.format),
          stream_(source.open(seed)),
          labelled_(law != nullptr ? has_labels(*law) : format_.kind == StreamKind::label) {
        if (law != nullptr &&
            (arity_of(*law) != 1 || (!labelled_ && format_.kind == StreamKind::label)))
            throw InputError(fmt::format("`next` gives one {}, which is no sample of {}",
                                         format_.kind == StreamKind::label ? "label" : "number",
                                         law->spelling));
    }

    SampleShape shape() const override {
        return {labelled_ ? ValueKind::label : ValueKind::number};
    }

    void sample(Draws& /*draws*/, Labels& labels, std::span<double> out) override {
        std::uint64_t code = 0;
        if (stream_->read({&code, 1}) == 0) throw OutOfWords();
        out.front() = labelled_ ? labels.intern(format_.spelling(code)) : format_.value(code);
    }

private:
    DrawFormat format_;
    std::unique_ptr<DrawStream> stream_;
    bool labelled_;
};

}  // namespace

bool is_script_of_outcomes(const SourceSpec& source, std::uint64_t seed) {
    return source.kind == SourceKind::lua &&
           role_of_lua_script(source.location, seed) != LuaRole::words;
}

Report check_script(MappingCheck check, const RunSettings& settings) {
    const std::string path = check.source.location;
    if (role_of_lua_script(path, settings.seed) == LuaRole::mapping) {
        check.mapping = "lua:" + path;
        check.source = {.location = std::string(generator_behind_scripts)};
        return check_mapping(check, settings);
    }
    if (check.exact || !check.parameters.empty())
        throw InputError(
            "--exact and --param need a script with `sample`, and this one has `next`");
    const SeededSource stream = load_lua_outcomes(path, settings.seed);
    const MappedSubject subject{.open_mapping =
                                    [&](const Law* law, const Parameters& /*parameters*/) {
                                        return std::make_unique<StreamOutcomes>(stream,
                                                                                settings.seed, law);
                                    },
                                .law = check.law};
    const SamplingPlan plan{check.samples.value_or(SamplingPlan::default_samples), check.tolerance};
    constexpr int unused_width = 32;
    Report report =
        judge_subject(subject, open_reference_words(unused_width, settings.seed), plan, settings)
            .report;
    report.source = "lua:" + path;
    report.seed = settings.seed;
    return report;
}

}  // namespace fairroll
