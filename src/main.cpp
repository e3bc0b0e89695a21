#include <cstdint>

#include "cli/run_program.h"
#include "platform/system.h"

#ifdef __ELF__
// Highway's shared library calls this as it loads, to time its clock for benchmarks that fairroll
// never runs. That took a third of a quick catch. The loader prefers a program's own definition.
namespace hwy::platform {
[[gnu::weak, gnu::visibility("default")]] std::uint64_t TimerResolution() {  // NOLINT(*-naming)
    return 1;
}
}  // namespace hwy::platform
#endif

int main(int argc, char** argv) {
    return fairroll::cli::run_program(fairroll::platform::start_program(argc, argv));
}
