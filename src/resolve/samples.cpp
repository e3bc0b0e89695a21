#include "resolve/samples.h"

#include <algorithm>
#include <cmath>

#include "base/overloaded.h"
#include "law/law_shape.h"
#include "source/samples/read_log.h"

namespace fairroll {
namespace {

// Twice what the law allows, so that an outcome just outside it is still read as one number.
LogShape wholes_near(double magnitude) {
    return {.type = ValueType::whole, .largest = 2 * magnitude};
}

LogShape wholes_in(const IntegerRange& range) {
    return wholes_near(static_cast<double>(std::max(std::abs(range.low), std::abs(range.high))));
}

LogShape discrete_log_shape(const DiscreteLaw& law) {
    constexpr double far_tail = 30;
    return std::visit(
        Overloaded{
            [](const IntegerRange& range) { return wholes_in(range); },
            [](const DiceSum& sum) {
                return wholes_near(1.0 * sum.dice * sum.sides +
                                   std::abs(static_cast<double>(sum.offset)));
            },
            [](const WeightTable&) { return LogShape{.type = ValueType::label}; },
            [](const UniformLabels&) { return LogShape{.type = ValueType::label}; },
            [](const Bernoulli&) { return LogShape{.type = ValueType::truth, .largest = 1}; },
            [](const Binomial& count) { return wholes_near(static_cast<double>(count.trials)); },
            [](const Geometric& wait) { return wholes_near(far_tail / wait.chance); },
            [](const Poisson& count) { return wholes_near(count.mean + far_tail); }},
        law);
}

LogShape row_log_shape(const RowLaw& law) {
    if (std::holds_alternative<Shuffle>(law)) return {.type = ValueType::item};
    const bool is_point = std::holds_alternative<Disc>(law) || std::holds_alternative<Sphere>(law);
    return {.type = is_point ? ValueType::real : ValueType::whole, .largest = 0};
}

}  // namespace

LogShape log_shape_of(const std::optional<Law>& law) {
    if (!law) return {};
    LogShape shape = std::visit(
        Overloaded{[](const DiscreteLaw& discrete) { return discrete_log_shape(discrete); },
                   [](const RealLaw&) { return LogShape{.type = ValueType::real}; },
                   [](const RowLaw& row) { return row_log_shape(row); }},
        law->family);
    shape.arity = arity_of(*law);
    shape.labels = labels_of(*law);
    return shape;
}

std::unique_ptr<SampleSource> open_log(std::unique_ptr<ByteInput> input,
                                       const std::optional<Law>& law, const LogOptions& options) {
    return read_log(std::move(input), log_shape_of(law), options);
}

}  // namespace fairroll
