#include "source/tables/text_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "base/text.h"
#include "source/tables/numbers.h"

namespace fairroll {
namespace {

constexpr std::size_t most_rows_before_data = 12;

// A bad quote ends the preview; the reader reports it when it gets there.
std::vector<Row> preview_rows(const TextInput& text, char separator) {
    FieldSplitter splitter(separator);
    std::vector<Row> rows;
    Row row;
    for (const TextLine& line : content_lines(text)) {
        if (row.line == 0) row.line = line.number;
        const auto outcome = splitter.split(line.text, row.fields);
        if (outcome == FieldSplitter::Outcome::open_quote) continue;
        if (outcome == FieldSplitter::Outcome::stray_quote) break;
        if (!row.fields.empty()) rows.push_back(row);
        row = {};
    }
    if (row.line != 0 && rows.size() < 2)
        throw text.error_at(row.line, "a quote is out of place or never closed");
    if (rows.empty()) throw InputError(fmt::format("{} holds no data", text.name()));
    return rows;
}

std::size_t usual_width(std::span<const Row> rows) {
    std::map<std::size_t, std::size_t> rows_by_width;
    for (const Row& row : rows) ++rows_by_width[row.fields.size()];
    return std::ranges::max_element(rows_by_width, {}, [](auto entry) { return entry.second; })
        ->first;
}

// "5", "[1, 2]", and the "1/3" and "5%" of a weight table.
bool is_numeric_field(std::string field) {
    if (field.ends_with('%')) field.pop_back();
    if (std::ranges::count(field, '/') == 1) std::ranges::replace(field, '/', ' ');
    return holds_numbers(field) || has_thousands(field, "\u00a0") || has_thousands(field, "\u202f");
}

// Tells rows of data from those above them by what the columns hold further down.
class HeaderFinder {
public:
    HeaderFinder(const std::vector<Row>& rows, const RowHints& hints)
        : rows_(rows), hints_(hints), body_(std::span(rows).subspan(rows.size() / 2)) {
        for (const Row& row : body_) {
            lead_of_values_.resize(std::max(lead_of_values_.size(), row.fields.size()));
            for (std::size_t i = 0; i < row.fields.size(); ++i)
                if (!row.fields[i].empty()) lead_of_values_[i] += is_value(row.fields[i]) ? 1 : -1;
        }
    }

    std::size_t width() const { return usual_width(body_); }

    // The row that holds every column that the user gave by name.
    std::optional<std::size_t> named_header() const {
        std::vector<std::string> names = hints_.columns;
        std::erase_if(names, holds_numbers);
        for (std::size_t i = 0; !names.empty() && i < searched(); ++i) {
            const auto is_in_row = [&](const std::string& name) {
                return std::ranges::count(rows_[i].fields, lower_case(trim(name)), lower_case) > 0;
            };
            if (std::ranges::all_of(names, is_in_row)) return i;
        }
        return std::nullopt;
    }

    std::size_t first_data() const {
        if (std::ranges::none_of(lead_of_values_, [](int lead) { return lead > 0; }))
            return first_data_among_words();
        // A data frame's header leaves the name of its index column empty.
        if (rows_.size() > 1 && rows_[0].fields[0].empty() && rows_[1].fields[0] == "0") return 1;
        for (std::size_t i = 0; i < searched(); ++i)
            if (is_data(rows_[i]) || (hints_.is_label && recurs_alone(rows_[i]))) return i;
        return 0;
    }

private:
    std::size_t searched() const { return std::min(rows_.size(), most_rows_before_data + 1); }

    bool is_value(const std::string& field) const {
        return is_numeric_field(field) || (hints_.is_label && hints_.is_label(field));
    }

    bool is_data(const Row& row) const {
        std::size_t values = 0, misfits = 0;
        for (std::size_t i = 0; i < row.fields.size(); ++i) {
            const bool wants_value = i >= lead_of_values_.size() || lead_of_values_[i] > 0;
            if (!wants_value || row.fields[i].empty()) continue;
            ++(is_value(row.fields[i]) ? values : misfits);
        }
        return values > misfits;
    }

    // A label that the law lacks is an outcome, and no header, if it comes again.
    bool recurs_alone(const Row& row) const {
        return row.fields.size() == 1 && std::ranges::count(rows_, row.fields, &Row::fields) > 1;
    }

    // With no numbers to go by, a header's words never recur, and are usual ones or the only such.
    std::size_t first_data_among_words() const {
        constexpr auto usual_names = std::to_array<std::string_view>(
            {"item", "label", "name", "outcome", "result", "value", "drop", "loot", "pick", "roll",
             "choice", "target", "card", "face", "side", "variant", "key", "id", "type"});
        constexpr std::size_t rows_to_trust_recurrence = 30;
        std::map<std::string_view, std::size_t> times;
        for (const Row& row : rows_)
            for (const std::string& field : row.fields) ++times[field];
        const auto is_lone = [&](const std::string& field) { return times[field] == 1; };
        const auto is_usual = [&](const std::string& field) {
            return std::ranges::count(usual_names, lower_case(field)) > 0;
        };
        for (std::size_t i = 0; i + 1 < searched() && std::ranges::all_of(rows_[i].fields, is_lone);
             ++i) {
            if (rows_[i].fields.size() == width() && std::ranges::any_of(rows_[i].fields, is_usual))
                return i + 1;
        }
        const auto lone_words = std::ranges::count_if(times, [](auto e) { return e.second == 1; });
        const bool stands_out = std::ranges::all_of(rows_[0].fields, is_lone) &&
                                lone_words == std::ssize(rows_[0].fields);
        return stands_out && rows_.size() >= rows_to_trust_recurrence ? 1 : 0;
    }

    const std::vector<Row>& rows_;
    const RowHints& hints_;
    std::span<const Row> body_;
    std::vector<int> lead_of_values_;  // in each column, values less other fields
};

}  // namespace

TextLayout find_layout(const TextInput& text, char separator, const RowHints& hints) {
    TextLayout layout{.separator = separator, .first_rows = preview_rows(text, separator)};
    if (hints.header == HeaderRow::absent) return layout;
    std::vector<Row>& rows = layout.first_rows;
    const HeaderFinder finder(rows, hints);
    const auto named = finder.named_header();
    const std::size_t data = named ? *named + 1 : finder.first_data();
    if (data == rows.size())
        throw InputError(fmt::format("{} has a header and no rows below it", text.name()));
    if (data == 0) return layout;

    const Row& above = rows[data - 1];
    const std::size_t width = above.fields.size();
    const bool is_header = named || width == finder.width() ||
                           (separator != blank_separator && width > finder.width());
    if (is_header) layout.header = above.fields;
    const std::size_t titles = is_header ? data - 1 : data;
    if (titles == 1) {
        layout.notes.push_back(fmt::format("Skipped line {} as a title.", rows[0].line));
    } else if (titles > 1) {
        layout.notes.push_back(
            fmt::format("Skipped lines {} to {} as a title.", rows[0].line, rows[titles - 1].line));
    }
    if (is_header && !named) {
        layout.notes.push_back(fmt::format("Took line {} as a header: {}{}.", above.line,
                                           quote(above.fields[0]), width > 1 ? ", ..." : ""));
    }
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(data));
    return layout;
}

}  // namespace fairroll
