/* A server and a client that joins late, and a shift of the origin. */
#include "scene.h"

enum { DECK = 7, COIN = 8, BODY = 9 };

static FwkColliderId id_of(uint64_t key) {
    FwkColliderId id;
    OK(fwk_collider_id_from_key(key, &id));
    return id;
}

static void add_keyed_box(FwkWorldId world, uint64_t key, FwkPose pose, FwkColliderKind kind) {
    FwkShapeId shape;
    FwkColliderConfig config;
    FwkColliderId id;
    OK(fwk_shape_create_cuboid(vec3(5, 0.5f, 5), &shape));
    OK(fwk_collider_config_init(&config, sizeof config));
    config.pose = pose, config.kind = kind;
    OK(fwk_world_add_keyed(world, key, shape, &config, &id));
    CHECK(id.bits == id_of(key).bits);
    OK(fwk_shape_destroy(shape));
}

static FwkPose deck_at(int tick) { return pose_at(0.1f * (float)tick, -0.5f, 0); }

/* The coin is collected in tick 40. */
static void play(FwkWorldId world, FwkCharacterId rider, int from, int to) {
    for (int tick = from + 1; tick <= to; tick++) {
        uint8_t bytes[FWK_MAX_PACKED_INTENT_BYTES];
        size_t count, used;
        FwkIntent intent = moving(0.2f, 0.1f);
        OK(fwk_intent_pack(&intent, bytes, sizeof bytes, &count));
        OK(fwk_intent_unpack(bytes, sizeof bytes, &intent, sizeof intent, &used));
        CHECK(count == 8 && used == 8);
        if (tick == 40) OK(fwk_world_remove(world, id_of(COIN)));
        OK(fwk_world_move_to(world, id_of(DECK), deck_at(tick)));
        walk(rider, world, intent, 1);
        OK(fwk_character_update_bodies(&rider, 1, world));
    }
}

static uint64_t checksum_of(FwkCharacterId character) {
    uint64_t checksum;
    OK(fwk_character_get_checksum(character, &checksum));
    return checksum;
}

static FwkCharacterId join(FwkWorldId world, int tick) {
    FwkCharacterId rider = person_at(vec3(0, 0, 0));
    add_keyed_box(world, DECK, deck_at(tick), FWK_COLLIDER_KIND_SOLID);
    add_keyed_box(world, COIN, pose_at(3, 1, 0), FWK_COLLIDER_KIND_TRIGGER);
    OK(fwk_character_settle(rider, world));
    OK(fwk_character_add_keyed_body(rider, world, BODY, 1, NULL));
    return rider;
}

static bool drawn_higher(void *user, FwkColliderId collider, FwkPose *pose) {
    *pose = deck_at(*(int *)user), pose->position.y += 2;
    return collider.bits == id_of(DECK).bits;
}

static void drawing_a_remote(FwkWorldId world, FwkCharacterId rider, int tick) {
    FwkRemoteId remote;
    FwkPose pose;
    bool found;
    float x = info_of(rider).feet.x;
    OK(fwk_remote_create(&remote));
    OK(fwk_remote_push(remote, 1.0, rider, 0));
    OK(fwk_world_move_to(world, id_of(DECK), deck_at(tick += 15)));
    OK(fwk_remote_get_pose(remote, world, 1.25, 0.25f, NULL, NULL, &pose, &found));
    CHECK(found);
    NEAR(pose.position.x, x + 1.5, 1e-4);
    OK(fwk_remote_get_pose(remote, world, 1.25, 0.25f, drawn_higher, &tick, &pose, &found));
    NEAR(pose.position.y, 2, 1e-4);
    OK(fwk_remote_shift_origin(remote, vec3(100, 0, 0)));
    OK(fwk_world_shift_origin(world, vec3(100, 0, 0)));
    OK(fwk_remote_get_pose(remote, world, 1.25, 0.25f, NULL, NULL, &pose, &found));
    NEAR(pose.position.x, x + 1.5 - 100, 1e-4);
    OK(fwk_remote_clear(remote));
    OK(fwk_remote_get_pose(remote, world, 1.25, 0.25f, NULL, NULL, &pose, &found));
    CHECK(!found);
    OK(fwk_remote_destroy(remote));
}

