#include "base/amount.h"
#include "cli/command.h"
#include "cli/word_options.h"
#include "experiment/bits/test_bits.h"

namespace fairroll {

Command test_command() {
    struct State {
        std::string source;
        std::string suite = "standard";
        WordOptions words;
        BitRun run;
    };
    const auto state = std::make_shared<State>();
    using enum OptionKind;
    using Text = const std::string&;
    std::vector<Option> options = {
        {"source", argument, "SOURCE",
         "A built-in generator, a file, - for standard input, exec:COMMAND, plugin:LIB.so or "
         "lua:SCRIPT",
         [state](Text text) { state->source = text; }, ValueRole::source},
        {"suite", value, "SUITE", "quick, standard (the default), deep, classic or a TOML file",
         [state](Text text) { state->suite = text; }, ValueRole::source},
        {"bytes", value, "SIZE", "How much to test, in place of the suite's length: 64M, 1G, 2^30",
         [state](Text text) { state->run.bytes = parse_count(text); }},
        {"time", value, "TIME", "Stop after this long: 60s, 2h",
         [state](Text text) { state->run.time = parse_duration(text); }},
        {"keep-going", flag, "", "Do not stop at the first failure",
         [state](Text) { state->run.after_failure = AfterFailure::keep_going; }},
    };
    std::ranges::move(word_options(state->words), std::back_inserter(options));
    const Judge judge = [state](const RunSettings& settings) {
        state->run.suite = load_bit_suite(state->suite);
        const SourceSpec spec = parse_source(state->source);
        Report report =
            test_bits(*open_words(spec, state->words, settings.seed), state->run, settings);
        report.source = state->source;
        report.seed = settings.seed;
        return report;
    };
    return {"test",
            "Are these bits random?",
            {"fairroll test xorshift128+", "./my-generator | fairroll test - --width 64"},
            options,
            judge,
            1e-6};
}

}  // namespace fairroll
