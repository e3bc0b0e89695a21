#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "law/law.h"
#include "source/samples/sample_source.h"

namespace fairroll {

class ByteInput;

// A log of text as the outcomes of `law`, or with no law as whatever its first rows hold.
// `columns` are names or numbers from 1; with none the log must leave no doubt.
std::unique_ptr<SampleSource> open_log(std::unique_ptr<ByteInput> input,
                                       const std::optional<Law>& law,
                                       const std::vector<std::string>& columns = {});

}  // namespace fairroll
