#pragma once

#include "experiment/hash/keys.h"
#include "result/report.h"
#include "source/hash/hash_function.h"
#include "stats/evidence.h"

namespace fairroll {

// How often flipping each bit of a key flips each bit of its hash; ideally half the time.
struct Avalanche {
    Evidence evidence;
    HeatMap matrix;
    double worst_share = 0.5;
    Finding finding;  // for a caller that finds the evidence strong enough
};

Avalanche measure_avalanche(const HashFunction& function, const KeySet& keys,
                            std::string_view salt);

}  // namespace fairroll
