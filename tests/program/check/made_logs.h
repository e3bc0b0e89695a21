#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>
#include <string>
#include <vector>

#include "support/program.h"

namespace fairroll::testing {

// Makes logs from a seeded generator, and runs the program on them.
class MadeLogs : public ::testing::Test {
protected:
    double unit() { return static_cast<double>(random_() >> 11) * 0x1p-53; }
    int below(int bound) { return static_cast<int>(unit() * bound); }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - unit()));
        return radius * std::cos(2 * std::numbers::pi * unit());
    }

    // `count` different numbers from 1 to `most`, in the order drawn.
    std::vector<int> picks(int count, int most) {
        std::vector<int> drawn;
        while (std::ssize(drawn) < count)
            if (const int ball = 1 + below(most); std::ranges::count(drawn, ball) == 0)
                drawn.push_back(ball);
        return drawn;
    }

    template <class Draw>
    static std::string lines(int count, Draw draw) {
        std::string text;
        for (int i = 0; i < count; ++i) text += fmt::format("{}\n", draw());
        return text;
    }

    static std::string counts_from(int first, const std::vector<int>& counts) {
        std::string text;
        for (const int count : counts) text += fmt::format("{},{}\n", first++, count);
        return text;
    }

    ShellResult check(const std::string& log, const std::string& options) {
        sandbox.write("log", log);
        return sandbox.run("fairroll check log --format json " + options);
    }

    Sandbox sandbox;

private:
    std::mt19937_64 random_{1};
};

// The best finding as "id: summary", or else the verdict or the error.
inline std::string answer(const ShellResult& result) {
    if (result.status == 2) return result.err;
    const nlohmann::json report = result.json();
    if (report["findings"].empty()) return report["verdict"];
    const nlohmann::json& best = report["findings"][0];
    return best["id"].get<std::string>() + ": " + best["summary"].get<std::string>();
}

inline auto names(const std::string& id, const std::string& words = "") {
    return ::testing::AllOf(::testing::StartsWith(id + ":"), ::testing::HasSubstr(words));
}

}  // namespace fairroll::testing
