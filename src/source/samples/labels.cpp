#include "source/samples/labels.h"

#include <fmt/core.h>

#include "base/amount.h"
#include "base/error.h"

namespace fairroll {

Labels::Labels(const std::vector<std::string>& names) {
    for (const std::string& name : names) intern(name);
}

std::uint32_t Labels::intern(std::string_view name) {
    if (const auto known = indices_.find(name); known != indices_.end()) return known->second;
    if (names_.size() == limit)
        throw InputError(
            fmt::format("there are more than {} distinct labels", format_count(limit)));
    const auto index = static_cast<std::uint32_t>(names_.size());
    names_.emplace_back(name);
    indices_.emplace(name, index);
    return index;
}

}  // namespace fairroll
