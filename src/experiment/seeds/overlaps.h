#pragma once

#include "experiment/streams/inquiry.h"
#include "experiment/streams/stream_set.h"

namespace fairroll {

// Looks for the start of each stream of `starts` further along another stream, of either set.
// `longer` holds some of the same streams at greater length, or none. True if it fails.
bool judge_overlaps(const StreamSet& starts, const StreamSet& longer, Inquiry& inquiry,
                    double weight);

}  // namespace fairroll
