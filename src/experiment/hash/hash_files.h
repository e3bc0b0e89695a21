#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/hash/assignment.h"
#include "experiment/hash/keys.h"
#include "source/tables/rows.h"

namespace fairroll {

// One key a line, as it stands. Repeats are left out.
KeySet read_key_lines(const std::string& path);

// The named columns of a table, as the parts of each key. Repeats are left out.
KeySet read_key_columns(RowReader& rows, const std::vector<std::string>& columns);

struct HashTable {
    KeySet keys;
    std::vector<HashedKeys> columns;  // with no assignment yet
};

// Rows of `key,hash`. The hashes are in `columns`, or else under headers that begin with "hash",
// or else last; the other columns make up the key.
HashTable read_hash_table(RowReader& rows, const std::vector<std::string>& columns,
                          std::optional<int> width);

}  // namespace fairroll
