#include "long_run/test_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/amount.h"
#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/split_mix.h"
#include "bits/test_bits.h"
#include "long_run/checkpoint.h"

namespace fairroll::long_run {
namespace {

std::optional<std::uint64_t> whole_length(const resolve::SourceSpec& spec, const bits::Run& run,
                                          int width) {
    const std::optional<std::uint64_t> limit = run.word_limit(width);
    if (spec.kind != resolve::SourceKind::file || run.bytes ||
        !std::filesystem::is_regular_file(spec.location))
        return limit;
    const std::uint64_t held =
        std::filesystem::file_size(spec.location) / input::storage_bytes(width);
    return std::min(held, limit.value_or(held));
}

// A source that stands at the first word of one shard's part of a run.
struct ShardSource {
    std::unique_ptr<input::WordSource> words;
    std::optional<std::uint64_t> word_limit;
    ShardStart start = ShardStart::jumped;
};

// Half of alpha is for the pooled counts; the shards share the rest for failing on their own.
constexpr double pooled_part_of_alpha(std::uint64_t shards) { return shards == 1 ? 1 : 0.5; }
constexpr double shard_part_of_alpha(std::uint64_t shards) {
    return pooled_part_of_alpha(shards) / static_cast<double>(shards);
}

ShardSource open_shard(const resolve::SourceSpec& spec, const resolve::WordOptions& options,
                       const bits::Run& run, std::uint64_t seed, Shard shard) {
    ShardSource source{resolve::open_words(spec, options, seed)};
    const int width = source.words->width();
    if (shard.count == 1) return {std::move(source.words), run.word_limit(width)};

    if (const auto whole = whole_length(spec, run, width)) source.word_limit = *whole / shard.count;
    if (source.word_limit == 0U) throw InputError("there are more shards than words to test");
    constexpr std::uint64_t endless_words = std::uint64_t{1} << 62;
    const std::uint64_t offset =
        (shard.index - 1) * source.word_limit.value_or(endless_words / shard.count);

    if (const auto generator = resolve::find_generator(spec, options)) {
        if (source.words->jump(offset)) return source;
        // Scrambled, so that neighbouring shards do not get neighbouring seeds.
        source.words = (*generator)(SplitMix(SplitMix(seed).next() + shard.index).next());
        source.start = ShardStart::own_seed;
        return source;
    }
    if (!source.word_limit)
        throw InputError(
            "a stream that takes no seed can be split only at a known length; give --bytes");
    if (!bits::skip_words(*source.words, offset))
        throw InputError(
            fmt::format("the input ends before the part of shard {}/{}", shard.index, shard.count));
    source.start = ShardStart::skipped;
    return source;
}

// Says in the report how the stream was split.
void describe_split(ShardStart start, std::uint64_t shards, Report& report) {
    struct Wording {
        const char* id;
        const char* sentence;
    };
    constexpr auto wordings = std::to_array<Wording>({
        {"jump-ahead", "consecutive parts of one stream, reached by jump-ahead"},
        {"separate-seeds", "streams of separate seeds, as the generator cannot jump ahead"},
        {"parts", "consecutive parts of one stream, reached by passing over the earlier ones"},
    });
    const Wording& wording = wordings.at(static_cast<std::size_t>(start));
    report.notes.push_back(fmt::format("The {} shards are {}.", shards, wording.sentence));
    report.facts.push_back({"shards/count", shards});
    report.facts.push_back({"shards/method", std::string(wording.id)});
}

// Takes shards one at a time, so that memory does not grow with their number.
class ShardPool {
public:
    ShardPool(const Checkpoint& first, std::string path)
        : identity_(first.identity),
          first_path_(std::move(path)),
          start_(first.shard_start),
          suite_(bits::parse_suite(identity_.suite, first.suite_name)),
          battery_(battery_of(suite_)) {}

    void add(Checkpoint shard, const std::string& path) {
        const bits::Battery own = take_up_suite(shard);
        require_fitting(shard, own, path);
        files_.push_back({path, shard.shard_index});
        for (std::size_t i = 0; i < shard.tests.size(); ++i)
            pool(own.tests[i]->name(), shard.tests[i].tally);
        words_ += shard.record.samples;
        was_stopped_ |= shard.record.ending == engine::Ending::interrupt;
        for (const stats::Ledger::Account& account : shard.record.ledger.accounts()) {
            if (account.result.verdict != Verdict::fail) continue;
            TestResult& worst =
                own_failures_.try_emplace(account.result.name, account.result).first->second;
            if (account.result.log_adjusted_p < worst.log_adjusted_p) worst = account.result;
        }
        // The cause is named from the first shard that failed, or else the first of all.
        const std::pair rank(!shard.record.ledger.alarmed(), shard.shard_index);
        if (files_.size() > 1 && rank >= opening_rank_) return;
        opening_rank_ = rank;
        opening_ = std::move(shard.opening);
    }

