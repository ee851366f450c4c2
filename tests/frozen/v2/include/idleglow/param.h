/* Parameters, presets and readouts. From these the host builds the phone page and the
 * command line, checks every value, and stores the settings. */
#ifndef IDLEGLOW_PARAM_H
#define IDLEGLOW_PARAM_H

#include "base.h"

/* A parameter's type, with the field of ig_value that carries it. */
enum {
    IG_PARAM_BOOL = 1,   /* number: 0 or 1 */
    IG_PARAM_INT = 2,    /* number: whole, from min to max */
    IG_PARAM_FLOAT = 3,  /* number: from min to max */
    IG_PARAM_CHOICE = 4, /* number: the choice's index; text: its id */
    IG_PARAM_COLOR = 5,  /* color: 0xAARRGGBB, not premultiplied */
    IG_PARAM_TEXT = 6,   /* text: up to 1,024 bytes */
    IG_PARAM_POINT = 7,  /* x and y: each from min to max */
    IG_PARAM_FILE = 8,   /* text: the file's name with no folder, or "" for none; see open_asset */
    IG_PARAM_TRIGGER = 9 /* no value: being set is the event */
};

enum {
    IG_PARAM_LOGARITHMIC = 1 << 0, /* a slider gives each factor the same room; min must be over 0 */
    IG_PARAM_Y_UP = 1 << 1,        /* a point's y grows towards the top of the picture, and not the bottom */

    /* The user picks a folder, and the host starts the effect once for each file of `file_types` in it. An
     * instance is given its one file, and says how long it shows through pacing.h: 0 passes over it. The host
     * reads the effect's bool `shuffle`, float `fade` and text `transition`, if it has them. */
    IG_PARAM_SLIDES = 1 << 2
};

typedef struct ig_choice {
    uint32_t size;
    const char* id;    /* permanent */
    const char* label; /* optional */
} ig_choice;

typedef struct ig_param {
    uint32_t size;
    uint32_t type;
    const char* id;    /* permanent, since presets store it: up to 64 letters, digits, '_' and '-' */
    const char* label; /* optional */
    const char* help;  /* optional: one sentence */
    const char* group; /* optional: parameters of one group are shown together */
    const char* unit;  /* optional */
    uint32_t flags;
    uint32_t default_color;
    double default_number; /* bool, int, float */
    double default_x;      /* point */
    double default_y;
    const char* default_text; /* text; for a choice, its id, or NULL for the first */
    double min;
    double max;
    const ig_choice* choices;
    uint32_t choice_count;
    const char* file_types;      /* file: the extensions that the user may pick, as "obj,stl" */
    const char* companion_types; /* file, optional: those that it may name beside itself, as "mtl,png" */

    /* Optional: when it has an effect, as "source=text,image", or "model!=" for any value but the empty
     * one. That names a bool, choice or file parameter. At other times the page dims its control. */
    const char* active_when;

    /* Text, optional: a folder under /usr. The page offers the paths of its files of `file_types`, in a list
     * that can be searched. */
    const char* options_folder;
} ig_param;

/* A value on its way to the effect. The host has checked it against the declaration. */
typedef struct ig_value {
    uint32_t size;
    uint32_t index; /* of the parameter, in ig_effect.params */
    const char* id;
    double number;
    double x;
    double y;
    const char* text; /* never NULL */
    uint32_t color;
    uint32_t flags; /* none yet */
} ig_value;

enum {
    IG_PRESET_COVER = 1 << 0 /* the effect's thumbnail shows this, rather than its defaults */
};

/* A look that the effect ships. Parameters that it leaves out take their defaults, but text and files
 * stay as the user has them. */
typedef struct ig_preset {
    uint32_t size;
    const char* name;
    const char* const* settings; /* "id=value", as `--set` takes them; NULL ends the list */
    uint32_t flags;

    /* Optional: int and float parameters that move by themselves. NULL ends the list. Each is
     * "id=SIGNAL[,AMOUNT[,SMOOTHING[,PERIOD]]]", as "size=bass,0.4". The manual's page on audio lists the
     * signals. It takes the parameter from its value by up to AMOUNT of its range, -1 to 1. SMOOTHING and the
     * oscillator's PERIOD are in seconds. */
    const char* const* follows;
} ig_preset;

/* Something that the effect reports through ig_host.report_number or report_text. */
typedef struct ig_readout {
    uint32_t size;
    const char* id;    /* permanent */
    const char* label; /* optional */
    const char* unit;  /* optional */
} ig_readout;

#endif
