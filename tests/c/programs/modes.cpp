// A lambda as a game's mode, and the lists whose structs can grow.
#include "check.h"
#include "footwork.hpp"

int main() {
    auto world = fwk::create<fwk::World>(fwk_world_create);
    auto config = fwk::filled(fwk_character_config_init);
    auto hero = fwk::create<fwk::Character>(fwk_character_create, &config, FwkVec3{0, 0, 0});
    auto intent = fwk::filled(fwk_intent_init);
    auto height = [&] { return fwk::filled(fwk_character_get_info, hero).feet.y; };

    float speed = 100;
    auto rise = [&](FwkMoverId mover, const FwkIntent &, float dt) {
        auto moved = fwk::filled(fwk_mover_move_and_slide, mover, FwkVec3{0, speed * dt, 0});
        if (moved.displacement.y > 2) throw std::runtime_error("too fast");
        fwk::check(fwk_mover_emit(mover, 7));
    };
    fwk::check(fwk_character_step_with(hero, world, fwk::movement(rise), &intent, 0.01f));
    NEAR(height(), 1, 1e-5);
    auto events = fwk::listed(fwk_character_get_event_infos, hero);
    CHECK(events.size() == 1 && events[0].code == 7);

    speed = 300;
    FwkStatus status = fwk_character_step_with(hero, world, fwk::movement(rise), &intent, 0.01f);
    CHECK(status == FWK_STATUS_INVALID_ARGUMENT && strstr(fwk_last_error(), "too fast"));
    NEAR(height(), 1, 1e-5);
}
