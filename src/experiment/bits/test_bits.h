#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "battery/bits/suite.h"
#include "engine/engine.h"
#include "result/report.h"
#include "source/words/word_source.h"

namespace fairroll {

struct BitRun {
    BitSuite suite;                      // see load_bit_suite()
    std::optional<std::uint64_t> bytes;  // in place of the suite's; a shorter stream cannot pass
    std::optional<std::chrono::duration<double>> time;  // without `bytes`, in place of the suite's
    AfterFailure after_failure = AfterFailure::stop;

    std::optional<std::uint64_t> word_limit(int width) const;
};

// Runs the bit battery and names the cause of a failure. The caller sets the source and seed.
Report test_bits(WordSource& source, const BitRun& run, const RunSettings& settings);

}  // namespace fairroll
