#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bits/bit_test.h"
#include "bits/catalogue.h"
#include "bits/view.h"
#include "cause/select.h"
#include "result/report.h"

namespace fairroll::bits {

struct FailedTest {
    TestResult result;
    const TestKind* kind = nullptr;
    View view;
    Clue clue;
};

// All that a fault model of raw bits may look at.
struct Symptoms {
    int width = 0;
    std::vector<std::uint64_t> first_words;  // a run can fail on fewer words than naming needs
    std::vector<FailedTest> failures;        // strongest first
    BiasClue ones;                           // over the whole run or `first_words`, the longer
    CorrelationClue pairs;                   // likewise
    bool sought_relations = false;           // the run has been through the search for a lattice
    bool failed_early = false;               // within `first_words`
    std::vector<std::size_t> complexities;   // from complexities_of_bits()

    // The strongest failure that left this kind of clue.
    template <class Kind>
    const FailedTest* failure_with() const {
        for (const FailedTest& failure : failures)
            if (std::holds_alternative<Kind>(failure.clue)) return &failure;
        return nullptr;
    }

    std::vector<int> stuck_bits() const;

    // The degree of each bit's shortest recurrence over the first complexity_length() words.
    std::vector<std::size_t> complexities_of_bits() const;
    std::size_t complexity_length() const;
    bool is_linear(int bit) const;
    double share_of_ones(int bit) const;
    // Of a bit with itself in the next word.
    double persistence_of(int bit) const;
    // Of each word's value with the next one's, over `first_words`.
    double serial_correlation() const;
};

BitBuffer bits_in_view(std::span<const std::uint64_t> words, int width, const View& view);

// What one round of a test sees in these words; nothing if they are too few for it.
Clue clue_in(std::span<const std::uint64_t> words, int width, BitTest& test, const View& view = {},
             std::uint64_t round = 0);

// The shortest cycle that the later three quarters of the values run through at least twice.
std::optional<std::uint64_t> cycle_in(const std::vector<std::uint64_t>& values);

// Each model gives a cause if its fault's signature is in the symptoms.
using Fit = std::optional<cause::Candidate>;

inline cause::Candidate sign_of(cause::Cause cause,
                                Confidence confidence = Confidence::established) {
    return {
        .causes = {std::move(cause)}, .standing = cause::Standing::sign, .confidence = confidence};
}

// The faults of a source that is read too soon, too fast or twice. Each sets off many tests that
// are meant for a generator's arithmetic.
Fit fit_cold_start(const Symptoms& symptoms);
Fit fit_dropouts(const Symptoms& symptoms);
Fit fit_held_words(const Symptoms& symptoms);
Fit fit_serial_correlation(const Symptoms& symptoms);
Fit fit_copies(const Symptoms& symptoms);

// Relations that the run has found, and those that a search of the first words finds.
Fit fit_relation(const Symptoms& symptoms);
Fit fit_later_relation(const Symptoms& symptoms);

// The causes that fit, best first; `unexplained` if none does. There is at least one failure.
std::vector<Finding> diagnose(const Symptoms& symptoms);

}  // namespace fairroll::bits
