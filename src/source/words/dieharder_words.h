#pragma once

#include <memory>
#include <optional>

#include "source/words/text_tokens.h"
#include "source/words/word_source.h"

// The text files of dieharder: comments, the lines `type:`, `count:` and `numbit:`, then the words.
namespace fairroll {

bool has_dieharder_header(ByteInput& input);

std::unique_ptr<WordSource> read_dieharder_words(TextTokens tokens, std::optional<int> width);

}  // namespace fairroll
