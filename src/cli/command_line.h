#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/common_options.h"

namespace fairroll {

// A command with its options set.
struct Invocation {
    Command command;
    CommonOptions common;
    std::vector<std::string> words;  // those of the command line that decide the result
};

// Gives nothing when it has printed the help or the version. Throws InputError on bad usage.
std::optional<Invocation> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace fairroll
