#include "resolve/words.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "generators/engines/catalogue.h"
#include "source/lua/lua_generator.h"
#include "source/plugin/plugin.h"
#include "source/words/low_bits.h"
#include "source/words/stream_words.h"

namespace fairroll {
namespace {

std::unique_ptr<WordSource> open_stream_words(const SourceSpec& source, const WordOptions& options,
                                              std::uint64_t seed) {
    WordFormat format = options;
    if (source.width) {
        if (options.width && storage_bytes(*options.width) != storage_bytes(*source.width))
            throw InputError(
                fmt::format("--width {} contradicts stdin{}", *options.width, *source.width));
        format.width = options.width.value_or(*source.width);
    }
    return read_words(open_bytes(source, seed, options.timeout), format);
}

GeneratorFactory load_generator(const SourceSpec& source) {
    if (source.kind == SourceKind::plugin) return load_plugin_generator(source.location);
    if (source.kind == SourceKind::lua) return load_lua_generator(source.location);
    return builtin_generator(source.location).make;
}

GeneratorFactory generator_with_options(const SourceSpec& source, const WordOptions& options) {
    if (options.encoding.value_or(WordEncoding::raw) != WordEncoding::raw ||
        options.byte_order == ByteOrder::big)
        throw InputError(fmt::format(
            "--input and --endian describe a file, a pipe or a command, but {} is a generator",
            quote(source.location)));
    GeneratorFactory make = load_generator(source);
    if (!options.width) return make;
    return [make = std::move(make), width = *options.width](std::uint64_t seed) {
        return keep_low_bits(make(seed), width);
    };
}

}  // namespace

std::unique_ptr<WordSource> open_words(const SourceSpec& source, const WordOptions& options,
                                       std::uint64_t seed) {
    if (is_byte_stream(source)) return open_stream_words(source, options, seed);
    return generator_with_options(source, options)(seed);
}

std::optional<GeneratorFactory> find_generator(const SourceSpec& source,
                                               const WordOptions& options) {
    if (!is_byte_stream(source)) return generator_with_options(source, options);
    if (source.kind != SourceKind::process ||
        source.location.find(seed_placeholder) == std::string::npos)
        return std::nullopt;
    return [=](std::uint64_t seed) { return open_stream_words(source, options, seed); };
}

}  // namespace fairroll
