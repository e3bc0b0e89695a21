#include "source/tables/field_splitter.h"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace fairroll {
namespace {

// Spreadsheets and web pages leave no-break spaces around values.
std::string_view without_padding(std::string_view field) {
    constexpr std::string_view no_break = "\u00a0";
    field = trim(field);
    while (field.starts_with(no_break)) field = trim(field.substr(no_break.size()));
    while (field.ends_with(no_break)) field = trim(field.substr(0, field.size() - no_break.size()));
    return field;
}

}  // namespace

FieldSplitter::FieldSplitter(char separator)
    : separator_(separator), parser_(new csv_parser{}, [](csv_parser* parser) {
          csv_free(parser);
          delete parser;
      }) {
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), separator);
    csv_set_blk_size(parser_.get(), 1 << 16);
}

FieldSplitter::Outcome FieldSplitter::split(std::string_view line,
                                            std::vector<std::string>& fields) {
    line_.assign(line);
    if (separator_ == blank_separator) std::ranges::replace(line_, '\t', ' ');
    line_ += '\n';
    fields_ = &fields;
    row_ended_ = false;
    if (csv_parse(parser_.get(), line_.data(), line_.size(), on_field, on_row, this) < line_.size())
        return Outcome::stray_quote;
    if (!row_ended_) return Outcome::open_quote;
    while (count_ > 0 && fields[count_ - 1].empty()) --count_;
    fields.resize(std::exchange(count_, 0));
    return Outcome::row;
}

void FieldSplitter::on_field(void* text, std::size_t size, void* self) {
    auto& splitter = *static_cast<FieldSplitter*>(self);
    const std::string_view field = without_padding({static_cast<const char*>(text), size});
    if (field.empty() && splitter.separator_ == blank_separator) return;
    if (splitter.count_ == splitter.fields_->size()) splitter.fields_->emplace_back();
    (*splitter.fields_)[splitter.count_++].assign(field);
}

void FieldSplitter::on_row(int /*terminator*/, void* self) {
    static_cast<FieldSplitter*>(self)->row_ended_ = true;
}

}  // namespace fairroll
