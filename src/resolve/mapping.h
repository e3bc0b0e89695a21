#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "law/law.h"
#include "source/mapping/mapping.h"

namespace fairroll {

// A MAPPING argument: a built-in name, "plugin:LIB.so" or "lua:SCRIPT". A built-in aims at `law`,
// or at its own default where that is null.
std::unique_ptr<Mapping> open_mapping(std::string_view text, const Law* law,
                                      const Parameters& parameters);

// The spelling of the law that a mapping itself claims to follow, where it claims one.
std::optional<std::string> claimed_law(std::string_view text, const Parameters& parameters);

}  // namespace fairroll
