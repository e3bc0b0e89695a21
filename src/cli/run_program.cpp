#include "cli/run_program.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "battery/simd_target.h"
#include "cli/command_line.h"
#include "cli/progress_line.h"

namespace fairroll {
namespace {

enum class ExitStatus { pass = 0, fail = 1, bad_input = 2, inconclusive = 3 };

ExitStatus status_of(Verdict verdict) {
    if (verdict == Verdict::inconclusive) return ExitStatus::inconclusive;
    return verdict == Verdict::pass ? ExitStatus::pass : ExitStatus::fail;
}

bool wants_colour() {
    const char* const refusal = std::getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

std::string reproducing_command(const Invocation& invocation, const Report& report) {
    std::string line = "fairroll";
    for (const std::string& word : invocation.words) line += " " + shell_word(word);
    const RunSettings& settings = invocation.common.settings;
    if (report.seed || settings.seed != RunSettings::default_seed)
        line += fmt::format(" --seed {}", settings.seed);
    if (settings.alpha != invocation.command.default_alpha)
        line += fmt::format(" --alpha {}", settings.alpha);
    return line;
}

// Before the run, so that neither an input nor hours of work are lost to a slip in --output.
void check_output(const std::filesystem::path& output, const std::vector<std::string>& words) {
    const std::filesystem::path folder = std::filesystem::absolute(output).parent_path();
    std::error_code ignored;
    if (!std::filesystem::exists(output, ignored) && access(folder.c_str(), W_OK) != 0)
        throw system_failure("write", output.string());
    if (!std::filesystem::is_regular_file(output, ignored)) return;
    for (const std::string& word : words)
        for (const std::string& path : {word, word.substr(word.find(':') + 1)})
            if (std::filesystem::equivalent(output, path, ignored))
                throw InputError(fmt::format("--output would overwrite the input {}", quote(path)));
}

Report judge(const Invocation& invocation) {
    catch_interrupts();
    ProgressLine progress;
    RunSettings settings = invocation.common.settings;
    if (isatty(STDERR_FILENO) != 0)
        settings.on_progress = [&](const Progress& now) { progress.show(now); };
    const auto start = std::chrono::steady_clock::now();
    Report report = std::get<Judge>(invocation.command.action)(settings);
    report.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    report.command = invocation.command.name;
    if (report.reproduce.empty()) report.reproduce = reproducing_command(invocation, report);
    return report;
}

ExitStatus execute(const Invocation& invocation) {
    if (const auto* tool = std::get_if<Tool>(&invocation.command.action)) {
        (*tool)();
        return ExitStatus::pass;
    }
    const auto& output = invocation.common.output;
    if (output) check_output(*output, invocation.words);
    const Report report = judge(invocation);
    ReportStyle style = invocation.common.style;
    if (!output && wants_colour()) style.colour = Colour::on;
    const std::string text = write_report(report, style);
    if (output)
        write_atomically(*output, text);
    else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
             std::fflush(stdout) != 0)
        throw system_failure("write", "standard output");
    return status_of(report.verdict);
}

void print_error(std::string_view kind, std::string_view message) {
    std::string lines;
    for (const std::string_view line : split(message, '\n')) lines += printable(line) + "\n";
    std::fputs(fmt::format("fairroll: {}: {}", kind, lines).c_str(), stderr);
}

}  // namespace

int run_program(const std::vector<std::string>& arguments) {
    try {
        if (const char* target = std::getenv("FAIRROLL_SIMD")) limit_simd_target(target);
        const std::optional<Invocation> invocation = parse_command_line(arguments);
        return static_cast<int>(invocation ? execute(*invocation) : ExitStatus::pass);
    } catch (const InputError& error) {
        print_error("error", error.what());
    } catch (const std::bad_alloc&) {
        print_error("error", "out of memory");
    } catch (const std::system_error& error) {
        print_error("error", error.what());
    } catch (const std::exception& error) {
        print_error("internal error", error.what());
    }
    return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace fairroll