static void predicting(void) {
    FwkWorldId server, client;
    FwkCharacterId truth, predicted;
    FwkCheckpoint checkpoint;
    Snapshot base, confirmed;
    uint8_t delta[FWK_MAX_DELTA_BYTES];
    size_t count, used;
    OK(fwk_world_create(&server));
    OK(fwk_world_create(&client));
    add_box(server, vec3(1, 1, 1), pose_at(0, 50, 0), FWK_COLLIDER_KIND_SOLID);
    truth = join(server, 0);
    base = snapshot_of(truth);
    play(server, truth, 0, 30);
    OK(fwk_character_save_delta(truth, base.bytes, base.count, delta, sizeof delta, &count));

    predicted = join(client, 30);
    OK(fwk_character_restore_delta(predicted, base.bytes, base.count, delta, sizeof delta, &used));
    confirmed = snapshot_of(truth);
    CHECK(used == count && count < 80 && is_at(predicted, &confirmed));
    OK(fwk_character_update_bodies(&predicted, 1, client));
    OK(fwk_world_checkpoint(client, &checkpoint));
    play(client, predicted, 30, 55);
    OK(fwk_world_rewind(client, checkpoint));
    OK(fwk_character_restore(predicted, confirmed.bytes, confirmed.count));
    play(client, predicted, 30, 60);
    CHECK(checksum_of(predicted) != checksum_of(truth));
    play(server, truth, 30, 60);
    CHECK(checksum_of(predicted) == checksum_of(truth));

    drawing_a_remote(client, truth, 60);
    OK(fwk_character_destroy(truth));
    OK(fwk_character_destroy(predicted));
    OK(fwk_world_destroy(server));
    OK(fwk_world_destroy(client));
}

static void correcting(void) {
    FwkCorrectionId correction;
    FwkVec3 offset;
    bool smoothed;
    OK(fwk_correction_create(10, 2, &correction));
    OK(fwk_correction_add(correction, vec3(1, 0, 0), vec3(0, 0, 0), &smoothed));
    OK(fwk_correction_advance(correction, 0.1f, &offset));
    CHECK(smoothed);
    NEAR(offset.x, exp(-1), 1e-5);
    OK(fwk_correction_clear(correction));
    OK(fwk_correction_advance(correction, 0, &offset));
    CHECK(offset.x == 0);
    OK(fwk_correction_destroy(correction));
}

/* In centimetres, with Z up. */
static void a_player_is_corrected_and_shifted(void) {
    FwkWorldId world = floor_world();
    FwkPlayerConfig config;
    FwkPlayerId player;
    FwkFrame frame;
    OK(fwk_player_config_init(&config, sizeof config));
    config.space.axes = FWK_AXES_Z_UP, config.space.units_per_meter = 100;
    OK(fwk_player_create(&config, &player));
    OK(fwk_player_set_correction(player, 10, 150));
    OK(fwk_player_frame(player, world, NULL, 0.1f, &frame, sizeof frame));
    OK(fwk_player_teleport(player, vec3(100, 0, 0)));
    OK(fwk_player_notice_correction(player));
    OK(fwk_player_shift_origin(player, world, vec3(0, 0, 5000)));
    OK(fwk_player_frame(player, world, NULL, 0.1f, &frame, sizeof frame));
    NEAR(frame.model.position.x, 100 - 100 * exp(-1), 0.01);
    NEAR(frame.model.position.z, -5000, 0.01);
    OK(fwk_player_destroy(player));
    OK(fwk_world_destroy(world));
}

static void shifting_the_parts(void) {
    FwkVec3 origin = vec3(64, 0, 0), points[2] = {{0, 0, 0}, {2, 0, 0}};
    FwkWorldId world = floor_world();
    FwkCharacterId person = person_at(vec3(1, 0, 0));
    FwkCameraId camera;
    FwkCameraTarget target;
    FwkCameraView view;
    FwkPathId path, shifted;
    FwkPathPoint middle;
    OK(fwk_character_shift_origin(person, origin));
    CHECK(info_of(person).feet.x == -63);

    OK(fwk_camera_create_default(&camera));
    OK(fwk_camera_set_mode(camera, "chase"));
    OK(fwk_camera_target_init(&target, sizeof target));
    OK(fwk_camera_update(camera, world, &target, TICK, &view, sizeof view));
    OK(fwk_camera_shift_origin(camera, origin));
    target.position.x = -64;
    OK(fwk_camera_update(camera, world, &target, TICK, &view, sizeof view));
    NEAR(view.position.x, -64, 1e-4);

    OK(fwk_path_create(FWK_PATH_KIND_POLYLINE, points, 2, false, &path));
    OK(fwk_path_create_shifted(path, origin, &shifted));
    OK(fwk_path_at_share(shifted, 0.5f, &middle));
    NEAR(middle.position.x, -63, 1e-4);
    OK(fwk_path_destroy(path));
    OK(fwk_path_destroy(shifted));
    OK(fwk_camera_destroy(camera));
    OK(fwk_character_destroy(person));
    OK(fwk_world_destroy(world));
}

int main(void) {
    predicting();
    correcting();
    a_player_is_corrected_and_shifted();
    shifting_the_parts();
    return 0;
}
