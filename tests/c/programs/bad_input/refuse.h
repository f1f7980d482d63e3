/* The frame of the bad-input programs. Each macro makes calls that must be refused, checks that the
   watched state is as it was, and prints the function and the status for the coverage test. */
#ifndef REFUSE_H
#define REFUSE_H

#include "../check.h"

static void (*watcher)(void);
static uint64_t state_hash;

/* `observer` reads the subject's objects and passes what it finds to OBSERVE. */
static inline void watch(void (*observer)(void)) { watcher = observer; }

static inline void observe(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        state_hash = (state_hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
}

/* For a value with no padding. */
#define OBSERVE(value) observe(&(value), sizeof(value))

static inline uint64_t watched_state(void) {
    state_hash = 1;
    if (watcher) watcher();
    return state_hash;
}

static inline void note_refusal(const char *status, const char *call) {
    const char *name = strstr(call, "fwk_");
    printf("%.*s %s\n", (int)strcspn(name, "( "), name, status);
}

#define EXPANDED_TEXT(...) #__VA_ARGS__

/* `status` is the end of a status's name, such as NULL_POINTER. */
#define REFUSED(status, call)                                                              \
    do {                                                                                   \
        uint64_t before_ = watched_state();                                                \
        check((call) == FWK_STATUS_##status, #call " gives " #status, __FILE__, __LINE__); \
        check(fwk_last_error()[0] != 0, #call " leaves a message", __FILE__, __LINE__);    \
        check(watched_state() == before_, #call " changes nothing", __FILE__, __LINE__);   \
        note_refusal(#status, EXPANDED_TEXT(call));                                        \
    } while (0)

/* The last message names `word`. */
#define MENTIONS(word) CHECK(strstr(fwk_last_error(), word) != NULL)

/* For a function that cannot give a status which its parameters suggest. Say why beside it. */
#define CANNOT_GIVE(status, function) note_refusal(#status, #function)

/* Runs `statement` with `bad` as each of the values. */
#define FOR_BAD(Type, statement, ...)                                      \
    do {                                                                   \
        Type values_[] = {__VA_ARGS__};                                    \
        for (size_t i_ = 0; i_ < sizeof values_ / sizeof *values_; i_++) { \
            Type bad = values_[i_];                                        \
            statement;                                                     \
        }                                                                  \
    } while (0)

/* In `call`, `bad` is zero, the id `stale`, the live id `other` of another kind, and noise. */
#define BAD_IDS(Type, stale, other, call) \
    FOR_BAD(Type, REFUSED(INVALID_ID, call), {0}, {(stale).bits}, {(other).bits}, {UINT64_MAX})

/* In `call`, `bad` is NaN and each infinity. */
#define BAD_FLOATS(call) FOR_BAD(float, REFUSED(NOT_FINITE, call), NAN, INFINITY, -INFINITY)

/* In `call`, `bad` is outside every enum. */
#define BAD_ENUMS(call) FOR_BAD(uint32_t, REFUSED(BAD_ENUM, call), 1000, UINT32_MAX)

/* In `call`, `bad` is no size that `Type` ever had. */
#define BAD_SIZES(Type, call)                                                                \
    FOR_BAD(uint32_t, REFUSED(BAD_STRUCT_SIZE, call), 0, sizeof(Type) - 1, sizeof(Type) + 8, \
            UINT32_MAX)

/* Runs `refusals` and then puts `field` back. */
#define RESTORING(Type, field, refusals) \
    do {                                 \
        Type saved_ = (field);           \
        refusals;                        \
        (field) = saved_;                \
    } while (0)

/* The same, for a field of a struct that `call` reads. */
#define BAD_FLOAT_FIELD(field, call) RESTORING(float, field, BAD_FLOATS(((field) = bad, call)))
#define BAD_ENUM_FIELD(field, call) RESTORING(uint32_t, field, BAD_ENUMS(((field) = bad, call)))
#define BAD_SIZE_FIELD(value, call) \
    RESTORING(uint32_t, (value).struct_size, BAD_SIZES(value, ((value).struct_size = bad, call)))
#define BAD_BOOL_FIELD(field, call) \
    RESTORING(bool, field, REFUSED(BAD_ENUM, (memset(&(field), 2, 1), call)))

/* Everything that an `_init` call of two parameters refuses; then it fills in `value`. */
#define CHECK_INIT(function, value)                           \
    do {                                                      \
        REFUSED(NULL_POINTER, function(NULL, sizeof(value))); \
        BAD_SIZES(value, function(&(value), bad));            \
        OK(function(&(value), sizeof(value)));                \
    } while (0)

#endif
