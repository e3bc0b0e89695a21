#include "bits/view.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/amount.h"
#include "base/error.h"
#include "base/text.h"
#include "bits/kernels/kernels.h"

namespace fairroll::bits {
namespace {

constexpr std::array<std::string_view, 4> part_names = {"all", "low", "middle", "high"};
constexpr std::string_view reversed_suffix = "-reversed";
constexpr std::uint64_t longest_stride = 1 << 24;

std::uint64_t reverse_bits(std::uint64_t x, int length) {
    x = __builtin_bswap64(x);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    return x >> (64 - length);
}

}  // namespace

int View::unit(int width) const { return std::min(bits, width); }

int View::lowest_bit(int width) const {
    const int spare = width - unit(width);
    if (part == ViewPart::high) return spare;
    return part == ViewPart::middle ? spare / 2 : 0;
}

bool View::keeps_everything(int width) const {
    return unit(width) == width && order == BitOrder::kept && stride == 1;
}

std::string View::name() const {
    std::string text(part_names.at(static_cast<std::size_t>(part)));
    if (part != ViewPart::all) text += std::to_string(bits);
    if (order == BitOrder::reversed) text += reversed_suffix;
    if (stride > 1) text += fmt::format("/{}", stride);
    return text;
}

void View::gather(const BitSpan& block, std::uint64_t first, std::uint64_t count,
                  BitBuffer& out) const {
    const int length = unit(block.unit);
    const std::uint64_t start = first * block.unit + lowest_bit(block.unit);
    const std::uint64_t step = stride * block.unit;
    if (keeps_everything(block.unit) && start % 8 == 0 && out.bits() % 8 == 0) {
        std::memcpy(out.extend(count * length), block.data + start / 8, (count * length + 7) / 8);
        return;
    }
    const auto field = [=](std::uint64_t i) { return block.field(start + i * step, length); };
    if (order == BitOrder::reversed)
        return out.append(count, length,
                          [=](std::uint64_t i) { return reverse_bits(field(i), length); });
    std::uint64_t packed = 0;
    const auto is_power_of_two = [](int size) { return std::has_single_bit(unsigned(size)); };
    if (block.unit >= 8 && is_power_of_two(block.unit) && stride == 1 && out.bits() % 8 == 0 &&
        length != 2 && length < block.unit && is_power_of_two(length)) {
        packed = count - count % 64;
        pack_fields({block.data + first * block.unit / 8, packed, block.unit},
                    lowest_bit(block.unit), length, out.extend(packed * length));
    }
    out.append(count - packed, length, [=](std::uint64_t i) { return field(packed + i); });
}

View parse_view(std::string_view text) {
    const auto malformed = [&] {
        return InputError(
            fmt::format("{} is not a view such as all, low8, middle1, high4-reversed or low4/128",
                        quote(text)));
    };
    View view;
    const auto pieces = split(text, '/');
    if (pieces.size() == 2) view.stride = parse_count(pieces[1]);
    if (pieces.size() > 2 || view.stride < 1 || view.stride > longest_stride) throw malformed();
    std::string_view rest = pieces[0];
    if (rest.ends_with(reversed_suffix)) {
        view.order = BitOrder::reversed;
        rest.remove_suffix(reversed_suffix.size());
    }
    const auto* const name =
        std::ranges::find_if(part_names, [&](auto part) { return rest.starts_with(part); });
    if (name == part_names.end()) throw malformed();
    view.part = static_cast<ViewPart>(name - part_names.begin());
    rest.remove_prefix(name->size());
    if (rest.empty() != (view.part == ViewPart::all)) throw malformed();
    if (rest.empty()) return view;
    const std::int64_t bits = parse_integer(rest);
    if (bits < 1 || bits > 64) throw malformed();
    view.bits = static_cast<int>(bits);
    return view;
}

}  // namespace fairroll::bits
