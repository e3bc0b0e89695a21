#pragma once

#include <gmock/gmock.h>

#include "support/program.h"

namespace fairroll::testing {

MATCHER_P(IsRefusedWith, words, "") {
    *result_listener << "status " << arg.status << ", stderr: " << arg.err;
    return arg.status == 2 && arg.err.find(words) != std::string::npos;
}

}  // namespace fairroll::testing
