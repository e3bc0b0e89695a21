#pragma once

#include "experiment/streams/inquiry.h"
#include "experiment/streams/stream_set.h"

namespace fairroll {

// Compares whole streams draw for draw: every pair among the first 64, and neighbours beyond.
void judge_stream_pairs(const StreamSet& streams, Inquiry& inquiry, double weight);

}  // namespace fairroll
