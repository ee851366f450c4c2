/* Players' names, and what their phones show: an extension of ig_host. */
#ifndef IDLEGLOW_PLAYERS_H
#define IDLEGLOW_PLAYERS_H

#include "host.h"

/* For ig_host.extension, which gives an ig_players. */
#define IG_EXT_PLAYERS "players/1"

/* In place of a player: everyone who has been given nothing of their own. */
#define IG_PLAYER_ALL UINT32_MAX

enum {
    IG_CONTROL_BUTTON = 0, /* holds the key `code`, which the effect must declare */
    IG_CONTROL_STICK = 1,  /* gives IG_INPUT_STICK */
    IG_CONTROL_TOUCH = 2,  /* gives pointer input, as if it were the whole picture */
    IG_CONTROL_TILT = 3    /* a switch that turns the phone's tilt on */
};

enum { IG_MAX_CONTROLS = 12 };

/* One control of a phone's pad. */
typedef struct ig_control {
    uint32_t size;
    uint32_t kind;
    const char* code;  /* for a button */
    const char* label; /* optional: plain text of up to 40 bytes */
    uint32_t color;    /* 0xFFRRGGBB, or 0 for the player's own */
    float x;           /* its box, from 0 to 1 of the pad, from the top left */
    float y;
    float width;
    float height;
} ig_control;

/* Good for as long as the ig_host that gave it. Call its functions inside a callback, on its thread. What you
 * set holds until you set it again or the player leaves, and setting the same again costs nothing. */
typedef struct ig_players {
    uint32_t size;
    /* Plain text, which can change at any time. It is good until the callback returns, and never NULL. */
    const char* (*name)(const ig_host* host, uint32_t player);
    /* A line of plain text, of up to 120 bytes. */
    void (*set_status)(const ig_host* host, uint32_t player, const char* status);
    /* NAN shows none. */
    void (*set_score)(const ig_host* host, uint32_t player, double score);
    /* Vibrates the phone, where its browser can, for up to a second. */
    void (*buzz)(const ig_host* host, uint32_t player, double seconds);
    /* In place of the pad that the host makes from your keys. With no controls, that one comes back. */
    void (*set_pad)(const ig_host* host, uint32_t player, const ig_control* controls, uint32_t count);
} ig_players;

#endif
