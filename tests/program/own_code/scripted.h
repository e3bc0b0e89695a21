#pragma once

#include <gmock/gmock.h>

#include <string>

#include "base/text.h"
#include "support/program.h"

namespace fairroll::testing {

class ScriptedTest : public ::testing::Test {
protected:
    static std::string case_script(const std::string& name) {
        return shell_word((source_directory() / "suites/cases" / name).string());
    }

    // Writes script.lua with one function, `name`, that takes (rng, params).
    void write_script(const std::string& name, const std::string& body,
                      const std::string& other_fields = "") const {
        sandbox_.write("script.lua",
                       "local function f32(x) return (('f'):unpack(('f'):pack(x))) end\nreturn { " +
                           other_fields + name + " = function(rng, params) " + body + " end }");
    }

    ShellResult run(const std::string& arguments) const {
        return sandbox_.run("fairroll " + arguments + " --format json");
    }

    const Sandbox sandbox_;
};

}  // namespace fairroll::testing
