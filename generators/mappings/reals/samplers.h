#pragma once

#include "law/law.h"
#include "source/mapping/draws.h"

// Correct samplers of the real laws.
namespace fairroll {

double sample_standard_normal(Draws& draws);
double sample_standard_exponential(Draws& draws);

// The logarithm of a gamma variate of scale 1, which does not underflow at a tiny shape.
double sample_log_gamma(double shape, Draws& draws);

double sample_real(const RealLaw& law, Draws& draws);

}  // namespace fairroll
