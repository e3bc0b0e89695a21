#pragma once

#include "experiment/bits/test_bits.h"
#include "experiment/bits/word_feed.h"

namespace fairroll {

// A battery and the stream that it has seen so far.
struct BitSession {
    BitBattery battery;
    Opening opening;
    RunRecord record;

    // The engine's plan for a run of at most `word_limit` words.
    RunPlan plan(const BitRun& run, std::optional<std::uint64_t> word_limit) const;

    // Goes on to the end of the plan. The source stands past the opening and the words tested.
    void advance(WordSource& source, const RunPlan& plan, const RunSettings& settings);

    Report report(const BitRun& run, std::optional<std::uint64_t> word_limit) const;
};

}  // namespace fairroll
