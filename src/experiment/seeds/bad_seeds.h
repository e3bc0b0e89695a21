#pragma once

#include "experiment/seeds/twins.h"
#include "experiment/streams/inquiry.h"

namespace fairroll {

// Whether all draws after the first are one value.
bool is_stuck(const StreamSet& streams, std::size_t stream);

void judge_stuck_seeds(const StreamSet& streams, std::string_view family, Inquiry& inquiry,
                       double weight);

// Names the seeds that give another's stream, once a test has shown that there are some.
Finding aliases_finding(const StreamSet& streams, const Twins& twins);

struct EdgeScan {
    int usable_bits = 0;             // other seeds this wide do not meet the faults again
    std::optional<Finding> aliases;  // left to the caller, since a small seed space explains them
};

// Scans 0, -1 and the neighbours of powers of two for seeds that stick, alias or lose bits.
EdgeScan judge_edge_seeds(const SeededSource& source, int bits, std::size_t length,
                          Inquiry& inquiry, double weight);

}  // namespace fairroll
