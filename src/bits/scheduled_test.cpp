#include "bits/scheduled_test.h"

#include <cmath>
#include <functional>

#include "base/error.h"

namespace fairroll::bits {
namespace {

// Rounds start on a multiple of this many words, which is a whole limb at any width.
constexpr std::uint64_t round_alignment = 64;

// After K KiB a test may have spent effort * (K + sqrt(K * early) + boost * min(K, dense)):
// a short stream is tested far more densely than a long one, where the share settles.
// In the first K, each KiB after the first GiB counts for the late share only.
constexpr double early_kib = 64 * 1024;
constexpr double boost = 64;

// The K with slope * K + sqrt(K * early) = budget.
double kib_that_earn(double budget, double slope) {
    const double root =
        std::sqrt(early_kib + 4 * slope * std::max(0.0, budget)) - std::sqrt(early_kib);
    return root * root / (4 * slope * slope);
}

constexpr double gather_nanoseconds_a_word = 0.7;
constexpr std::uint64_t most_bits_kept_between_rounds = std::uint64_t{8} << 22;

}  // namespace

ScheduledTest::ScheduledTest(std::string name, std::unique_ptr<BitTest> test, View view, int width,
                             Allowance allowance)
    : name_(std::move(name)),
      test_(std::move(test)),
      view_(view),
      width_(width),
      allowance_(allowance) {}

std::uint64_t ScheduledTest::words_that_afford(double nanoseconds) const {
    const double budget = nanoseconds / allowance_.effort;
    const double most_boost_kib = boost * static_cast<double>(allowance_.dense) / 1024;
    const auto kib_on_line = [&](double start, double slope) {
        return std::max(kib_that_earn(budget - start, slope + boost),
                        kib_that_earn(budget - start - most_boost_kib, slope));
    };
    const double late = allowance_.late_share;
    const double kib =
        std::max(kib_on_line(0, 1), kib_on_line((1 - late) * Allowance::late_from / 1024, late));
    return static_cast<std::uint64_t>(std::min(kib * 8192 / width_, 0x1p62));
}

void ScheduledTest::plan_round() {
    TestProgress& progress = state_.progress;
    round_ = test_->round(progress.rounds);
    const int unit = view_.unit(width_);
    progress.words_wanted = (round_.bits + unit - 1) / unit;
    // Rounded up, or a test that can afford the whole stream would skip words to keep aligned.
    if (round_.delivery == Delivery::pieces)
        progress.words_wanted += -progress.words_wanted % round_alignment;
    const double gathering = view_.keeps_everything(width_) ? 0 : gather_nanoseconds_a_word;
    progress.spent_nanoseconds += static_cast<std::uint64_t>(
        round_.nanoseconds + gathering * static_cast<double>(progress.words_wanted));

    const std::uint64_t length = progress.words_wanted * view_.stride;
    const std::uint64_t end = words_that_afford(static_cast<double>(progress.spent_nanoseconds));
    progress.next_word = std::max(progress.next_word + length, end) - length;
    progress.next_word += -progress.next_word % round_alignment;
}

void ScheduledTest::deliver(const BitSpan& span) {
    state_.tally.sums.resize(test_->sum_count());
    test_->add(span, state_.progress.rounds, state_.tally);
}

void ScheduledTest::take(const BitSpan& block, std::uint64_t count) {
    TestProgress& progress = state_.progress;
    const std::uint64_t first = progress.next_word - block.first_word;
    const std::uint64_t place = progress.next_word / view_.stride;
    progress.next_word += count * view_.stride;
    progress.words_wanted -= count;
    const bool is_due = progress.words_wanted == 0 || round_.delivery == Delivery::pieces;

    BitBuffer& gathered = progress.gathered;
    if (is_due && gathered.bits() == 0 && view_.keeps_everything(width_)) {
        return deliver({block.data + first * width_ / 8, count, width_, place});
    }
    const int unit = view_.unit(width_);
    if (!is_due && gathered.bits() == 0) gathered.reserve(round_.bits + unit);
    const std::uint64_t earlier = gathered.bits() / unit;
    view_.gather(block, first, count, gathered);
    if (!is_due) return;
    deliver(gathered.span(unit, place - earlier));
    if (gathered.bits() > most_bits_kept_between_rounds) gathered = {};
    gathered.clear();
}

void ScheduledTest::consume(const Block& block) {
    TestProgress& progress = state_.progress;
    const std::uint64_t end = block.span.first_word + block.span.words;
    for (;;) {
        if (progress.words_wanted == 0) plan_round();
        if (progress.next_word >= end) return;
        const std::uint64_t available = (end - progress.next_word - 1) / view_.stride + 1;
        take(block.span, std::min(available, progress.words_wanted));
        if (progress.words_wanted == 0) ++progress.rounds;
    }
}

std::vector<stats::Evidence> ScheduledTest::look() const {
    if (state_.tally.sums.empty()) return {};
    std::optional<stats::Evidence> evidence = test_->evidence(state_.tally);
    if (!evidence) return {};
    evidence->name = name_;
    return {std::move(*evidence)};
}

Clue ScheduledTest::clue() const {
    return state_.tally.sums.empty() ? Clue{} : test_->clue(state_.tally);
}

void ScheduledTest::require_fitting(const Tally& tally) const {
    if (!tally.sums.empty() && tally.sums.size() != test_->sum_count())
        throw InputError("the saved counts do not fit the test " + name_);
}

void ScheduledTest::restore(TestState state) {
    require_fitting(state.tally);
    state_ = std::move(state);
    const TestProgress& progress = state_.progress;
    round_ = test_->round(progress.rounds);
    const std::uint64_t bits_due =
        progress.gathered.bits() + progress.words_wanted * view_.unit(width_);
    if (progress.words_wanted > 0 && round_.delivery == Delivery::whole && bits_due < round_.bits)
        throw InputError("the saved round does not fit the test " + name_);
}

void ScheduledTest::merge(const Tally& other) {
    require_fitting(other);
    if (other.sums.empty()) return;
    std::vector<std::uint64_t>& sums = state_.tally.sums;
    sums.resize(other.sums.size());
    std::ranges::transform(sums, other.sums, sums.begin(), std::plus<>());
    state_.tally.offer_peak(other.peak);
}

}  // namespace fairroll::bits
