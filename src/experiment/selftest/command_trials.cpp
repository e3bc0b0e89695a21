#include "experiment/selftest/command_trials.h"

#include <algorithm>

#include "base/interrupt.h"
#include "base/split_mix.h"
#include "generators/mappings/catalogue.h"

namespace fairroll {

std::vector<std::string> sound_command_lines() {
    return {
        "test chacha8 --suite quick --bytes 2k",
        "check chacha8 --map range --expect d12 --samples 300",
    };
}

Calibration calibrate_command(const CommandRunner& run, const std::string& line, std::uint64_t runs,
                              std::uint64_t seed) {
    Calibration calibration{line, "short runs"};
    SplitMix seeds(seed);
    for (; calibration.runs < runs && !interrupted(); ++calibration.runs) {
        // A run that passes at one alpha passes at every smaller one.
        RunSettings settings{.seed = seeds.next()};
        for (std::size_t level = 0; level < Calibration::levels.size(); ++level) {
            settings.alpha = Calibration::levels[level];
            if (run(line, settings).verdict != Verdict::fail) break;
            ++calibration.reached[level];
        }
    }
    return calibration;
}

std::vector<FaultyCommand> faulty_command_lines() {
    std::vector<FaultyCommand> commands = {
        {"test lcg32_69069", Fault::weak_low_bits},
    };
    for (const BuiltinMapping& mapping : builtin_mappings())
        if (mapping.fault)
            commands.push_back({"check chacha8 --map " + mapping.name, *mapping.fault});
    return commands;
}

PowerCheck try_faulty_command(const CommandRunner& run, const FaultyCommand& command,
                              std::uint64_t seed) {
    const Report report = run(command.line, {.seed = seed, .alpha = 1e-6});
    std::string named;
    for (const Finding& finding : report.findings)
        named += (named.empty() ? "" : ", ") + std::string(id_of(finding.fault));
    const bool caught =
        std::ranges::find(report.findings, command.fault, &Finding::fault) != report.findings.end();
    return {command.line, std::string(id_of(command.fault)),
            named.empty() ? std::string(name_of(report.verdict)) : named, caught};
}

}  // namespace fairroll
