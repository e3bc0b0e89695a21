#pragma once

#include <cstdint>
#include <string>

#include "law/law.h"
#include "source/mapping/mapping.h"

// How a factory reads its law and its parameters. Each throws InputError where they do not suit.
namespace fairroll {

[[noreturn]] void refuse_law(const Law& law, const std::string& example);

// `Kind` is the DiscreteLaw, RealLaw or RowLaw that the family belongs to.
template <class Family, class Kind = DiscreteLaw>
const Family& family_of(const Law& law, const std::string& example) {
    const auto* family = std::get_if<Family>(std::get_if<Kind>(&law.family));
    if (family == nullptr) refuse_law(law, example);
    return *family;
}

double real_parameter(const Parameters& parameters, const std::string& name, double least,
                      double most);
std::int64_t whole_parameter(const Parameters& parameters, const std::string& name,
                             std::int64_t least, std::int64_t most);

}  // namespace fairroll
