#pragma once

#include <cstdint>

#include "source/hash/hash_function.h"

namespace fairroll {

// These fold a key's parts: its numbers or its characters, then the characters of the salt.
std::uint64_t identity_hash(const HashKey& key);
std::uint64_t xor_hash(const HashKey& key);
std::uint64_t times31_hash(const HashKey& key);
std::uint64_t boost_combine_hash(const HashKey& key);
std::uint64_t spatial_hash(const HashKey& key);
std::uint64_t murmur3_finaliser_hash(const HashKey& key);

// These read bytes_of(key).
std::uint64_t fnv1a32_hash(const HashKey& key);
std::uint64_t fnv1a64_hash(const HashKey& key);
std::uint64_t xxhash32_hash(const HashKey& key);
std::uint64_t xxhash64_hash(const HashKey& key);
std::uint64_t xxh3_hash(const HashKey& key);

}  // namespace fairroll