    Report report() const {
        require_every_shard_once(files_, identity_.shards);
        const std::optional<std::uint64_t> least_words =
            was_stopped_ && !identity_.word_limit
                ? std::optional(bits::least_bytes_of_endless_run() /
                                input::storage_bytes(identity_.width))
                : std::nullopt;
        Report report =
            bits::report_bits({pooled_ledger(), words_}, suite_, battery_, opening_, least_words);
        report.source = identity_.source;
        report.seed = identity_.seed;
        if (identity_.shards > 1) describe_split(start_, identity_.shards, report);
        if (mixes_editions_)
            report.notes.emplace_back(
                "The shards ran different editions of the suite. Each test covers those that "
                "had it.");
        return report;
    }

private:
    bits::Battery battery_of(const bits::Suite& suite) const {
        return bits::make_battery(suite, identity_.width, pooled_part_of_alpha(identity_.shards));
    }

    void pool(const std::string& name, const bits::Tally& tally) {
        const auto test = std::ranges::find(battery_.tests, name, &bits::ScheduledTest::name);
        if (test == battery_.tests.end())
            throw InputError(fmt::format("mismatched shards: only some have the test {}", name));
        (*test)->merge(tally);
    }

    // The tests that a shard ran. A test counts alike in every edition of a stock suite, and a
    // later edition only adds tests, so the pool moves on to the fullest.
    bits::Battery take_up_suite(Checkpoint& shard) {
        if (shard.identity.suite == identity_.suite || shard.suite_name != suite_.name ||
            shard.identity.width != identity_.width || !bits::is_stock_suite(suite_.name))
            return battery_;
        mixes_editions_ = true;
        bits::Suite suite = bits::parse_suite(shard.identity.suite, suite_.name);
        bits::Battery own = battery_of(suite);
        if (suite.entries.size() > suite_.entries.size()) {
            suite_ = std::move(suite);
            identity_.suite = shard.identity.suite;
            const bits::Battery earlier = std::exchange(battery_, own);
            for (const auto& test : earlier.tests) pool(test->name(), test->state().tally);
        }
        shard.identity.suite = identity_.suite;
        return own;
    }

    void require_fitting(const Checkpoint& shard, const bits::Battery& own,
                         const std::string& path) {
        if (const auto difference = shard.identity.difference_from(identity_))
            throw InputError(
                fmt::format("mismatched shards: '{}' is of a run with another {} than '{}'", path,
                            *difference, first_path_));
        if (shard.tests.size() != own.tests.size())
            throw InputError(path + ": the checkpoint does not hold one state for each test");
        if (shard.record.ledger.alarmed()) return;
        if (shard.record.samples < identity_.word_limit.value_or(1))
            throw InputError(fmt::format(
                "{}: shard {}/{} is unfinished, at {}; run it again with --resume", path,
                shard.shard_index, identity_.shards,
                format_bytes(shard.record.samples * input::storage_bytes(identity_.width))));
        constexpr std::uint64_t bits_unlike_by_chance = 128;
        if (shard.opening.size() * identity_.width < bits_unlike_by_chance) return;
        const std::string digest = digest_of(std::as_bytes(std::span(shard.opening.bytes)));
        const ShardFile& twin =
            streams_.try_emplace(digest, ShardFile{path, shard.shard_index}).first->second;
        if (twin.index != shard.shard_index)
            throw InputError(
                fmt::format("'{}' and '{}' tested the same words; does the source use its seed?",
                            twin.path, path));
    }

    stats::Ledger pooled_ledger() const {
        stats::Ledger pooled(identity_.alpha);
        for (const auto& [test, weight] : battery_.weighted)
            for (const stats::Evidence& evidence : test->look()) pooled.record(evidence, weight);
        // A shard that failed by itself did so within its own part of alpha.
        std::vector<stats::Ledger::Account> accounts = pooled.accounts();
        for (stats::Ledger::Account& account : accounts)
            if (account.result.verdict != Verdict::fail &&
                own_failures_.contains(account.result.name))
                account.result = own_failures_.at(account.result.name);
        return stats::Ledger(identity_.alpha, std::move(accounts));
    }

