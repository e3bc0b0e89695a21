#pragma once

#include <memory>
#include <optional>

#include "law/law.h"
#include "source/samples/log_request.h"
#include "source/samples/sample_source.h"

namespace fairroll {

class ByteInput;

// What a log of this law's outcomes holds; with no law, whatever its first rows do.
LogShape log_shape_of(const std::optional<Law>& law);

std::unique_ptr<SampleSource> open_log(std::unique_ptr<ByteInput> input,
                                       const std::optional<Law>& law,
                                       const LogOptions& options = {});

}  // namespace fairroll
