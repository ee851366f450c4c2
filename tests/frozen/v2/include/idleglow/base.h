/* The ABI's version, its rules, and how a failure is reported.
 *
 * Rules for every header here:
 * - A struct begins with `size`, which whoever fills the struct sets to its sizeof. Structs only grow
 *   at the end. A reader ignores fields that it does not know, and takes missing ones as zero.
 *   Nobody writes past the `size` of a struct that the other side passed.
 * - The elements of an array lie `size` bytes apart, going by the first element's `size`.
 * - Strings are UTF-8 and end with a zero byte. An optional string may be NULL.
 * - Memory is freed by the side that allocated it, and no exception crosses a call.
 * - A pointer passed to a call is good until that call returns, unless its comment says otherwise.
 * - Ignore flags and input types that you do not know.
 */
#ifndef IDLEGLOW_BASE_H
#define IDLEGLOW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Changes only if a struct has to break. It is apart from the program's version. */
#define IG_ABI_VERSION 1

#ifdef __cplusplus
#define IG_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define IG_EXPORT __attribute__((visibility("default")))
#endif

/* Where a call that fails leaves its reason, for the user to read. The caller owns the buffer. */
typedef struct ig_error {
    uint32_t size;
    uint32_t capacity; /* bytes in `message`, the closing zero included; at least 1 */
    char* message;
} ig_error;

/* Copies as much of `message` as fits, and returns false: `return ig_fail(error, "why");` */
static inline bool ig_fail(ig_error* error, const char* message) {
    uint32_t length = 0;
    for (; length + 1 < error->capacity && message[length] != '\0'; ++length) {
        error->message[length] = message[length];
    }
    error->message[length] = '\0';
    return false;
}

#endif
