#pragma once

#include <memory>

#include "generators/mappings/builtin_mapping.h"

// A mapping made of a function from draws to one outcome.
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
MadeMapping number_mapping(Pick pick) {
    return std::make_unique<OutcomeMapping<Pick>>(ValueKind::number, std::move(pick));
}

}  // namespace fairroll
