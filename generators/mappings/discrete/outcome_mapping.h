#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "generators/mappings/builtin_mapping.h"

// What the discrete mappings share: each is a function from draws to one outcome.
namespace fairroll {

template <class Pick>
class OutcomeMapping final : public Mapping {
public:
    OutcomeMapping(ValueKind kind, Pick pick) : kind_(kind), pick_(std::move(pick)) {}

    SampleShape shape() const override { return {kind_, 1}; }

    void sample(Draws& draws, Labels& /*labels*/, std::span<double> out) override {
        out[0] = static_cast<double>(pick_(draws));
    }

private:
    ValueKind kind_;
    Pick pick_;
};

template <class Pick>
std::unique_ptr<Mapping> number_mapping(Pick pick) {
    return std::make_unique<OutcomeMapping<Pick>>(ValueKind::number, std::move(pick));
}

// The outcomes of a finite law as a list to pick from.
struct PickList {
    ValueKind kind = ValueKind::label;
    std::int64_t first = 0;  // the outcome of entry 0
    std::vector<double> weights;
    double total = 0;
};

// `pick` gives an index into the list.
template <class Pick>
std::unique_ptr<Mapping> list_mapping(const PickList& list, Pick pick) {
    auto outcome = [first = list.first, pick](Draws& draws) mutable {
        return first + static_cast<std::int64_t>(pick(draws));
    };
    return std::make_unique<OutcomeMapping<decltype(outcome)>>(list.kind, std::move(outcome));
}

// Weights, a bernoulli chance, or a range or dice sum of at most 100,000 values.
PickList pick_list_of(const Law& law);

// The first entry whose running sum exceeds the roll, or the list's size where none does.
class RunningSums {
public:
    explicit RunningSums(const std::vector<double>& weights);
    std::size_t entry_of(double roll) const;
    std::size_t pick(Draws& draws) const;  // in proportion to the weights

private:
    std::vector<double> sums_;
};

[[noreturn]] void refuse_law(const Law& law, const std::string& example);

template <class Family>
const Family& family_of(const Law& law, const std::string& example) {
    const auto* family = std::get_if<Family>(std::get_if<DiscreteLaw>(&law.family));
    if (family == nullptr) refuse_law(law, example);
    return *family;
}

double real_parameter(const Parameters& parameters, const std::string& name, double least,
                      double most);
std::int64_t whole_parameter(const Parameters& parameters, const std::string& name,
                             std::int64_t least, std::int64_t most);

}  // namespace fairroll
