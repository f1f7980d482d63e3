#include "../scene.h"
#include "refuse.h"

static FwkWorldId world;
static FwkCharacterId hero;
static FwkColliderId box;
static FwkCorrectionId correction;
static FwkRemoteId remote;
static FwkPlayerId player;
static FwkVec3 point;
static FwkPose pose;
static bool found;

/* It was destroyed, and is of no kind that is asked for. */
static FwkClockId stale;

#define BAD_WORLDS(call) BAD_IDS(FwkWorldId, stale, hero, call)
#define BAD_CHARACTERS(call) BAD_IDS(FwkCharacterId, stale, world, call)
#define BAD_CORRECTIONS(call) BAD_IDS(FwkCorrectionId, stale, world, call)
#define BAD_REMOTES(call) BAD_IDS(FwkRemoteId, stale, world, call)
#define BAD_PLAYERS(call) BAD_IDS(FwkPlayerId, stale, world, call)

static void observer(void) {
    Snapshot snapshot = snapshot_of(hero);
    FwkVec3 offset;
    FwkPose drawn;
    bool is_drawn;
    OBSERVE(snapshot.bytes);
    OK(fwk_world_save(world, snapshot.bytes, sizeof snapshot.bytes, &snapshot.count));
    OBSERVE(snapshot.bytes);
    OK(fwk_correction_advance(correction, 0, &offset));
    OBSERVE(offset);
    OK(fwk_remote_get_pose(remote, world, 0, 0, NULL, NULL, &drawn, &is_drawn));
    OBSERVE(drawn);
}

