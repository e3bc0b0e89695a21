#pragma once

#include <cstddef>

#include "report/text/screen.h"
#include "result/figure.h"

namespace fairroll {

// Bar charts and tables; heat maps and plots need the HTML page.
bool fits_text(const Figure& figure);

// Shows at most `max_rows` rows, and returns how many it showed.
std::size_t show_figure(Screen& screen, const Figure& figure, std::size_t max_rows);

}  // namespace fairroll
