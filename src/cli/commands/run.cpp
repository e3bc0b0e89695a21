#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/suite_commands.h"
#include "suite/run_suite.h"
#include "suite/stock_suites.h"

namespace fairroll {
namespace {

struct RunRequest {
    std::string suite;
    SuiteRunOptions options;
};

// Finds every mistake in the suite before any check has spent time.
void vet_suite(const CheckSuite& suite, const SuiteRunOptions& options) {
    std::vector<std::filesystem::path> inputs = suite.files;
    if (options.baseline && !options.record) inputs.push_back(*options.baseline);
    for (const SuiteCheck& check : suite.checks) {
        for (const std::string& word : prepare_check(check).words) {
            inputs.emplace_back(word.substr(word.find(':') + 1));
        }
    }
    for (const auto& output : {options.record, options.checkpoint}) {
        for (const std::filesystem::path& input : inputs) {
            std::error_code ignored;
            if (output && std::filesystem::equivalent(*output, input, ignored)) {
                throw InputError(fmt::format("{} is an input of this run, and is not overwritten",
                                             quote(input.string())));
            }
        }
    }
}

}  // namespace

Command run_command() {
    using enum OptionKind;
    using Text = const std::string&;
    const auto request = std::make_shared<RunRequest>();
    return {
        .name = "run",
        .summary = "Did anything change? Runs a suite of named checks",
        .examples = {"fairroll run cases", "fairroll run random.toml --record random.json",
                     "fairroll run random.toml --baseline random.json --filter loot"},
        .options = {{"suite", argument, "SUITE",
                     "A TOML file, a folder of them, or a name from 'fairroll list suites'",
                     [request](Text text) { request->suite = text; }, ValueRole::file},
                    {"filter", values, "PATTERN",
                     "Run only the checks with this in their name; * and ? match anything",
                     [request](Text text) { request->options.filters.push_back(text); }},
                    {"record", value, "FILE", "Write a baseline; this also accepts a change",
                     [request](Text text) { request->options.record = text; }, ValueRole::file},
                    {"baseline", value, "FILE", "Fail on any change from this baseline",
                     [request](Text text) { request->options.baseline = text; }, ValueRole::file},
                    {"shard", value, "I/N", "Run every N-th check, starting at the I-th",
                     [request](Text text) { request->options.shard = parse_shard(text); }},
                    {"checkpoint", value, "FILE", "Keep this shard's results for 'fairroll merge'",
                     [request](Text text) { request->options.checkpoint = text; },
                     ValueRole::file}},
        .action = Judge([request](const RunSettings& settings) {
            CheckSuite suite = read_check_suite(locate_check_suite(request->suite));
            suite.name = request->suite;
            vet_suite(suite, request->options);
            return run_check_suite(suite, request->options, settings, run_suite_check);
        }),
    };
}

}  // namespace fairroll