static void keys_and_checkpoints(void) {
    FwkShapeId shape;
    FwkColliderConfig config;
    FwkCheckpoint checkpoint = {0};
    OK(fwk_shape_create_cuboid(vec3(1, 1, 1), &shape));
    OK(fwk_collider_config_init(&config, sizeof config));
    OK(fwk_world_add_keyed(world, 1, shape, NULL, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_world_add_keyed(world, 1, shape, NULL, NULL));
    MENTIONS("key");
    BAD_WORLDS(fwk_world_add_keyed(bad, 2, shape, NULL, NULL));
    BAD_SIZE_FIELD(config, fwk_world_add_keyed(world, 2, shape, &config, NULL));
    BAD_ENUM_FIELD(config.kind, fwk_world_add_keyed(world, 2, shape, &config, NULL));
    BAD_FLOAT_FIELD(config.pose.position.x, fwk_world_add_keyed(world, 2, shape, &config, NULL));
    CANNOT_GIVE(NULL_POINTER, fwk_world_add_keyed); /* Both of its pointers may be NULL. */
    REFUSED(NULL_POINTER, fwk_collider_id_from_key(1, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_character_add_keyed_body(hero, world, 1, 1, NULL));
    BAD_CHARACTERS(fwk_character_add_keyed_body(bad, world, 2, 1, NULL));
    CANNOT_GIVE(NULL_POINTER, fwk_character_add_keyed_body); /* Its pointer may be NULL. */
    BAD_WORLDS(fwk_world_set_user_data(bad, box, 1));
    BAD_WORLDS(fwk_world_forget_moves(bad));

    BAD_WORLDS(fwk_world_checkpoint(bad, &checkpoint));
    REFUSED(NULL_POINTER, fwk_world_checkpoint(world, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_world_rewind(world, checkpoint));
    OK(fwk_world_checkpoint(world, &checkpoint));
    BAD_WORLDS(fwk_world_rewind(bad, checkpoint));
    BAD_WORLDS(fwk_world_keep_checkpoints(bad, 1));
    REFUSED(TOO_MANY, fwk_world_keep_checkpoints(world, FWK_MAX_CHECKPOINTS + 1));
    OK(fwk_world_keep_checkpoints(world, 0));
    REFUSED(INVALID_ARGUMENT, fwk_world_rewind(world, checkpoint));
    MENTIONS("too old");
    OK(fwk_shape_destroy(shape));
}

static void bytes_from_a_network(void) {
    FwkIntent intent = moving(1, 0);
    Snapshot base = snapshot_of(hero);
    uint8_t bytes[FWK_MAX_DELTA_BYTES];
    uint64_t checksum;
    size_t count;
    REFUSED(NULL_POINTER, fwk_intent_pack(NULL, bytes, sizeof bytes, &count));
    REFUSED(BUFFER_TOO_SMALL, fwk_intent_pack(&intent, bytes, 7, &count));
    BAD_SIZE_FIELD(intent, fwk_intent_pack(&intent, bytes, sizeof bytes, &count));
    BAD_FLOAT_FIELD(intent.yaw, fwk_intent_pack(&intent, bytes, sizeof bytes, &count));
    OK(fwk_intent_pack(&intent, bytes, sizeof bytes, &count));
    REFUSED(NULL_POINTER, fwk_intent_unpack(NULL, 8, &intent, sizeof intent, NULL));
    BAD_SIZES(intent, fwk_intent_unpack(bytes, 8, &intent, bad, NULL));
    REFUSED(INVALID_ARGUMENT, fwk_intent_unpack(bytes, 7, &intent, sizeof intent, NULL));
    MENTIONS("truncated");

    walk(hero, world, intent, 9);
    BAD_CHARACTERS(fwk_character_save_delta(bad, base.bytes, base.count, bytes, 999, &count));
    REFUSED(NULL_POINTER, fwk_character_save_delta(hero, NULL, base.count, bytes, 999, &count));
    REFUSED(INVALID_ARGUMENT, fwk_character_save_delta(hero, base.bytes, 9, bytes, 999, &count));
    OK(fwk_character_save_delta(hero, base.bytes, base.count, bytes, sizeof bytes, &count));
    walk(hero, world, intent, 9);
    BAD_CHARACTERS(fwk_character_restore_delta(bad, base.bytes, base.count, bytes, count, NULL));
    REFUSED(NULL_POINTER, fwk_character_restore_delta(hero, base.bytes, base.count, NULL, 9, NULL));
    bytes[count / 2] ^= 1;
    REFUSED(INVALID_ARGUMENT,
            fwk_character_restore_delta(hero, base.bytes, base.count, bytes, count, NULL));
    MENTIONS("delta");
    BAD_CHARACTERS(fwk_character_get_checksum(bad, &checksum));
    REFUSED(NULL_POINTER, fwk_character_get_checksum(hero, NULL));
}

static void drawing(void) {
    FwkCorrectionId made;
    REFUSED(NULL_POINTER, fwk_correction_create(1, 1, NULL));
    BAD_FLOATS(fwk_correction_create(bad, 1, &made));
    BAD_CORRECTIONS(fwk_correction_destroy(bad));
    BAD_CORRECTIONS(fwk_correction_clear(bad));
    BAD_CORRECTIONS(fwk_correction_add(bad, point, point, NULL));
    BAD_FLOATS(fwk_correction_add(correction, point, vec3(bad, 0, 0), NULL));
    CANNOT_GIVE(NULL_POINTER, fwk_correction_add); /* Its pointer may be NULL. */
    BAD_CORRECTIONS(fwk_correction_advance(bad, 1, &point));
    BAD_FLOATS(fwk_correction_advance(correction, bad, &point));
    REFUSED(NULL_POINTER, fwk_correction_advance(correction, 1, NULL));
    BAD_PLAYERS(fwk_player_notice_correction(bad));
    BAD_PLAYERS(fwk_player_set_correction(bad, 1, 1));
    BAD_FLOATS(fwk_player_set_correction(player, 1, bad));

    REFUSED(NULL_POINTER, fwk_remote_create(NULL));
    BAD_REMOTES(fwk_remote_destroy(bad));
    BAD_REMOTES(fwk_remote_clear(bad));
    BAD_REMOTES(fwk_remote_push(bad, 0, hero, 0));
    BAD_FLOATS(fwk_remote_push(remote, bad, hero, 0));
    BAD_REMOTES(fwk_remote_get_pose(bad, world, 0, 0, NULL, NULL, &pose, &found));
    BAD_FLOATS(fwk_remote_get_pose(remote, world, bad, 0, NULL, NULL, &pose, &found));
    REFUSED(NULL_POINTER, fwk_remote_get_pose(remote, world, 0, 0, NULL, NULL, NULL, &found));
}

static void shifting(void) {
    FwkVec3 points[2] = {{0, 0, 0}, {2, 0, 0}};
    FwkCameraId camera;
    FwkPathId path, made;
    FwkLocomotionId locomotion;
    FwkStance stance;
    FwkLeg leg;
    OK(fwk_locomotion_create(&locomotion));
    OK(fwk_stance_init(&stance, sizeof stance));
    OK(fwk_leg_init(&leg, sizeof leg));
    BAD_IDS(FwkLocomotionId, stale, hero, fwk_locomotion_shift_origin(bad, point));
    BAD_FLOAT_FIELD(point.x, fwk_locomotion_shift_origin(locomotion, point));
    BAD_WORLDS(fwk_stance_shift_origin(&stance, bad, &leg, 1, point));
    BAD_FLOAT_FIELD(point.x, fwk_stance_shift_origin(&stance, world, &leg, 1, point));
    BAD_SIZE_FIELD(leg, fwk_stance_shift_origin(&stance, world, &leg, 1, point));
    REFUSED(NULL_POINTER, fwk_stance_shift_origin(NULL, world, &leg, 1, point));
    OK(fwk_stance_shift_origin(&stance, world, &leg, 1, point));
    CHECK(leg.pole.x == -1);
    OK(fwk_locomotion_destroy(locomotion));
    OK(fwk_camera_create_default(&camera));
    OK(fwk_path_create(FWK_PATH_KIND_POLYLINE, points, 2, false, &path));
    BAD_WORLDS(fwk_world_shift_origin(bad, point));
    BAD_FLOAT_FIELD(point.x, fwk_world_shift_origin(world, point));
    BAD_CHARACTERS(fwk_character_shift_origin(bad, point));
    BAD_FLOAT_FIELD(point.x, fwk_character_shift_origin(hero, point));
    BAD_IDS(FwkCameraId, stale, hero, fwk_camera_shift_origin(bad, point));
    BAD_FLOAT_FIELD(point.x, fwk_camera_shift_origin(camera, point));
    BAD_REMOTES(fwk_remote_shift_origin(bad, point));
    BAD_FLOAT_FIELD(point.x, fwk_remote_shift_origin(remote, point));
    BAD_PLAYERS(fwk_player_shift_origin(bad, world, point));
    BAD_FLOAT_FIELD(point.x, fwk_player_shift_origin(player, world, point));
    BAD_IDS(FwkPathId, stale, hero, fwk_path_create_shifted(bad, point, &made));
    BAD_FLOAT_FIELD(point.x, fwk_path_create_shifted(path, point, &made));
    REFUSED(NULL_POINTER, fwk_path_create_shifted(path, point, NULL));
    OK(fwk_path_destroy(path));
    OK(fwk_camera_destroy(camera));
}

int main(void) {
    world = floor_world(), hero = person_at(vec3(9, 0, 0)), point = vec3(1, 0, 0);
    box = add_box(world, vec3(1, 1, 1), pose_at(0, 9, 0), FWK_COLLIDER_KIND_SOLID);
    OK(fwk_clock_create(60, &stale));
    OK(fwk_clock_destroy(stale));
    OK(fwk_player_create(NULL, &player));
    OK(fwk_correction_create(1, 9, &correction));
    OK(fwk_correction_add(correction, point, vec3(0, 0, 0), NULL));
    OK(fwk_remote_create(&remote));
    OK(fwk_remote_push(remote, 0, hero, 0));
    watch(observer);
    keys_and_checkpoints();
    bytes_from_a_network();
    drawing();
    shifting();
    OK(fwk_remote_destroy(remote));
    OK(fwk_correction_destroy(correction));
    OK(fwk_player_destroy(player));
    OK(fwk_character_destroy(hero));
    OK(fwk_world_destroy(world));
    return 0;
}
