#pragma once

#include <span>
#include <string>

#include "experiment/seeds/alphabet.h"
#include "experiment/streams/inquiry.h"

namespace fairroll {

struct Relation {
    std::string kind;    // for scripts: "identical", "constant-apart", "xor", "linear" or "other"
    std::string phrase;  // completes "they are ..."
    Rank rank = Rank::faint;

    bool exact() const { return kind != "linear" && kind != "other"; }
};

// Says how b[i] follows from a[i], once a test has shown that it does.
Relation describe_relation(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                           const DrawFormat& format, const Alphabet& alphabet,
                           const Dependence& dependence);

Finding correlated_seeds_finding(std::string summary, const std::string& relation);

}  // namespace fairroll
