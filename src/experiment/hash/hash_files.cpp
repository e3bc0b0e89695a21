#include "experiment/hash/hash_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/amount.h"
#include "base/text.h"
#include "source/tables/column_traits.h"
#include "source/tables/text_input.h"

namespace fairroll {
namespace {

std::string joined_fields(const RowReader& rows, const Row& row,
                          const std::vector<std::size_t>& columns) {
    std::string text = rows.field(row, columns.front());
    for (const std::size_t column : std::span(columns).subspan(1))
        text.append(",").append(rows.field(row, column));
    return text;
}

void check_row_count(const RowReader& rows, const Row& row, std::size_t count) {
    if (count > KeySet::limit)
        throw rows.error_at(row, fmt::format("more than {} keys", format_count(KeySet::limit)));
}

std::vector<std::size_t> hash_columns(const RowReader& rows,
                                      const std::vector<std::string>& names) {
    std::vector<std::size_t> columns = columns_named(rows, names);
    if (!columns.empty()) return columns;
    for (std::size_t column = 0; column < rows.header().size(); ++column)
        if (lower_case(rows.header()[column]).starts_with("hash")) columns.push_back(column);
    if (columns.empty()) columns.push_back(rows.width() - 1);
    return columns;
}

// Reads a column of decimal, signed, 0x or bare hexadecimal hashes. The first rows set the base.
class HashColumn {
public:
    HashColumn(const RowReader& rows, std::size_t column) : rows_(rows), column_(column) {
        for (const Row& row : rows.first_rows()) {
            const std::string& text = rows.field(row, column);
            if (text.find_first_of("abcdefABCDEFxX") != std::string::npos) base_ = 16;
        }
    }

    void read(const Row& row) {
        const std::string& field = rows_.field(row, column_);
        std::string_view digits = field;
        const bool negative = digits.starts_with('-');
        if (negative) digits.remove_prefix(1);
        if (base_ == 16 && (digits.starts_with("0x") || digits.starts_with("0X")))
            digits.remove_prefix(2);
        if (base_ == 16 && digits.size() > 16 && std::ranges::all_of(digits, is_hex_digit)) {
            digits.remove_prefix(digits.size() - 16);
            shortened_ = true;
        }
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base_);
        if (error != std::errc{} || end != digits.end() || (negative && value > 1ULL << 63))
            throw rows_.error_at(row,
                                 fmt::format("{} is not a {} hash of at most 64 bits", quote(field),
                                             base_ == 16 ? "hexadecimal" : "decimal"));
        signed_ |= negative;
        bits_ = std::max<int>(bits_, std::bit_width(negative && value > 0 ? value - 1 : value));
        values_.push_back(negative ? 0 - value : value);
    }

    // The hashes of the rows in which a key comes first.
    HashedKeys distinct(const std::vector<std::uint32_t>& first, std::optional<int> width,
                        std::vector<std::string>& notes) const {
        const int signed_width = bits_ < 32 ? 32 : 64;
        HashedKeys hashed{.name = column_ < rows_.header().size()
                                      ? quote(rows_.header()[column_])
                                      : fmt::format("column {}", column_ + 1),
                          .width = width.value_or(signed_ ? signed_width : std::max(bits_, 1))};
        if (hashed.width < bits_)
            throw InputError(fmt::format("{} holds hashes of {} bits, more than --width {}",
                                         rows_.name(), bits_, hashed.width));
        for (std::size_t row = 0; row < first.size(); ++row)
            if (first[row] == row)
                hashed.hashes.push_back(values_[row] & UINT64_MAX >> (64 - hashed.width));
        if (signed_)
            notes.push_back(
                fmt::format("Negative hashes were read as unsigned {}-bit words.", hashed.width));
        if (shortened_) notes.emplace_back("Of each long hash, the last 64 bits were used.");
        return hashed;
    }

    std::uint64_t value(std::size_t row) const { return values_[row]; }

private:
    static bool is_hex_digit(unsigned char c) { return std::isxdigit(c) != 0; }

    const RowReader& rows_;
    std::size_t column_;
    int base_ = 10;
    int bits_ = 0;
    bool signed_ = false;
    bool shortened_ = false;
    std::vector<std::uint64_t> values_;
};

}  // namespace

KeySet read_key_lines(const std::string& path) {
    TextInput text(open_file_input(path));
    std::vector<std::string> lines;
    for (TextLine line; lines.size() <= KeySet::limit && text.next_line(line);)
        if (!trim(line.text).empty()) lines.emplace_back(trim(line.text));
    if (lines.empty()) throw InputError(fmt::format("{} holds no keys", quote(path)));

    if (lines.size() > 2 && lines.front().find_first_of("0123456789") == std::string::npos) {
        KeySet below = keys_from_texts(quote(path), {lines.begin() + 1, lines.end()});
        below.notes.push_back(
            fmt::format("The first line, {}, was taken for a header.", quote(lines.front())));
        if (below.arity > 0) return distinct_keys(below);
    }
    return distinct_keys(keys_from_texts(quote(path), std::move(lines)));
}

KeySet read_key_columns(RowReader& rows, const std::vector<std::string>& columns) {
    const std::vector<std::size_t> indices = columns_named(rows, columns);
    std::vector<std::string> texts;
    for (Row row; rows.next(row);) {
        texts.push_back(joined_fields(rows, row, indices));
        check_row_count(rows, row, texts.size());
    }
    KeySet keys = keys_from_texts(rows.name(), std::move(texts));
    keys.notes = rows.notes();
    return distinct_keys(keys);
}

HashTable read_hash_table(RowReader& rows, const std::vector<std::string>& columns,
                          std::optional<int> width) {
    const std::vector<std::size_t> of_hashes = hash_columns(rows, columns);
    std::vector<std::size_t> of_key;
    for (std::size_t column = 0; column < rows.width(); ++column)
        if (std::ranges::count(of_hashes, column) == 0) of_key.push_back(column);
    if (of_key.empty())
        throw InputError(
            fmt::format("{} has no column of keys; rows of key,hash are needed", rows.name()));

    std::vector<HashColumn> readers;
    readers.reserve(of_hashes.size());
    for (const std::size_t column : of_hashes) readers.emplace_back(rows, column);
    const std::size_t fields = rows.width();
    std::vector<std::string> texts;
    std::vector<std::uint64_t> lines;
    for (Row row; rows.next(row);) {
        if (row.fields.size() != fields)
            throw rows.error_at(
                row, fmt::format("{} fields, where the table has {}", row.fields.size(), fields));
        texts.push_back(joined_fields(rows, row, of_key));
        lines.push_back(row.line);
        check_row_count(rows, row, texts.size());
        for (HashColumn& reader : readers) reader.read(row);
    }

    KeySet keys = keys_from_texts("its keys", std::move(texts));
    keys.notes = rows.notes();
    const std::vector<std::uint32_t> first = first_occurrences(keys);
    HashTable table{distinct_keys(keys)};
    for (const HashColumn& reader : readers) {
        for (std::size_t row = 0; row < first.size(); ++row)
            if (reader.value(row) != reader.value(first[row]))
                throw rows.error_at({lines[row]},
                                    fmt::format("the key {} had another hash on line {}",
                                                keys.spelling(row), lines[first[row]]));
        table.columns.push_back(reader.distinct(first, width, table.keys.notes));
    }
    return table;
}

}  // namespace fairroll
