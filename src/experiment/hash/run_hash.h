#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/hash/test_hash.h"
#include "source/input/byte_input.h"

namespace fairroll {

// What `fairroll hash` is asked. Salts, buckets and splits each hold one value for every
// experiment, or one value for all.
struct HashRequest {
    std::string source;
    std::optional<std::string> keys;
    std::optional<std::uint64_t> count;
    std::vector<std::string> columns;
    std::vector<std::string> salts;
    std::vector<std::uint64_t> buckets;
    std::vector<std::vector<double>> splits;
    BucketMode mode = BucketMode::modulo;
    std::optional<int> width;
    AvalancheRule avalanche = AvalancheRule::reported;
    Timeout timeout = default_timeout;
};

Report run_hash(const HashRequest& request, const RunSettings& settings);

}  // namespace fairroll
