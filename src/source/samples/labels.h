#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace fairroll {

// Numbers labels from 0, in the order in which they first come.
class Labels {
public:
    static constexpr std::size_t limit = 1'000'000;

    Labels() = default;
    explicit Labels(const std::vector<std::string>& names);

    std::uint32_t intern(std::string_view name);  // throws InputError past the limit
    const std::vector<std::string>& names() const { return names_; }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::vector<std::string> names_;
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> indices_;
};

}  // namespace fairroll
