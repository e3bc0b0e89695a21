#pragma once

#include <optional>
#include <string_view>

#include "source/hash/hash_function.h"

namespace fairroll {

// A built-in hash, "plugin:LIB.so" or "lua:SCRIPT". None for a file, standard input or a command,
// which hold hashes made elsewhere.
std::optional<HashFunction> find_hash(std::string_view text);

}  // namespace fairroll
