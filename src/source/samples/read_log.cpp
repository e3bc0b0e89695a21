#include "source/samples/read_log.h"

#include <algorithm>

#include "source/samples/log_plan.h"
#include "source/samples/log_rows.h"
#include "source/samples/plain_log.h"

namespace fairroll {
namespace {

std::shared_ptr<TextInput> open_log_text(std::unique_ptr<ByteInput> input,
                                         const LogOptions& options) {
    constexpr std::uint64_t fewest_lines = 32, most_lines = TextInput::usual_head_lines;
    return std::make_shared<TextInput>(
        std::move(input),
        std::clamp(options.samples.value_or(most_lines), fewest_lines, most_lines));
}

bool is_plain(const LogRows& log, const LogPlan& plan) {
    const LogColumns& columns = plan.cutter.columns;
    const bool reads_every_field =
        columns.chosen.empty() ? columns.first == 0 : log.rows->header().size() == 1;
    const bool is_numeric =
        plan.shape.type == ValueType::whole || plan.shape.type == ValueType::real;
    return !log.is_json && reads_every_field && is_numeric && plan.shape.arity == 1 &&
           !plan.cutter.take;
}

}  // namespace

std::unique_ptr<SampleSource> read_log(std::unique_ptr<ByteInput> input, const LogShape& shape,
                                       const LogOptions& options) {
    const auto text = open_log_text(std::move(input), options);
    LogRows log = open_log_rows(text, shape, options);
    LogPlan plan = plan_log(*log.rows, shape, options);
    if (!log.comma_note.empty()) plan.notes.push_back(log.comma_note);
    if (!is_plain(log, plan)) return open_row_log(std::move(log.rows), std::move(plan));

    PlainLogPlan plain{.first_line = log.rows->first_rows().front().line,
                       .comma = plan.cutter.comma,
                       .notation = plan.notation.value_or(Notation{}),
                       .header = log.rows->header().empty() ? "" : log.rows->header().front(),
                       .notes = log.rows->notes()};
    plain.notes.insert(plain.notes.end(), plan.notes.begin(), plan.notes.end());
    return open_plain_log(text, std::move(plain));
}

std::unique_ptr<GroupedSource> read_grouped_log(std::unique_ptr<ByteInput> input,
                                                const LogShape& shape, const LogOptions& options) {
    LogRows log = open_log_rows(open_log_text(std::move(input), options), shape, options);
    LogPlan plan = plan_log(*log.rows, shape, options);
    return open_row_log(std::move(log.rows), std::move(plan));
}

}  // namespace fairroll
