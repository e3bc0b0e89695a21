#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/shard.h"
#include "experiment/bits/test_bits.h"
#include "resolve/words.h"

namespace fairroll {

enum class Start { afresh, from_checkpoint };

struct SourceTest {
    std::string source;
    WordOptions words;
    BitRun run;
    Shard shard;
    std::optional<std::filesystem::path> checkpoint;
    std::chrono::duration<double> checkpoint_interval{60};
    Start start = Start::afresh;
};

// test_bits() on a named source, as one shard of a run and with checkpoints where asked.
Report test_source(const SourceTest& test, const RunSettings& settings);

}  // namespace fairroll
