#pragma once

#include <optional>
#include <string>

#include "law/law.h"
#include "result/report.h"
#include "source/samples/counts_table.h"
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

Law plainest_law(const CountsTable& table);

// Tells the report's readers, and scripts, that the law came from the data.
void mark_as_assumed(const Law& law, Report& report);

std::string cut_short_note(std::uint64_t samples);

}  // namespace fairroll
