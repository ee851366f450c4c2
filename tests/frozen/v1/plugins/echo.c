/* Reports all that the C ABI gives it, in the readout named after each parameter or kind of event. */
#include <idleglow/idleglow.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const ig_host* host;
static uint32_t fill;

#define REPORT(id, ...)                           \
    do {                                          \
        char line[128];                           \
        snprintf(line, sizeof line, __VA_ARGS__); \
        host->report_text(host, id, line);        \
    } while (0)

static void* create(const ig_effect* effect, const ig_host* given, ig_error* error) {
    host = given;
    host->progress(host, 0.5, "Starting");
    host->report_number(host, "seed", (double)host->seed);
    const ig_audio* audio = host->extension(host, IG_EXT_AUDIO);
    if (audio == NULL || audio->sound(host)->spectrum_count == 0) {
        ig_fail(error, "the host has no sound");
        return NULL;
    }
    return (void*)effect->data;
}

static bool look_at_picture(ig_error* error) {
    const int file = host->open_asset(host, "file", NULL, error);
    if (file < 0) {
        return false;
    }
    char bytes[4096];
    const ssize_t count = pread(file, bytes, sizeof bytes, 0);
    close(file);
    const ig_image* image = host->decode_image(host, bytes, count > 0 ? (size_t)count : 0, error);
    if (image != NULL) {
        REPORT("file", "%ux%u %08x", image->width, image->height, image->pixels[0]);
        host->free_image(host, image);
    }
    return image != NULL;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    if (strcmp(value->id, "file") == 0) {
        return value->text[0] == '\0' || look_at_picture(error);
    }
    if (strcmp(value->id, "color") == 0) {
        fill = value->color;
    } else if (strcmp(value->id, "point") == 0) {
        REPORT("point", "%g %g", value->x, value->y);
    } else if (strcmp(value->id, "text") == 0) {
        REPORT("text", "%u %s", value->index, value->text);
    } else if (strcmp(value->id, "trigger") == 0) {
        REPORT("trigger", "%s", (const char*)instance);
    } else {
        host->report_number(host, value->id, value->number);
    }
    return true;
}

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */
static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    REPORT("output", "%ux%u %ux%u", output->width, output->height, output->columns, output->rows);
    chosen->width = 2;
    chosen->height = 2;
    return true;
}

static bool input(void* instance, const ig_input* event, ig_error* error) {
    if (event->type == IG_INPUT_KEY_DOWN) {
        REPORT("key", "%s", event->code);
    } else if (event->type == IG_INPUT_POINTER_DOWN) {
        REPORT("pointer", "%g %g %d", event->x, event->y, event->button == IG_BUTTON_SECONDARY);
    }
    return true;
}

static bool step(void* instance, const ig_time* time, ig_error* error) {
    REPORT("time", "%d %g %g", (int)time->step, time->seconds, time->delta);
    return true;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    ((uint32_t*)((char*)frame->data + frame->stride))[1] = fill;
    return true;
}

#define PARAM(kind, name) .size = sizeof(ig_param), .type = (kind), .id = (name)
#define READOUT(name) \
    { sizeof(ig_readout), name }

static const ig_choice choices[] = {{sizeof(ig_choice), "a", "A"}, {sizeof(ig_choice), "b", "B"}};
static const ig_param params[] = {
    {PARAM(IG_PARAM_BOOL, "bool"), .default_number = 1},
    {PARAM(IG_PARAM_INT, "int"), .default_number = 3, .min = -5, .max = 5},
    {PARAM(IG_PARAM_FLOAT, "float"), .default_number = 2, .min = 1, .max = 9, .flags = IG_PARAM_LOGARITHMIC},
    {PARAM(IG_PARAM_CHOICE, "choice"), .choices = choices, .choice_count = 2, .default_text = "b"},
    {PARAM(IG_PARAM_COLOR, "color"), .default_color = 0xFF123456},
    {PARAM(IG_PARAM_TEXT, "text"), .default_text = "plain"},
    {PARAM(IG_PARAM_POINT, "point"), .default_x = 0.25, .default_y = -1, .min = -1, .max = 1},
    {PARAM(IG_PARAM_FILE, "file"), .file_types = "png"},
    {PARAM(IG_PARAM_TRIGGER, "trigger")}};
static const ig_readout readouts[] = {
    READOUT("bool"),  READOUT("int"),     READOUT("float"),   READOUT("choice"), READOUT("text"),
    READOUT("point"), READOUT("file"),    READOUT("trigger"), READOUT("seed"),   READOUT("output"),
    READOUT("key"),   READOUT("pointer"), READOUT("time")};
static const ig_key keys[] = {{sizeof(ig_key), IG_PAD_UP, "KeyW", "Up"}};
static const char* const settings[] = {"int=-4", "text=shipped", NULL};
static const ig_preset presets[] = {{sizeof(ig_preset), "low", settings}};

static const ig_effect effect = {.size = sizeof(ig_effect),
                                 .kind = IG_FRAME_PIXELS,
                                 .id = "echo",
                                 .step_rate = 10,
                                 .params = params,
                                 .param_count = sizeof params / sizeof *params,
                                 .keys = keys,
                                 .key_count = 1,
                                 .readouts = readouts,
                                 .readout_count = sizeof readouts / sizeof *readouts,
                                 .presets = presets,
                                 .preset_count = 1,
                                 .takes = IG_TAKES_POINTER,
                                 .data = "fired",
                                 .create = create,
                                 .set_param = set_param,
                                 .layout = layout,
                                 .input = input,
                                 .step = step,
                                 .draw = draw};

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static const ig_plugin plugin = {sizeof(ig_plugin), IG_ABI_VERSION, &effect, 1};
    return &plugin;
}
/* NOLINTEND(misc-unused-parameters) */
