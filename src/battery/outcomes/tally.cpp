#include "battery/outcomes/tally.h"

#include <fmt/format.h>

#include <algorithm>

namespace fairroll {

void Tally::forbid(const SampleBlock& block, std::size_t index, std::string_view reason) {
    constexpr std::size_t most_shown = 12;
    if (forbidden_.seen.count == 0) {
        const auto shown = block.sample(index).first(std::min(block.arity, most_shown));
        forbidden_.text =
            fmt::format("{}{}", fmt::join(shown, " "), block.arity > most_shown ? " ..." : "");
        forbidden_.reason = reason;
    }
    forbidden_.seen.add(block, index);
}

void add_evidence(std::vector<Evidence>& list, const std::vector<Evidence>& evidence,
                  double share) {
    for (const Evidence& reading : evidence) {
        list.push_back(reading);
        list.back().share *= share;
    }
}

}  // namespace fairroll
