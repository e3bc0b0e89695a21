#pragma once

#include <string_view>

#include "law/law.h"
#include "source/samples/sample_source.h"

namespace fairroll {

// The law that the user spelled, with "table:FILE" read from its file.
Law resolve_law(std::string_view text);

// A shuffle has the shape of numbers, though a source may give it as label indices.
SampleShape shape_of(const Law& law);

}  // namespace fairroll
