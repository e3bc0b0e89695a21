#include "resolve/law.h"

#include "law/law_shape.h"
#include "law/parse_law.h"
#include "law/weights.h"
#include "source/tables/weight_table.h"

namespace fairroll {
namespace {

Law load_table_law(const std::string& location) {
    WrittenWeights table = read_weight_table(location, max_weighted_entries);
    std::vector<WeightRow> rows;
    rows.reserve(table.entries.size());
    for (auto& [label, weight, place] : table.entries)
        rows.push_back({std::move(label), std::move(weight), std::move(place)});
    Law law = law_from_weights("table:" + location, rows);
    law.notes.insert(law.notes.begin(), table.notes.begin(), table.notes.end());
    return law;
}

}  // namespace

Law resolve_law(std::string_view text) { return parse_law(text, load_table_law); }

SampleShape shape_of(const Law& law) {
    return {has_labels(law) ? ValueKind::label : ValueKind::number, arity_of(law)};
}

}  // namespace fairroll
