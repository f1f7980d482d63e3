// The owners of footwork.hpp destroy their object exactly once.
#include "check.h"
#include "footwork.hpp"

static_assert(!std::is_copy_constructible_v<fwk::World>);
static_assert(std::is_nothrow_move_constructible_v<fwk::World>);
static_assert(!std::is_convertible_v<fwk::World, FwkShapeId>);
static_assert(sizeof(fwk::World) == sizeof(FwkWorldId));

static bool lives(FwkClockId clock) { return fwk_clock_reset(clock) == FWK_STATUS_OK; }

int main() {
    FwkClockId first, second;
    {
        auto one = fwk::create<fwk::Clock>(fwk_clock_create, 64.0f);
        auto two = fwk::create<fwk::Clock>(fwk_clock_create, 32.0f);
        first = one, second = two;
        fwk::Clock moved = std::move(one);
        CHECK(!one && moved && lives(first));
        moved = std::move(two);
        CHECK(!lives(first) && lives(second));
        CHECK(fwk::get(fwk_clock_advance, moved, 0.125f) == 4);
        CHECK(fwk::filled(fwk_clock_get_info, moved).ticks == 4);
    }
    CHECK(!lives(second));

    try {
        fwk::create<fwk::Shape>(fwk_shape_create_sphere, -1.0f);
        CHECK(!"a negative radius throws");
    } catch (const fwk::Error &error) {
        CHECK(error.status() == FWK_STATUS_INVALID_ARGUMENT && strstr(error.what(), "radius"));
    }
}
