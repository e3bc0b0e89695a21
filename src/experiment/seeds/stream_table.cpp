#include "experiment/seeds/stream_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/amount.h"
#include "base/text.h"
#include "source/samples/labels.h"
#include "source/samples/outcome_reader.h"
#include "source/tables/column_traits.h"

namespace fairroll {
namespace {

constexpr std::uint64_t most_table_cells = 1 << 27;

std::string column_title(const RowReader& rows, std::size_t column) {
    return "column " + rows.column_name(column);
}

std::optional<std::size_t> seed_column(const RowReader& rows) {
    for (std::size_t column = 0; column < rows.header().size(); ++column)
        if (is_headed(rows, column, {"seed"})) return column;
    return std::nullopt;
}

std::vector<std::size_t> stream_columns(const RowReader& rows, std::optional<std::size_t> key,
                                        std::vector<std::string>& notes) {
    const std::size_t fields = rows.width();
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < fields; ++column)
        if (column != key) columns.push_back(column);
    if (columns.size() > 1 && counts_up(rows, columns.front())) {
        notes.push_back(
            fmt::format("Left out {}, which counts up.", column_title(rows, columns.front())));
        columns.erase(columns.begin());
    }
    if (columns.empty()) throw InputError(fmt::format("{} has no column of draws", rows.name()));
    return columns;
}

Notation notation_in(const RowReader& rows, const std::vector<std::size_t>& columns) {
    std::vector<std::string_view> numbers;
    for (const Row& row : rows.first_rows())
        for (const std::size_t column : columns) numbers.emplace_back(rows.field(row, column));
    return notation_of(numbers, CommaRole::separator);
}

// Cells are numbers if all of them are, and labels otherwise, which only the last row can settle.
class CellCodes {
public:
    void add(std::size_t stream, const std::string& text) {
        if (stream >= labels_.size()) labels_.resize(stream + 1);
        labels_[stream].push_back(format_.labels->code_of(text));
        const std::optional<double> number = unmistakable_number(text);
        numeric_ = numeric_ && number;
        if (!numeric_) return numbers_.clear();
        if (stream >= numbers_.size()) numbers_.resize(stream + 1);
        numbers_[stream].push_back(code_of_number(number.value_or(0)));
    }

    StreamSet streams() const {
        StreamSet streams{.format = format_};
        if (numeric_) streams.format = {.kind = StreamKind::number};
        for (const auto& stream : numeric_ ? numbers_ : labels_) streams.add(stream);
        return streams;
    }

private:
    DrawFormat format_{.kind = StreamKind::label};
    bool numeric_ = true;
    std::vector<std::vector<std::uint64_t>> labels_;
    std::vector<std::vector<std::uint64_t>> numbers_;
};

}  // namespace

StreamTable read_stream_table(RowReader& rows, const std::vector<std::string>& columns,
                              const std::optional<std::string>& by) {
    StreamTable table;
    const std::optional<std::size_t> key = by ? rows.column(*by) : seed_column(rows);
    const std::vector<std::size_t> chosen =
        columns.empty() ? stream_columns(rows, key, table.notes) : columns_named(rows, columns);
    if (by && chosen.size() != 1) throw InputError("--by needs one --column of draws");
    const bool stream_a_row = !by && (key || chosen.size() == 1);

    CellCodes cells;
    Labels groups;
    std::uint64_t count = 0;
    const std::size_t width = rows.width();
    for (Row row; rows.next(row);) {
        if (row.fields.size() > width)
            throw rows.error_at(row, "more fields than the first rows have");
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            const std::string& text = rows.field(row, chosen[i]);
            if (text.empty()) throw rows.error_at(row, column_title(rows, chosen[i]) + " is empty");
            if (++count > most_table_cells)
                throw rows.error_at(
                    row, fmt::format("more than {} draws", format_count(most_table_cells)));
            cells.add(by && key      ? groups.intern(rows.field(row, *key))
                      : stream_a_row ? 0
                                     : i,
                      text);
        }
    }

    table.streams = cells.streams();
    if (table.streams.format.kind == StreamKind::number)
        table.streams.format.notation = notation_in(rows, chosen);
    if (stream_a_row) table.streams.length = chosen.size();
    for (const std::string& group : groups.names()) table.streams.names.push_back(quote(group));
    if (!by && !stream_a_row)
        for (const std::size_t column : chosen)
            table.streams.names.push_back(column_title(rows, column));
    if (table.streams.codes.size() < count)
        table.notes.push_back(fmt::format("Every stream was cut to the shortest, of {} draws.",
                                          format_count(table.streams.length)));
    std::ranges::copy(rows.notes(), std::back_inserter(table.notes));
    return table;
}

}  // namespace fairroll
