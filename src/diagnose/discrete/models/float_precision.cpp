#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "diagnose/discrete/models.h"

namespace fairroll {
namespace {

constexpr int float_mantissa = 24;

Finding float_finding(const std::string& evidence, std::string faulty_line, std::uint64_t size) {
    return {.fault = Fault::float_precision,
            .stage = Stage::mapping,
            .summary = evidence + " The mapping is at fault, so another generator will not help.",
            .fix =
                "Keep the word an integer until it is reduced to the range. Where the language "
                "has only a float %, use x - (x / n) * n in integers, or shift the word down to "
                "24 bits first.",
            .faulty_line = std::move(faulty_line),
            .right_line = fmt::format("next() % {}  // in unsigned integers", size)};
}

// By the zero bits that end a remainder: how much likelier it is when the word had `lost` more bits
// than the float holds. Half of the words lose all of them, a quarter one fewer, and so on; a tie
// rounds to even, which clears one bit more.
std::array<double, 65> remainder_ratios(int lost, int twos) {
    std::array<double, 65> ratios{};
    const auto add = [&](int cleared, double share) {
        cleared = std::min(cleared, twos);
        for (int zeros = cleared; zeros < std::ssize(ratios); ++zeros) {
            ratios[zeros] += std::ldexp(share, cleared);
        }
    };
    add(0, std::ldexp(1.0, -lost));
    for (int cleared = 1; cleared <= lost; ++cleared) {
        const double share = std::ldexp(1.0, cleared - lost - 1);
        const double ties = std::ldexp(1.0, -cleared);
        add(cleared, share * (1 - ties));
        add(cleared + 1, share * ties);
    }
    return ratios;
}

double log_prior_of_loss(int lost) {
    if (lost == 32 - float_mantissa) return -1.2;
    if (lost == 31 - float_mantissa || lost == 64 - float_mantissa) return -2.2;
    return lost == 64 - 53 ? -3.5 : -6;
}

void propose_float_remainder(const CountSample& sample, const Propose& propose) {
    const std::uint64_t size = size_of(*sample.range());
    const int twos = std::countr_zero(size);
    if (twos == 0 || size == 2) return;
    for (const int lost : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 40}) {
        const auto ratios = remainder_ratios(lost, twos);
        Hypothesis hypothesis = reweighed(
            sample, [&](std::uint64_t offset) { return ratios[std::countr_zero(offset)]; });
        const std::uint64_t step = std::uint64_t{1} << std::min(twos, std::max(1, lost - 3));
        double on_step = 0;
        for (const auto& [value, count] : sample.values) {
            if ((static_cast<std::int64_t>(value) - sample.range()->low) % step == 0)
                on_step += count;
        }
        const std::int64_t low = sample.range()->low;
        hypothesis.finding = float_finding(
            fmt::format("{} of the values are {}multiples of {}, where {} should be: the word "
                        "passed through a float, which dropped its low bits, before % {}.",
                        percent_text(on_step / sample.total),
                        low == 0 ? "" : fmt::format("{} plus ", low), step,
                        percent_text(1.0 / step), size),
            fmt::format("fmod((float)next(), {})", size), size);
        hypothesis.finding.facts = {{"step", step}, {"bits_lost", std::int64_t{lost}}};
        hypothesis.log_prior = log_prior_of_loss(lost);
        propose(std::move(hypothesis));
    }
}

double float_spacing_at(float value) { return std::nextafter(value, HUGE_VALF) - value; }

void propose_float_scaling(const CountSample& sample, const Propose& propose) {
    const std::uint64_t size = size_of(*sample.range());
    if (size <= std::uint64_t{1} << (float_mantissa - 1)) return;
    const auto rounded_product = [](std::uint64_t offset) {
        const auto rounded = static_cast<float>(offset);
        return static_cast<std::uint64_t>(rounded) == offset
                   ? std::max(1.0, float_spacing_at(rounded))
                   : 0;
    };
    const auto rounded_unit = [&](std::uint64_t offset) {
        const auto nearest = static_cast<float>(static_cast<double>(offset) / size);
        for (const float unit : {nearest, std::nextafter(nearest, HUGE_VALF)}) {
            if (static_cast<std::uint64_t>(static_cast<double>(unit) * size) == offset) {
                return std::max(1.0, float_spacing_at(unit) * size);
            }
        }
        return 0.0;
    };
    double odd = 0;
    for (const auto& [value, count] : sample.values) odd += std::fmod(value, 2) != 0 ? count : 0;
    for (Hypothesis hypothesis :
         {reweighed(sample, rounded_product), reweighed(sample, rounded_unit)}) {
        hypothesis.finding = float_finding(
            fmt::format("Only values that a 32-bit float can reach occur, and {} are odd: its 24 "
                        "bits cannot cover a range of {}.",
                        percent_text(odd / sample.total), size),
            fmt::format("(int)(random_float() * {})", size), size);
        hypothesis.finding.fix = "Draw the integer from a word's bits, or scale a 53-bit double.";
        hypothesis.finding.facts = {{"mantissa_bits", std::int64_t{float_mantissa}},
                                    {"odd_share", odd / sample.total}};
        hypothesis.log_prior = -2;
        propose(std::move(hypothesis));
    }
}

}  // namespace

void propose_float_precision(const CountSample& sample, const Propose& propose) {
    if (sample.range() == nullptr) return;
    propose_float_remainder(sample, propose);
    propose_float_scaling(sample, propose);
}

}  // namespace fairroll
