/* Controls that an effect declares, and the input that it then gets. */
#ifndef IDLEGLOW_INPUT_H
#define IDLEGLOW_INPUT_H

#include "base.h"

/* What an effect takes besides keys, for ig_effect.takes. */
enum {
    IG_TAKES_POINTER = 1 << 0,
    IG_TAKES_WHEEL = 1 << 1,
    IG_TAKES_TILT = 1 << 2,
    IG_TAKES_STICK = 1 << 3, /* of a pad that you lay out: see players.h */
    IG_TAKES_FIND = 1 << 4,  /* phones get a "Find me" button */
    /* A guest whose phone sleeps or drops out is AWAY, and then BACK, or after two minutes LEAVEs. Without
     * this they LEAVE at once, and JOIN again as the same player. */
    IG_TAKES_AWAY = 1 << 5
};

/* Where a phone's game pad puts a key. */
enum {
    IG_PAD_BUTTON = 0,
    IG_PAD_LEFT = 1,
    IG_PAD_RIGHT = 2,
    IG_PAD_UP = 3,
    IG_PAD_DOWN = 4,
    IG_PAD_NONE = 5 /* for keyboards only, such as a second key for the same action */
};

/* An effect gets only the keys that it declares. Escape, the function keys, Control, Alt and Meta
 * belong to the host, and cannot be declared. */
typedef struct ig_key {
    uint32_t size;
    uint32_t pad;
    const char* code;  /* a W3C KeyboardEvent.code, as "KeyA": a place on the keyboard */
    const char* label; /* what it does */
} ig_key;

/* A player's JOIN comes before its other input. Every DOWN gets its UP before that player's LEAVE,
 * even if the phone vanishes. A held key does not repeat, and a pointer moves only while it is down. */
enum {
    IG_INPUT_JOIN = 1,
    IG_INPUT_LEAVE = 2,
    IG_INPUT_KEY_DOWN = 3,     /* code */
    IG_INPUT_KEY_UP = 4,       /* code */
    IG_INPUT_POINTER_DOWN = 5, /* pointer, button; x and y from 0 to 1, from the top left */
    IG_INPUT_POINTER_MOVE = 6,
    IG_INPUT_POINTER_UP = 7,
    IG_INPUT_WHEEL = 8,  /* y: notches, positive away from the user */
    IG_INPUT_TILT = 9,   /* x and y: which way is down on the screen, -1 to 1; (0, 1) is upright */
    IG_INPUT_STICK = 10, /* pointer: which of the pad's sticks, from 0; x and y: -1 to 1, from the top left */
    IG_INPUT_FIND = 11,  /* make this player's piece stand out for a moment */
    IG_INPUT_AWAY = 12,
    IG_INPUT_BACK = 13
};

enum {
    IG_BUTTON_PRIMARY = 0, /* a finger, or the main mouse button */
    IG_BUTTON_SECONDARY = 1
};

enum {
    IG_PLAYER_LOCAL = 0 /* the machine's own keyboard, mouse and touch screen */
};

enum {
    IG_INPUT_FROM_GUEST = 1 << 0 /* the player is a visitor, not one of the owner's devices */
};

typedef struct ig_input {
    uint32_t size;
    uint32_t type;
    uint32_t flags;
    uint32_t player;  /* never given to anyone else within a show */
    uint32_t color;   /* the player's own, 0xFFRRGGBB, which their phone shows too */
    uint32_t pointer; /* tells one player's fingers apart */
    uint32_t button;
    const char* code; /* never NULL */
    double x;
    double y;
} ig_input;

#endif
