#pragma once

#include <memory>
#include <string>

#include "bits/bit_test.h"
#include "bits/view.h"
#include "stats/accumulator.h"

namespace fairroll::bits {

struct Block {
    BitBuffer storage;
    BitSpan span;
};

// Where a test stands in the stream.
struct TestProgress {
    std::uint64_t rounds = 0;
    std::uint64_t spent_nanoseconds = 0;  // by the cost model, the current round included
    std::uint64_t next_word = 0;
    std::uint64_t words_wanted = 0;  // by the current round; 0 between rounds
    BitBuffer gathered;
};

struct TestState {
    Tally tally;
    TestProgress progress;
};

// How much CPU a test may use. docs/guides/bit-tests.md gives the formula.
struct Allowance {
    static constexpr std::uint64_t usual_dense = 4 << 20;
    static constexpr std::uint64_t late_from = 1 << 30;

    double effort = 10;                 // model nanoseconds for each KiB of a long stream
    std::uint64_t dense = usual_dense;  // the first bytes, which get 64 times that on top
    double late_share = 1;              // of the effort, for the bytes after late_from
};

// Feeds a test its view of the stream, skipping as much as keeps it within its effort.
class ScheduledTest : public stats::Accumulator<Block> {
public:
    ScheduledTest(std::string name, std::unique_ptr<BitTest> test, View view, int width,
                  Allowance allowance);

    void consume(const Block& block) override;
    std::vector<stats::Evidence> look() const override;

    const std::string& name() const { return name_; }
    const View& view() const { return view_; }
    Clue clue() const;

    const TestState& state() const { return state_; }
    void restore(TestState state);

    // Pools a tally of the same test on other samples.
    void merge(const Tally& other);

private:
    void plan_round();
    void take(const BitSpan& block, std::uint64_t count);
    void deliver(const BitSpan& span);
    void require_fitting(const Tally& tally) const;
    std::uint64_t words_that_afford(double nanoseconds) const;

    std::string name_;
    std::unique_ptr<BitTest> test_;
    View view_;
    int width_;
    Allowance allowance_;
    Round round_;
    TestState state_;
};

}  // namespace fairroll::bits
