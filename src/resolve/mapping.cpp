#include "resolve/mapping.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "generators/mappings/catalogue.h"
#include "law/law_shape.h"
#include "resolve/source_spec.h"
#include "source/lua/lua_mapping.h"
#include "source/plugin/plugin.h"

namespace fairroll {
namespace {

PickList pick_list_of(const Law* law) {
    PickList list;
    const auto* discrete = law != nullptr ? std::get_if<DiscreteLaw>(&law->family) : nullptr;
    if (const auto* table = std::get_if<WeightTable>(discrete)) {
        for (const WeightedEntry& entry : table->entries) {
            list.labels.push_back(entry.label);
            list.weights.push_back(entry.weight);
        }
    }
    return list;
}

}  // namespace

std::unique_ptr<Mapping> open_mapping(std::string_view text, const Law* law,
                                      const Parameters& parameters) {
    const std::optional<SourceSpec> marked = parse_marked_source(text);
    if (!marked) {
        if (text.ends_with(".lua") || text.ends_with(".so"))
            throw InputError(fmt::format("a mapping in a file needs its prefix: write {}:{}",
                                         text.ends_with(".lua") ? "lua" : "plugin", text));
        return make_builtin_mapping(text, law, parameters);
    }
    const PickList list = pick_list_of(law);
    if (marked->kind == SourceKind::plugin)
        return load_plugin_mapping(marked->location,
                                   list.labels.empty() ? ValueKind::number : ValueKind::label,
                                   parameters);
    if (marked->kind != SourceKind::lua)
        throw InputError(fmt::format(
            "{} is no mapping: give a built-in name, plugin:LIB.so or lua:SCRIPT", quote(text)));
    std::optional<SampleShape> shape;
    if (law != nullptr)
        shape = {has_labels(*law) ? ValueKind::label : ValueKind::number, arity_of(*law)};
    return load_lua_mapping(marked->location, shape, parameters, list);
}

}  // namespace fairroll
