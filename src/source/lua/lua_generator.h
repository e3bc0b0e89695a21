#pragma once

#include <filesystem>

#include "source/words/word_source.h"

namespace fairroll {

// `return { width = 32, seed = function(n) end, next = function() end }`, with `save` and
// `restore` if it likes. The file is compiled once; each seed gets an interpreter of its own,
// and read() calls next() exactly once for each word.
GeneratorFactory load_lua_generator(const std::filesystem::path& path);

}  // namespace fairroll
