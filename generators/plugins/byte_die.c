/* A mapping plugin: a die made of one byte by `%`, which is fair only where the sides divide 256.
 *
 *   cc -O2 -shared -fPIC -Iinclude generators/plugins/byte_die.c -o byte_die.so
 *   fairroll check pcg64 --map plugin:byte_die.so --param sides=62 --expect d62 */
#include <fairroll/plugin.h>

uint32_t fairroll_plugin_version(void) { return FAIRROLL_PLUGIN_VERSION; }

const char* fairroll_mapping_parameters(void) { return "sides=8"; }

void fairroll_mapping_sample(struct fairroll_rng* rng, const double* parameters, double* outcome) {
    const uint64_t sides = (uint64_t)parameters[0];
    *outcome = (double)(rng->bits(rng, 8) % sides + 1);
}
