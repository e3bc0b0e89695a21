#pragma once

#include "experiment/streams/inquiry.h"
#include "experiment/streams/stream_set.h"

namespace fairroll {

// Compares whole streams draw for draw: every pair among the first 64, and neighbours beyond.
// Outcomes whose law changes along the stream are related under any seeds, so a loose relation is
// passed over where the streams of `unrelated_seeds` show one too.
void judge_stream_pairs(const StreamSet& streams, Inquiry& inquiry, double weight,
                        const std::function<StreamSet()>& unrelated_seeds = {});

}  // namespace fairroll
