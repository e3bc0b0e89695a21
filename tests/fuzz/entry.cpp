#include <cstdint>

#include "fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fairroll::fuzz::feed(fairroll::fuzz::FUZZ_TARGET(),
                         {reinterpret_cast<const char*>(data), size});
    return 0;
}
