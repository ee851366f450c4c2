/* Orders: ID, AUTHOR. It behaves, and reports what it is told. It refuses the number 13, and a file that it
 * cannot read. */
#include "orders.h"

#include <stdio.h>
#include <unistd.h>

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */

enum { param_a, param_b, param_rate, param_companion, param_file, param_fire };

static const ig_host* host;
static char calls[200];
static char companion[256];
static double numbers[param_rate + 1];
static uint32_t history; /* a hash of the steps, with the input and values that fell between them */
static uint32_t fired;

static void note(const char* call) { strncat(calls, call, sizeof calls - strlen(calls) - 1); }

static void mix(double number) { history = history * 16777619 + (uint32_t)(number * 1000 + 0.5); }

static void* create(const ig_effect* effect, const ig_host* given, ig_error* error) {
    host = given;
    history = (uint32_t)host->seed;
    note("create ");
    return calls;
}

static void destroy(void* instance) { host->log(host, "destroyed"); }

static bool read_file(const ig_value* value, ig_error* error) {
    char content[100] = "";
    if (value->text[0] != '\0') {
        const int file = host->open_asset(host, "file", companion[0] != '\0' ? companion : NULL, error);
        if (file < 0) {
            return false;
        }
        const bool as_promised = read(file, content, sizeof content - 1) >= 0 && write(file, "x", 1) < 0;
        close(file);
        if (!as_promised) {
            return ig_fail(error, "it is not open for reading alone");
        }
    }
    host->report_text(host, "name", value->text);
    host->report_text(host, "content", content);
    return true;
}

static bool set_param(void* instance, const ig_value* value, ig_error* error) {
    if (value->number == 13) {
        return ig_fail(error, "that is unlucky");
    }
    note(value->id);
    note(" ");
    if (value->index <= param_rate) {
        numbers[value->index] = value->number;
        mix(value->number);
    } else if (value->index == param_companion) {
        snprintf(companion, sizeof companion, "%s", value->text);
    }
    fired += value->index == param_fire;
    return value->index != param_file || read_file(value, error);
}

static bool layout(void* instance, const ig_output* output, ig_layout* chosen, ig_error* error) {
    note("layout ");
    chosen->step_rate = numbers[param_rate];
    return true;
}

static bool input(void* instance, const ig_input* event, ig_error* error) {
    note("input ");
    mix(event->x);
    return true;
}

static bool step(void* instance, const ig_time* time, ig_error* error) {
    note("step ");
    mix(time->seconds);
    host->report_number(host, "steps", (double)time->step + 1);
    return true;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    note("draw");
    fill(frame, history);
    host->report_text(host, "calls", calls);
    host->report_number(host, "a", numbers[param_a]);
    host->report_number(host, "b", numbers[param_b]);
    host->report_number(host, "fired", fired);
    host->report_number(host, "undeclared", 1);
    calls[0] = '\0';
    return true;
}

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static const ig_param params[] = {PARAM(FLOAT, "a", .default_number = 1, .max = 100),
                                      PARAM(FLOAT, "b", .default_number = 2, .max = 100),
                                      PARAM(FLOAT, "rate", .default_number = 50, .max = 1000),
                                      PARAM(TEXT, "companion", ),
                                      PARAM(FILE, "file", .file_types = "obj", .companion_types = "mtl"),
                                      PARAM(TRIGGER, "fire", )};
    static const ig_readout readouts[] = {READOUT("calls"),  READOUT("a"),     READOUT("b"),
                                          READOUT("fired"),  READOUT("steps"), READOUT("name"),
                                          READOUT("content")};
    static ig_effect effect = EFFECT(
        PIXELS, .params = params, .param_count = COUNT(params), .readouts = readouts,
        .readout_count = COUNT(readouts), .takes = IG_TAKES_POINTER, .create = create, .destroy = destroy,
        .set_param = set_param, .layout = layout, .input = input, .step = step, .draw = draw);
    effect.author = order(1);
    puts("entered");
    return offer(&effect);
}

/* NOLINTEND(misc-unused-parameters) */
