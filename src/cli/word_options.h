#pragma once

#include <vector>

#include "cli/command.h"
#include "resolve/words.h"
#include "source/mapping/mapping.h"

namespace fairroll {

// Declares --width, --input, --endian and --timeout. `options` must outlive the result.
std::vector<Option> word_options(WordOptions& options);

// --timeout alone, for a command that reads no words.
Option timeout_option(Timeout& timeout);

// --param NAME=VALUE, any number of times.
Option parameter_option(Parameters& parameters);

}  // namespace fairroll
