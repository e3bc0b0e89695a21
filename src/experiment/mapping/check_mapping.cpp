#include "experiment/mapping/check_mapping.h"

#include <fmt/core.h>

#include "base/error.h"
#include "experiment/mapping/blame.h"
#include "experiment/mapping/exact/judge_exactly.h"
#include "resolve/law.h"
#include "resolve/mapping.h"
#include "source/lua/lua_mapping.h"

namespace fairroll {
namespace {

void add_script_claims(const std::string& path, MappedSubject& subject) {
    const LuaMappingClaims claims = read_lua_mapping_claims(path, subject.parameters);
    subject.declared = claims.declared;
    if (!claims.law_follows_parameters) return;
    subject.law_at = [path](const Parameters& parameters) {
        return resolve_law(read_lua_mapping_claims(path, parameters).law.value_or(""));
    };
}

MappedSubject subject_from(const MappingCheck& check) {
    MappedSubject subject{.open_mapping =
                              [text = check.mapping](const Law* law, const Parameters& parameters) {
                                  return open_mapping(text, law, parameters);
                              },
                          .law = check.law,
                          .parameters = check.parameters};
    if (!subject.law)
        if (const std::optional<std::string> claimed = claimed_law(check.mapping, check.parameters))
            subject.law = resolve_law(*claimed);
    const std::optional<SourceSpec> marked = parse_marked_source(check.mapping);
    if (marked && marked->kind == SourceKind::lua) add_script_claims(marked->location, subject);
    subject.takes_list = !marked || marked->kind != SourceKind::plugin;
    return subject;
}

}  // namespace

Report check_mapping(const MappingCheck& check, const RunSettings& settings) {
    if (check.exact && check.samples)
        throw InputError("--exact takes every draw there is, so --samples does not apply");
    const MappedSubject subject = subject_from(check);
    std::unique_ptr<WordSource> words = open_words(check.source, check.words, settings.seed);
    Report report;
    if (check.exact) {
        report = judge_exactly(subject, words->width(), check.tolerance.value_or(0), settings);
    } else {
        const std::optional<GeneratorFactory> restart = find_generator(check.source, check.words);
        const SamplingPlan plan{check.samples.value_or(SamplingPlan::default_samples),
                                check.tolerance};
        report =
            judge_with_blame(subject, std::move(words), restart.value_or(nullptr), plan, settings);
        if (restart) report.seed = settings.seed;
    }
    const std::string& generator = check.source.location;
    report.source =
        fmt::format("{} through {}", generator.empty() ? "-" : generator, check.mapping);
    return report;
}

}  // namespace fairroll
