#include <algorithm>

#include "base/amount.h"
#include "cli/command.h"
#include "cli/word_options.h"
#include "long_run/test_source.h"
#include "platform/descriptors.h"

namespace fairroll::cli {

Command test_command() {
    const auto test = std::make_shared<long_run::SourceTest>();
    using enum OptionKind;
    using Text = const std::string&;
    std::vector<Option> options = {
        {"source", argument, "SOURCE",
         "A built-in generator, a file, - for standard input, " + adapter::language_forms(),
         [test](Text text) { test->source = text; }, ValueRole::source},
        {"suite", value, "SUITE", "quick, standard (the default), deep, classic or a TOML file",
         [test](Text text) { test->run.suite = bits::load_suite(text); }, ValueRole::source},
        {"edition", value, "N", "The stock suites as they were: 1 is release 0.1.0's",
         [test](Text text) { test->edition = bits::parse_edition(text); }},
        {"bytes", value, "SIZE", "How much to test, in place of the suite's length: 64M, 1G, 2^30",
         [test](Text text) { test->run.bytes = parse_count(text); }},
        {"time", value, "TIME", "Stop after this long: 60s, 2h",
         [test](Text text) { test->run.time = parse_duration(text); }},
        {"keep-going", flag, "", "Do not stop at the first failure",
         [test](Text) { test->run.after_failure = engine::AfterFailure::keep_going; }},
        {"checkpoint", value, "FILE", "Save the run here at intervals, on a signal and at its end",
         [test](Text text) { test->checkpoint = text; }, ValueRole::output},
        {"checkpoint-every", value, "TIME", "The interval between checkpoints (default 60s)",
         [test](Text text) { test->checkpoint_interval = parse_duration(text); }},
        {"resume", flag, "", "Go on from the checkpoint, if there is one",
         [test](Text) { test->start = long_run::Start::from_checkpoint; }},
        {"shard", value, "I/N", "Test part I of N; `merge` pools the parts' checkpoints",
         [test](Text text) { test->shard = parse_shard(text); }},
    };
    std::ranges::move(word_options(test->words), std::back_inserter(options));
    const Judge judge = [test](const engine::RunSettings& settings) {
        if (test->run.suite.name.empty()) test->run.suite = bits::load_suite("standard");
        return long_run::test_source(*test, settings);
    };
    // Only an interrupt ends a run that has no length, time or file to use up.
    const auto passes_when_stopped = [test](const Report& report) {
        std::error_code ignored;
        const bool is_file = test->source == "-"
                                 ? platform::regular_file_size(platform::input_number).has_value()
                                 : std::filesystem::is_regular_file(test->source, ignored);
        return !test->run.bytes && !test->run.suite.bytes && !test->run.time && !is_file &&
               report.bytes >= bits::least_bytes_of_endless_run();
    };
    return {
        .name = "test",
        .summary = "Are these bits random?",
        .examples = {"fairroll test xorshift128+", "./my-generator | fairroll test - --width 64",
                     "fairroll test pcg64 --suite deep --checkpoint pcg64.ckpt --resume"},
        .options = options,
        .action = judge,
        .default_alpha = 1e-6,
        .passes_when_stopped = passes_when_stopped};
}

}  // namespace fairroll::cli
