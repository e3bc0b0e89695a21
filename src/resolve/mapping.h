#pragma once

#include <memory>
#include <string_view>

#include "law/law.h"
#include "source/mapping/mapping.h"

namespace fairroll {

// A MAPPING argument: a built-in name, "plugin:LIB.so" or "lua:SCRIPT". A built-in aims at `law`,
// or at its own default where that is null.
std::unique_ptr<Mapping> open_mapping(std::string_view text, const Law* law,
                                      const Parameters& parameters);

}  // namespace fairroll
