#pragma once

#include <optional>
#include <span>
#include <string>

#include "law/law.h"
#include "source/samples/peeked_source.h"

namespace fairroll {

// A law that was read off the data. Unless its parameters are beyond doubt, their errors would
// show as faults in a longer stream, so it is good only for the samples that it was read from.
struct PlainestLaw {
    Law law;
    bool holds_beyond_peek = true;
};

// The samples to look at before a law is assumed.
std::size_t samples_to_peek(SampleShape shape, std::optional<std::uint64_t> limit);

// Throws InputError where there are no samples, or no law covers them.
PlainestLaw plainest_law(const SampleBlock& peek, ValueKind kind);

std::string assumption_note(const Law& law);

}  // namespace fairroll
