/* A hash plugin: 32-bit FNV-1a.
 *
 *   cc -O2 -shared -fPIC -Iinclude generators/plugins/fnv1a.c -o fnv1a.so
 *   fairroll hash plugin:fnv1a.so --buckets 1024 */
#include <fairroll/plugin.h>

uint32_t fairroll_plugin_version(void) { return FAIRROLL_PLUGIN_VERSION; }

uint32_t fairroll_hash_width(void) { return 32; }

uint64_t fairroll_hash_bytes(const void* key, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const unsigned char*)key)[i]) * 16777619U;
    return hash;
}
