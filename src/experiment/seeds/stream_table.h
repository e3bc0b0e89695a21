#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/streams/stream_set.h"
#include "source/tables/rows.h"

namespace fairroll {

// Two streams of this many draws can be compared.
inline constexpr std::size_t long_enough_stream = 20;

struct StreamTable {
    StreamSet streams;  // named where they are columns or groups, and not where they are rows
    std::vector<std::string> notes;
};

// A table has a stream in each column. It has one in each row where there is only one column, as
// of ids, or a column headed "seed". With `by`, the rows that share that field form a stream.
StreamTable read_stream_table(RowReader& rows, const std::vector<std::string>& columns,
                              const std::optional<std::string>& by);

}  // namespace fairroll
