/* Assertions for the C test programs. A failure prints its place and ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "footwork.h"

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what, fwk_last_error());
    exit(1);
}

static inline void check_near(double got, double want, double within, const char *what,
                              const char *file, int line) {
    if (fabs(got - want) <= within) return;
    fprintf(stderr, "%s:%d: %s is %.9g, not %.9g\n", file, line, what, got, want);
    exit(1);
}

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) check((call) == FWK_STATUS_OK, #call, __FILE__, __LINE__)
#define NEAR(got, want, within) check_near((got), (want), (within), #got, __FILE__, __LINE__)

static inline FwkVec3 vec3(float x, float y, float z) {
    FwkVec3 vector = {x, y, z};
    return vector;
}

static inline FwkPose pose_at(float x, float y, float z) {
    FwkPose pose = {{x, y, z}, {0, 0, 0, 1}};
    return pose;
}

#endif