    RunIdentity identity_;
    std::string first_path_;
    ShardStart start_;
    bits::Suite suite_;
    bits::Battery battery_;
    std::vector<ShardFile> files_;
    std::map<std::string, ShardFile> streams_;
    std::map<std::string, TestResult> own_failures_;
    std::uint64_t words_ = 0;
    bool mixes_editions_ = false;
    bool was_stopped_ = false;
    bits::Opening opening_;
    std::pair<bool, std::uint64_t> opening_rank_;
};

// The checkpoint to go on from. One that is in the way of a fresh start is kept beside the new.
std::optional<Checkpoint> earlier_checkpoint(const SourceTest& test) {
    if (test.start == Start::from_checkpoint && !test.checkpoint)
        throw InputError("--resume needs --checkpoint FILE");
    if (!test.checkpoint || !std::filesystem::is_regular_file(*test.checkpoint) ||
        std::filesystem::is_empty(*test.checkpoint))
        return std::nullopt;
    if (test.start == Start::from_checkpoint) return read_checkpoint(*test.checkpoint);
    if (!is_checkpoint(*test.checkpoint))
        throw InputError(fmt::format("--checkpoint would overwrite '{}', which is not a checkpoint",
                                     test.checkpoint->string()));
    std::filesystem::rename(*test.checkpoint, test.checkpoint->string() + ".old");
    return std::nullopt;
}

// A later release may tune a stock suite, and a run must go on with the tests that it began with.
bits::Suite suite_to_run(const SourceTest& test, const std::optional<Checkpoint>& saved) {
    const bits::Suite& asked = test.run.suite;
    if (test.edition) return bits::in_edition(asked, *test.edition);
    if (!saved) return asked;
    for (int edition = asked.edition; edition >= 1; --edition)
        if (bits::Suite suite = bits::in_edition(asked, edition);
            bits::write_suite(suite) == saved->identity.suite)
            return suite;
    if (!bits::is_stock_suite(asked.name) || saved->suite_name != asked.name) return asked;
    return bits::parse_suite(saved->identity.suite, asked.name);
}

void require_same_run(const Checkpoint& saved, const Checkpoint& wanted, const std::string& path) {
    std::optional<std::string> difference = saved.identity.difference_from(wanted.identity);
    if (!difference && saved.shard_index != wanted.shard_index)
        difference = fmt::format("shard ({}, not {})", saved.shard_index, wanted.shard_index);
    if (difference)
        throw InputError(
            fmt::format("{}: the checkpoint is of a run with another {}", path, *difference));
}

bits::Session resume(Checkpoint saved, bits::Battery battery, input::WordSource& source) {
    if (saved.tests.size() != battery.tests.size())
        throw InputError("the checkpoint does not hold one state for each test of its suite");
    for (std::size_t i = 0; i < saved.tests.size(); ++i)
        battery.tests[i]->restore(std::move(saved.tests[i]));
    if (saved.source_state)
        source.restore(*saved.source_state);
    else if (!bits::skip_words(source, std::max(saved.record.samples, saved.opening.size())))
        throw InputError(interrupted() ? "interrupted before the checkpoint's place was reached"
                                       : "the input ends before the checkpoint's place");
    return {std::move(battery), std::move(saved.opening), std::move(saved.record)};
}

bits::Session begin(bits::Battery battery, const ShardSource& source, double alpha) {
    return {
        std::move(battery),
        bits::read_opening(*source.words, source.word_limit.value_or(bits::Opening::most_words)),
        {stats::Ledger(alpha)}};
}

void save(Checkpoint checkpoint, const bits::Session& session, const engine::RunRecord& record,
          input::WordSource& source, const std::filesystem::path& path) {
    checkpoint.opening = session.opening;
    checkpoint.record = record;
    for (const auto& test : session.battery.tests) checkpoint.tests.push_back(test->state());
    checkpoint.source_state = source.save();
    write_atomically(path, encode_checkpoint(checkpoint));
}

}  // namespace

Report merge_shards(const std::vector<std::filesystem::path>& paths) {
    std::optional<ShardPool> pool;
    for (const std::filesystem::path& path : paths) {
        Checkpoint shard = read_checkpoint(path);
        if (!pool) pool.emplace(shard, path.string());
        pool->add(std::move(shard), path.string());
    }
    if (!pool) throw InputError("there is no file to merge");
    return pool->report();
}

Report test_source(const SourceTest& test, const engine::RunSettings& settings) {
    const resolve::SourceSpec spec = resolve::parse_source(test.source);
    const ShardSource source = open_shard(spec, test.words, test.run, settings.seed, test.shard);
    const int width = source.words->width();
    std::optional<Checkpoint> saved = earlier_checkpoint(test);
    const bits::Suite suite = suite_to_run(test, saved);
    const Checkpoint header{{test.source, settings.seed, width, bits::write_suite(suite),
                             source.word_limit, settings.alpha, test.shard.count},
                            suite.name,
                            test.shard.index,
                            source.start};
    if (saved) require_same_run(*saved, header, test.checkpoint->string());

    bits::Battery battery = bits::make_battery(suite, width, shard_part_of_alpha(test.shard.count));
    bits::Session session = saved ? resume(std::move(*saved), std::move(battery), *source.words)
                                  : begin(std::move(battery), source, settings.alpha);
    engine::RunPlan plan = session.plan(test.run, source.word_limit);
    // An opening that a signal cut short would pass for the whole input on resuming.
    if (test.checkpoint && !interrupted()) {
        plan.pause_interval = test.checkpoint_interval;
        plan.on_pause = [&](const engine::RunRecord& record) {
            save(header, session, record, *source.words, *test.checkpoint);
        };
        if (!saved) plan.on_pause(session.record);  // a bad path shows now, not an hour in
    }
    session.advance(*source.words, plan, settings);

    Report report = session.report(test.run, source.word_limit);
    report.source = test.source;
    report.facts.push_back({"edition", std::int64_t{suite.edition}});
    if (spec.kind != resolve::SourceKind::file && spec.kind != resolve::SourceKind::standard_input)
        report.seed = settings.seed;
    if (test.shard.count > 1) {
        describe_split(source.start, test.shard.count, report);
        report.facts.push_back({"shards/index", test.shard.index});
    }
    return report;
}

}  // namespace fairroll::long_run
