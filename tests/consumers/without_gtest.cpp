#include <fairroll/fairroll.h>

#include <iostream>

int main() {
    const auto through_float = [](auto& rng) {
        return static_cast<std::uint64_t>(static_cast<float>(rng())) % 12;
    };
    const fairroll::Result result = fairroll::check(through_float, "int:0..11");
    std::cout << result;
    return !result.passed() && result.findings.front().id == "float-precision" ? 0 : 1;
}
