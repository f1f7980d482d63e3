// footwork.hpp compiles, with exceptions on, beside the macros of Unreal, Apple and Windows.
#include <cstdlib>
#include <stdexcept>
#include <tuple>
#include <vector>

#define check(holds) { if (!(holds)) std::abort(); }
#define verify(holds) check(holds)
#define ensure(holds) check(holds)
#define require(holds, label) check(holds)
#define near
#define far

#include "footwork.hpp"

int main() {
    auto clock = fwk::create<fwk::Clock>(fwk_clock_create, 64.0f);
    fwk::throw_if_failed(fwk_clock_reset(clock));
    check(fwk::get(fwk_clock_advance, clock, 0.125f) == 8);
    try {
        (fwk::check)(fwk_clock_reset(FwkClockId{}));
        return 1;
    } catch (const fwk::Error &error) {
        check(error.status() == FWK_STATUS_INVALID_ID);
    }
}
