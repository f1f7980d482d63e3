#include "refuse.h"

static FwkHostSpace space = {FWK_AXES_UNREAL, 100};

/* `number` is one of the floats in `value`. */
#define CHECK_CONVERSION(function, value, number)                               \
    do {                                                                        \
        REFUSED(NULL_POINTER, function(space, value, NULL));                    \
        BAD_FLOAT_FIELD(number, function(space, value, &value));                \
        BAD_FLOAT_FIELD(space.units_per_meter, function(space, value, &value)); \
        BAD_ENUM_FIELD(space.axes, function(space, value, &value));             \
        OK(function(space, value, &value));                                     \
    } while (0)

static void versions(void) {
    uint32_t major = 9, minor = 9, patch = 9;
    CHECK(fwk_last_error()[0] == 0);
    OK(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
    REFUSED(VERSION_MISMATCH, fwk_check_version(FWK_VERSION_MAJOR + 1, 0));
    REFUSED(VERSION_MISMATCH, fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR + 1));
    REFUSED(NULL_POINTER, fwk_get_version(&major, &minor, NULL));
    MENTIONS("patch");
    CHECK(major == 9 && minor == 9);
    OK(fwk_get_version(&major, &minor, &patch));
    CHECK(major == FWK_VERSION_MAJOR && minor == FWK_VERSION_MINOR && patch == FWK_VERSION_PATCH);
}

static void conversions(void) {
    FwkVec3 vector = {100, 200, 50};
    FwkPose pose = {{100, 0, 0}, {0, 0, 0.6f, 0.8f}};
    float length = 180;

    CHECK_CONVERSION(fwk_point_from_host, vector, vector.x);
    CHECK(vector.x == 2 && vector.y == 0.5f && vector.z == -1);
    CHECK_CONVERSION(fwk_point_to_host, vector, vector.y);
    CHECK_CONVERSION(fwk_direction_from_host, vector, vector.z);
    CHECK(vector.x == 200 && vector.y == 50 && vector.z == -100);
    CHECK_CONVERSION(fwk_direction_to_host, vector, vector.x);
    CHECK(vector.x == 100 && vector.y == 200 && vector.z == 50);
    CHECK_CONVERSION(fwk_scale_from_host, vector, vector.z);
    CHECK(vector.x == 200 && vector.y == 50 && vector.z == 100);
    CHECK_CONVERSION(fwk_scale_to_host, vector, vector.x);
    CHECK(vector.x == 100 && vector.y == 200 && vector.z == 50);
    CHECK_CONVERSION(fwk_rotation_from_host, pose.rotation, pose.rotation.w);
    CHECK(pose.rotation.y == -0.6f);
    CHECK_CONVERSION(fwk_rotation_to_host, pose.rotation, pose.rotation.x);
    CHECK_CONVERSION(fwk_pose_from_host, pose, pose.position.x);
    CHECK(pose.position.z == -1 && pose.rotation.y == -0.6f);
    CHECK_CONVERSION(fwk_pose_to_host, pose, pose.rotation.z);
    CHECK(pose.position.x == 100 && pose.rotation.z == 0.6f);
    CHECK_CONVERSION(fwk_length_from_host, length, length);
    CHECK(length == 1.8f);
    CHECK_CONVERSION(fwk_length_to_host, length, length);

    space.units_per_meter = 0;
    REFUSED(INVALID_ARGUMENT, fwk_length_to_host(space, 1, &length));
    MENTIONS("units_per_meter");
}

int main(void) {
    versions();
    conversions();
    return 0;
}
