#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "source/input/descriptor.h"

namespace fairroll {

// Output too long to hold in memory: standard output, or a file that is replaced only by finish().
class OutputStream {
public:
    explicit OutputStream(const std::optional<std::filesystem::path>& file);
    OutputStream(const OutputStream&) = delete;
    OutputStream& operator=(const OutputStream&) = delete;
    ~OutputStream();

    bool is_terminal() const;

    // False once the reader of a pipe has gone. Throws InputError on any other failure, and on
    // an interrupt.
    bool write(std::string_view bytes);

    void finish();

private:
    Descriptor open_target(const std::optional<std::filesystem::path>& file);

    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path draft_;  // empty where the target is written directly
    Descriptor descriptor_;
};

}  // namespace fairroll
