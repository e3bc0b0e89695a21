#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "resolve/source_spec.h"
#include "source/words/word_format.h"
#include "source/words/word_source.h"

namespace fairroll {

// What --width, --input, --endian and --timeout say.
struct WordOptions : WordFormat {
    Timeout timeout = default_timeout;
};

std::unique_ptr<WordSource> open_words(const SourceSpec& source, const WordOptions& options,
                                       std::uint64_t seed);

// A source that can be started from any seed: a built-in, a plugin, a Lua script, or a command
// that holds `{seed}`. None for a file, standard input or any other command.
std::optional<GeneratorFactory> find_generator(const SourceSpec& source,
                                               const WordOptions& options);

}  // namespace fairroll
