// What users type: on the command line, and in suite files.
#include <array>

#include "base/amount.h"
#include "base/error.h"
#include "base/shard.h"
#include "base/text.h"
#include "battery/bits/suite.h"
#include "experiment/hash/keys.h"
#include "experiment/seeds/seed_patterns.h"
#include "fuzz/harness.h"
#include "law/parse_law.h"
#include "resolve/samples.h"
#include "resolve/source_spec.h"
#include "suite/check_suite.h"

namespace fairroll::fuzz {
namespace {

void fuzz_law(std::string_view text) {
    log_shape_of(parse_law(text, [](const std::string&) -> Law { throw InputError("no file"); }));
}

void fuzz_view(std::string_view text) {
    const std::string name = parse_view(text).name();
    require(parse_view(name).name() == name, "a view's name spells it");
}

void fuzz_bit_suite(std::string_view text) {
    const std::string written = write_bit_suite(parse_bit_suite(text, "suite"));
    require(write_bit_suite(parse_bit_suite(written, "suite")) == written,
            "a suite reads back as it was written");
}

void fuzz_key_kind(std::string_view text) {
    constexpr std::size_t longest_quick_range = 7;  // "0..9999"
    if (text.find("..") == std::string_view::npos || text.size() <= longest_quick_range)
        generate_keys(text, 30);
}

}  // namespace

Target arguments() {
    using Text = std::string_view;
    static constexpr auto parsers = std::to_array<Parser>({
        {'c', "count", [](Text text) { format_bytes(parse_count(text)); }},
        {'n', "number", [](Text text) { parse_number(text); }},
        {'d', "duration", [](Text text) { parse_duration(text); }},
        {'r', "seed-range", [](Text text) { parse_seed_range(text); }},
        {'h', "shard", [](Text text) { parse_shard(text); }},
        {'s', "source", [](Text text) { parse_source(text); }},
        {'l', "law", fuzz_law},
        {'k', "key-kind", fuzz_key_kind},
        {'v', "view", fuzz_view},
        {'B', "bit-suite", fuzz_bit_suite},
        {'C', "check-suite", [](Text text) { read_check_suite(file_of(text)); }},
    });
    return parsers;
}

}  // namespace fairroll::fuzz
