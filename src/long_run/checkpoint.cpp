#include "long_run/checkpoint.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "base/error.h"
#include "base/files.h"
#include "base/nesting.h"
#include "base/text.h"

// A checkpoint is the line "fairroll checkpoint FORMAT CHECKSUM" and then one CBOR value.
namespace fairroll::long_run {
namespace {

using Cbor = nlohmann::json;

constexpr std::string_view checkpoint_mark = "fairroll checkpoint ";
constexpr std::string_view checkpoint_format = "1";
constexpr std::uint64_t largest_checkpoint = std::uint64_t{4} << 30;

std::string checksum_of(std::string_view body) { return digest_of(std::as_bytes(std::span(body))); }

void require(bool holds) {
    if (!holds) throw InputError("its parts do not fit together");
}

// Tables are stored as their little-endian bytes, which is far quicker than item by item.
template <class Items>
Cbor pack(const Items& items) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(items.data());
    return Cbor::binary({bytes, bytes + items.size() * sizeof(items[0])});
}

template <class Items>
Items unpack(const Cbor& stored) {
    const Cbor::binary_t& bytes = stored.get_binary();
    constexpr std::size_t each = sizeof(typename Items::value_type);
    require(bytes.size() % each == 0);
    Items items;
    items.resize(bytes.size() / each);
    if (!bytes.empty()) std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
    return items;
}

template <class Enum>
Enum enumerator(const Cbor& stored, Enum last) {
    require(stored.get<std::uint64_t>() <= static_cast<std::uint64_t>(last));
    return stored.get<Enum>();
}

Cbor store(const bits::TestState& state) {
    const bits::TestProgress& progress = state.progress;
    const std::uint64_t bits = progress.gathered.bits();
    return {{"sums", pack(state.tally.sums)},
            {"peak", pack(state.tally.peak)},
            {"memory", pack(state.tally.memory)},
            {"rounds", progress.rounds},
            {"spent", progress.spent_nanoseconds},
            {"next_word", progress.next_word},
            {"words_wanted", progress.words_wanted},
            {"gathered_bits", bits},
            {"gathered", pack(progress.gathered.limbs().first((bits + 63) / 64))}};
}

bits::TestState load_test(const Cbor& stored) {
    using Limbs = std::vector<std::uint64_t>;
    auto limbs = unpack<Limbs>(stored.at("gathered"));
    const std::uint64_t bits = stored.at("gathered_bits");
    require(bits <= 64 * limbs.size());
    limbs.resize(bits::BitBuffer::limbs_for(bits));
    return {{unpack<Limbs>(stored.at("sums")), unpack<std::vector<std::int64_t>>(stored.at("peak")),
             unpack<Limbs>(stored.at("memory"))},
            {stored.at("rounds"), stored.at("spent"), stored.at("next_word"),
             stored.at("words_wanted"), bits::BitBuffer(limbs, bits)}};
}

Cbor store(const stats::Ledger::Account& account) {
    const TestResult& result = account.result;
    return {{"name", result.name},         {"statistic", result.statistic},
            {"log_p", result.log_p},       {"log_adjusted_p", result.log_adjusted_p},
            {"quality", result.quality},   {"verdict", result.verdict},
            {"detail", result.detail},     {"weight", account.weight},
            {"readings", account.readings}};
}

stats::Ledger::Account load_account(const Cbor& stored) {
    return {{stored.at("name"), stored.at("statistic"), stored.at("log_p"),
             stored.at("log_adjusted_p"), enumerator(stored.at("quality"), Quality::approximate),
             enumerator(stored.at("verdict"), Verdict::fail), stored.at("detail")},
            stored.at("weight"),
            stored.at("readings")};
}

RunIdentity load_identity(const Cbor& stored) {
    RunIdentity identity{stored.at("source"), stored.at("seed"), stored.at("width"),
                         stored.at("suite"),  std::nullopt,      stored.at("alpha"),
                         stored.at("shards")};
    if (stored.contains("word_limit"))
        identity.word_limit = stored.at("word_limit").get<std::uint64_t>();
    require(identity.width >= 1 && identity.width <= 64 && identity.shards <= most_shards);
    return identity;
}

Checkpoint load_checkpoint(const Cbor& stored) {
    Checkpoint checkpoint{load_identity(stored), stored.at("suite_name"), stored.at("shard"),
                          enumerator(stored.at("shard_start"), ShardStart::skipped)};
    const RunIdentity& identity = checkpoint.identity;
    checkpoint.opening = {identity.width, unpack<std::string>(stored.at("opening"))};
    std::vector<stats::Ledger::Account> accounts;
    for (const Cbor& account : stored.at("accounts")) accounts.push_back(load_account(account));
    checkpoint.record = {.ledger = stats::Ledger(identity.alpha, std::move(accounts)),
                         .samples = stored.at("words"),
                         .trail = unpack<std::vector<Point>>(stored.at("trail"))};
    if (stored.value("stopped", false)) checkpoint.record.ending = engine::Ending::interrupt;
    for (const Cbor& test : stored.at("tests")) checkpoint.tests.push_back(load_test(test));
    if (stored.contains("source_state"))
        checkpoint.source_state = unpack<std::string>(stored.at("source_state"));
    require(checkpoint.shard_index >= 1 && checkpoint.shard_index <= identity.shards);
    return checkpoint;
}

}  // namespace

