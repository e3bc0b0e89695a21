#pragma once

#include <fairroll/detail/erased.h>

#include <bit>
#include <concepts>
#include <locale>
#include <memory>
#include <random>
#include <ranges>
#include <sstream>
#include <tuple>

// From users' types to the erased ones. Not for direct use.
namespace fairroll {
inline namespace v1 {
namespace detail {

// Calls `visit` with each number or string of a value, a range or a tuple.
template <class Value, class Visit>
void for_each_part(const Value& value, const Visit& visit) {
    if constexpr (std::is_enum_v<Value>)
        visit(static_cast<std::int64_t>(value));
    else if constexpr (std::is_arithmetic_v<Value>)
        visit(+value);
    else if constexpr (std::is_convertible_v<const Value&, std::string_view>)
        visit(std::string_view(value));
    else if constexpr (std::ranges::range<const Value>)
        for (const auto& part : value) for_each_part(part, visit);
    else
        std::apply([&](const auto&... parts) { (for_each_part(parts, visit), ...); }, value);
}

template <class Key>
std::string spell_key(const Key& key) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(std::numeric_limits<double>::max_digits10);
    const char* separator = "";
    for_each_part(key, [&](auto part) {
        text << separator << part;
        separator = ",";
    });
    return text.str();
}

template <int Width, class Code>
decltype(auto) call_code(Code& code, DrawSource& source, const Params& params) {
    BasicRng<Width> rng(source);
    if constexpr (std::invocable<Code&, BasicRng<Width>&, const Params&>)
        return code(rng, params);
    else if constexpr (std::invocable<Code&, BasicRng<Width>&>)
        return code(rng);
    else
        return code();
}

template <int Width, class Code>
ErasedSampler erase_sampler(Code code) {
    auto call = [code](DrawSource& source, const Params& params, Values& out) mutable {
        for_each_part(call_code<Width>(code, source, params), [&out](auto part) {
            if constexpr (std::is_arithmetic_v<decltype(part)>)
                out.numbers.push_back(static_cast<double>(part));
            else
                out.labels.emplace_back(part);
        });
    };
    return {std::move(call), std::invocable<Code&, BasicRng<Width>&, const Params&>};
}

template <class Code>
ErasedProperty erase_property(Code code) {
    return [code](DrawSource& source, const Params& params) mutable {
        if constexpr (std::is_void_v<decltype(call_code<32>(code, source, params))>) {
            call_code<32>(code, source, params);
            return true;
        } else {
            return static_cast<bool>(call_code<32>(code, source, params));
        }
    };
}

// The most whole bits that fit in the engine's range. A range that is all but a power of two, as
// that of std::minstd_rand is, counts as one: no test could see the few values that it lacks.
template <class Engine>
constexpr int width_of_engine() {
    constexpr std::uint64_t top = Engine::max() - Engine::min();
    constexpr int bits = static_cast<int>(std::bit_width(top));
    return BasicRng<bits>::max() - top <= top >> 28 ? bits : bits - 1;
}

template <class Engine>
concept FillsItsWords = std::uniform_random_bit_generator<Engine> &&
    (Engine::max() - Engine::min() <= BasicRng<width_of_engine<Engine>()>::max());

// Values above the largest power of two in the range are passed over, which adds no bias.
template <class Engine>
std::uint64_t next_word(Engine& engine) {
    constexpr int most_passed_over = 10'000;
    for (int i = 0; i < most_passed_over; ++i) {
        const std::uint64_t word = engine() - Engine::min();
        if (word <= BasicRng<width_of_engine<Engine>()>::max()) return word;
    }
    throw std::invalid_argument("the generator stays at the top of its range, or outside it");
}

template <bool AsWords = true, class Engine>
ErasedEngine erase_engine(const std::shared_ptr<Engine>& engine) {
    ErasedEngine erased{64};
    if constexpr (AsWords) {
        erased.width = width_of_engine<Engine>();
        erased.fill = [engine](std::span<std::uint64_t> words) {
            for (std::uint64_t& word : words) word = next_word(*engine);
        };
    } else {
        erased.outcomes = true;
        erased.fill = [engine](std::span<std::uint64_t> words) {
            for (std::uint64_t& word : words)
                word = std::bit_cast<std::uint64_t>(static_cast<double>((*engine)()));
        };
    }
    if constexpr (requires(std::ostream & out, std::istream & in, Engine & state) {
                      out << state;
                      in >> state;
                  }) {
        erased.save = [engine] {
            std::ostringstream out;
            out << *engine;
            return out.str();
        };
        erased.restore = [engine](const std::string& state) {
            std::istringstream in(state);
            in >> *engine;
        };
    }
    return erased;
}

template <class Make>
using MadeEngine = std::invoke_result_t<Make&, std::uint64_t>;

template <bool AsWords = true, class Make>
EngineMaker erase_maker(Make make) {
    return [make](std::uint64_t seed) mutable {
        return erase_engine<AsWords>(std::make_shared<MadeEngine<Make>>(make(seed)));
    };
}

// To pass over values would put two streams out of step, and hide how they are related.
template <class Make>
EngineMaker erase_streams(Make make) {
    return erase_maker<FillsItsWords<MadeEngine<Make>>>(std::move(make));
}

}  // namespace detail
}  // namespace v1
}  // namespace fairroll
