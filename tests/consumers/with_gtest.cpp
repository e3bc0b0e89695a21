#include <fairroll/gtest.h>

#include <random>

template <class Generator>
int roll(Generator& rng) {
    return std::uniform_int_distribution(1, 12)(rng);
}

TEST(Die, IsFair) {
    EXPECT_THAT([](auto& rng) { return roll(rng); }, fairroll::Follows("d12"));
}
