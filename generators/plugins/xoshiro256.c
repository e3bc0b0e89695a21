/* A generator plugin with save and restore: xoshiro256**, seeded as the built-in one is.
 *
 *   cc -O2 -shared -fPIC -Iinclude generators/plugins/xoshiro256.c -o xoshiro256.so
 *   fairroll test plugin:xoshiro256.so */
#include <fairroll/plugin.h>
#include <stdlib.h>
#include <string.h>

struct xoshiro {
    uint64_t s[4];
};

static uint64_t rotate_left(uint64_t x, int bits) { return x << bits | x >> (64 - bits); }

static uint64_t splitmix64(uint64_t* counter) {
    uint64_t x = *counter += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static uint64_t next_word(struct xoshiro* x) {
    const uint64_t word = rotate_left(x->s[1] * 5, 7) * 9;
    const uint64_t shifted = x->s[1] << 17;
    x->s[2] ^= x->s[0];
    x->s[3] ^= x->s[1];
    x->s[1] ^= x->s[2];
    x->s[0] ^= x->s[3];
    x->s[2] ^= shifted;
    x->s[3] = rotate_left(x->s[3], 45);
    return word;
}

uint32_t fairroll_plugin_version(void) { return FAIRROLL_PLUGIN_VERSION; }

uint32_t fairroll_generator_width(void) { return 64; }

void* fairroll_generator_create(uint64_t seed) {
    struct xoshiro* x = malloc(sizeof *x);
    if (x == NULL) return NULL;
    for (int i = 0; i < 4; ++i) x->s[i] = splitmix64(&seed);
    return x;
}

void fairroll_generator_destroy(void* state) { free(state); }

void fairroll_generator_fill(void* state, void* words, size_t count) {
    /* A local copy lets the compiler keep the state in registers. */
    struct xoshiro x = *(struct xoshiro*)state;
    for (size_t i = 0; i < count; ++i) ((uint64_t*)words)[i] = next_word(&x);
    *(struct xoshiro*)state = x;
}

size_t fairroll_generator_save(const void* state, void* bytes, size_t capacity) {
    if (capacity >= sizeof(struct xoshiro)) memcpy(bytes, state, sizeof(struct xoshiro));
    return sizeof(struct xoshiro);
}

int fairroll_generator_restore(void* state, const void* bytes, size_t size) {
    if (size != sizeof(struct xoshiro)) return 1;
    memcpy(state, bytes, size);
    return 0;
}
