/* Four threads that step a colliding crowd on one world give the same bits as one thread. */
#include <pthread.h>
#include <sched.h>

#include "scene.h"

enum { THREADS = 4, EACH = 16, CROWD = THREADS * EACH, TICKS = 120 };

typedef struct Share {
    FwkWorldId world;
    const FwkCharacterId *characters;
    const FwkIntent *intents;
    bool batched;
} Share;

static void *step_share(void *argument) {
    const Share *share = argument;
    if (share->batched)
        OK(fwk_character_step_many(share->characters, EACH, share->world, share->intents, TICK,
                                   NULL, NULL));
    else
        for (int i = EACH; i--;) walk(share->characters[i], share->world, share->intents[i], 1);
    return NULL;
}

static void simulate(bool threaded, Snapshot *results) {
    FwkWorldId world = floor_world();
    FwkCharacterId crowd[CROWD];
    FwkIntent intents[CROWD];
    add_box(world, vec3(2, 0.1f, 2), pose_at(4, 0.1f, 4), FWK_COLLIDER_KIND_SOLID);
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = person_at(vec3(i % 8, 0.5f, i / 8));
        OK(fwk_character_add_body(crowd[i], world, 1, NULL));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        pthread_t threads[THREADS];
        Share shares[THREADS];
        for (int i = 0; i < CROWD; i++) {
            intents[i] = moving(0, 1);
            intents[i].yaw = i * 2.4f + tick * 0.03f;
            intents[i].jump = (tick + i) % 50 == 0;
        }
        for (int t = 0; threaded && t < THREADS; t++) {
            shares[t] = (Share){world, crowd + t * EACH, intents + t * EACH, t % 2};
            CHECK(pthread_create(&threads[t], NULL, step_share, &shares[t]) == 0);
        }
        for (int t = 0; threaded && t < THREADS; t++) CHECK(pthread_join(threads[t], NULL) == 0);
        if (!threaded) OK(fwk_character_step_many(crowd, CROWD, world, intents, TICK, NULL, NULL));
        OK(fwk_character_update_bodies(crowd, CROWD, world));
    }
    for (int i = 0; i < CROWD; i++) {
        results[i] = snapshot_of(crowd[i]);
        OK(fwk_character_destroy(crowd[i]));
    }
    OK(fwk_world_destroy(world));
}

static FwkCharacterId contested;
static FwkWorldId arena;

/* Retries until 200 of its steps have gone through. */
static void *contend(void *unused) {
    FwkIntent intent = moving(0, 1);
    for (int done = 0; done < 200;) {
        FwkStatus status = fwk_character_step(contested, arena, &intent, TICK);
        CHECK(status == FWK_STATUS_OK || status == FWK_STATUS_BUSY);
        if (status == FWK_STATUS_OK)
            done++;
        else
            sched_yield();
    }
    return unused;
}

static void a_contested_character_loses_no_step(void) {
    pthread_t threads[THREADS];
    FwkCharacterId alone = person_at(vec3(0, 0, 0));
    contested = person_at(vec3(0, 0, 0));
    arena = floor_world();
    for (int t = 0; t < THREADS; t++) CHECK(pthread_create(&threads[t], NULL, contend, NULL) == 0);
    for (int t = 0; t < THREADS; t++) CHECK(pthread_join(threads[t], NULL) == 0);
    walk(alone, arena, moving(0, 1), THREADS * 200);
    Snapshot expected = snapshot_of(alone);
    CHECK(is_at(contested, &expected));
    OK(fwk_character_destroy(alone));
    OK(fwk_character_destroy(contested));
    OK(fwk_world_destroy(arena));
}

int main(void) {
    static Snapshot one[CROWD], four[CROWD];
    simulate(false, one);
    simulate(true, four);
    CHECK(memcmp(one, four, sizeof one) == 0);
    a_contested_character_loses_no_step();
    return 0;
}