std::optional<std::string> RunIdentity::difference_from(const RunIdentity& other) const {
    const auto differs = [](std::string_view what, const auto& mine, const auto& theirs) {
        return fmt::format("{} ({}, not {})", what, mine, theirs);
    };
    const auto length = [](const RunIdentity& run) {
        return run.word_limit ? fmt::format("{} words a shard", *run.word_limit) : "unlimited";
    };
    if (source != other.source) return differs("source", quote(source), quote(other.source));
    if (seed != other.seed) return differs("seed", seed, other.seed);
    if (width != other.width) return differs("width", width, other.width);
    if (shards != other.shards) return differs("number of shards", shards, other.shards);
    if (suite != other.suite) return "suite";
    if (word_limit != other.word_limit) return differs("length", length(*this), length(other));
    if (alpha != other.alpha) return differs("alpha", alpha, other.alpha);
    return std::nullopt;
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
    const RunIdentity& identity = checkpoint.identity;
    Cbor stored = {{"source", identity.source},
                   {"seed", identity.seed},
                   {"width", identity.width},
                   {"suite", identity.suite},
                   {"alpha", identity.alpha},
                   {"shards", identity.shards},
                   {"suite_name", checkpoint.suite_name},
                   {"shard", checkpoint.shard_index},
                   {"shard_start", checkpoint.shard_start},
                   {"opening", pack(checkpoint.opening.bytes)},
                   {"words", checkpoint.record.samples},
                   {"trail", pack(checkpoint.record.trail)},
                   {"accounts", Cbor::array()},
                   {"tests", Cbor::array()}};
    if (identity.word_limit) stored["word_limit"] = *identity.word_limit;
    if (checkpoint.record.ending == engine::Ending::interrupt) stored["stopped"] = true;
    if (checkpoint.source_state) stored["source_state"] = pack(*checkpoint.source_state);
    for (const auto& account : checkpoint.record.ledger.accounts())
        stored["accounts"].push_back(store(account));
    for (const bits::TestState& test : checkpoint.tests) stored["tests"].push_back(store(test));
    std::string body;
    Cbor::to_cbor(stored, body);
    body.insert(0, fmt::format("{}{} {}\n", checkpoint_mark, checkpoint_format, checksum_of(body)));
    return body;
}

Checkpoint decode_checkpoint(std::string_view bytes) {
    if (!bytes.starts_with(checkpoint_mark)) throw InputError("not a fairroll checkpoint");
    const std::size_t line_end = std::min(bytes.find('\n'), bytes.size() - 1);
    const auto fields = split(bytes.substr(0, line_end), ' ');
    if (fields.size() >= 4 && fields[2] != checkpoint_format)
        throw InputError(fmt::format(
            "the checkpoint has format {} and this release reads format {}; use a newer fairroll",
            quote(fields[2]), checkpoint_format));
    const std::string_view body = bytes.substr(line_end + 1);
    if (fields.size() != 4 || fields[3] != checksum_of(body))
        throw InputError("the checkpoint is damaged or cut short: its checksum does not match");
    const auto damaged = [](std::string_view cause) {
        return InputError(fmt::format("the checkpoint is damaged: {}", cause));
    };
    try {
        require_shallow_cbor(body);
        return load_checkpoint(Cbor::from_cbor(body));
    } catch (const Cbor::exception& error) {
        throw damaged(error.what());
    } catch (const InputError& error) {
        throw damaged(error.what());
    }
}

bool is_checkpoint(const std::filesystem::path& path) {
    std::string start(checkpoint_mark.size(), '\0');
    std::ifstream(path, std::ios::binary)
        .read(start.data(), static_cast<std::streamsize>(start.size()));
    return start == checkpoint_mark;
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
    // Gigabytes of raw words, named by mistake, are not read to the end.
    if (is_regular_file(path) && std::ifstream(path) && !is_checkpoint(path))
        throw InputError(path.string() + ": not a fairroll checkpoint");
    const std::string bytes = read_file(path, largest_checkpoint);
    try {
        return decode_checkpoint(bytes);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace fairroll::long_run
