#include <gmock/gmock.h>

#include "support/program.h"

namespace fairroll::testing {
namespace {

TEST(Selftest, CalibratesACommandAndCatchesItsPlantedFault) {
    const ShellResult result = Sandbox().run("fairroll selftest --filter 'replay ' --runs 50");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, ::testing::HasSubstr("All 1 planted faults were caught, and in 50"));
}

TEST(Selftest, RefusesAFilterThatMatchesNothing) {
    const ShellResult result = Sandbox().run("fairroll selftest --filter nothing-so-named");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, ::testing::HasSubstr("no check has"));
}

}  // namespace
}  // namespace fairroll::testing
