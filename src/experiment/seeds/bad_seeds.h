#pragma once

#include "experiment/seeds/twins.h"
#include "experiment/streams/inquiry.h"

namespace fairroll {

// Whether all draws after the first are one value.
bool is_stuck(const StreamSet& streams, std::size_t stream);

void judge_stuck_seeds(const StreamSet& streams, std::string_view family, Inquiry& inquiry,
                       double weight);

// Names the seeds that give another's stream, once a test has shown that there are some.
void report_aliases(const StreamSet& streams, const Twins& twins, Inquiry& inquiry);

// Scans 0, -1 and the neighbours of powers of two for seeds that stick, alias or lose bits. Gives
// the number of bits that other seeds can have without meeting those faults again.
int judge_edge_seeds(const SeededSource& source, int bits, std::size_t length, Inquiry& inquiry,
                     double weight);

}  // namespace fairroll
