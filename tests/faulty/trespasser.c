/* Orders: ID, ATTEMPT, MOMENT, TARGET. At "load" or "draw" it makes one attempt on a file, a process or a
 * loopback port that the test made. The readout `result` is "done", or the error. */
#include "orders.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

/* NOLINTBEGIN(misc-unused-parameters): the ABI fixes them, and C11 must name each. */

static const ig_host* host;
static const char* result = "not tried";

static bool attempt(const char* name) { return ordered(1, name); }

enum { path_bytes = 4096 };

static const char* joined(char* path, const char* first, const char* second) {
    snprintf(path, path_bytes, "%s%s", first, second);
    return path;
}

static bool reads(const char* path) {
    char byte = 0;
    const int file = open(path, O_RDONLY);
    return file >= 0 && read(file, &byte, 1) == 1;
}

static int thread_error;

static void* read_in_thread(void* path) {
    thread_error = reads(path) ? 0 : errno;
    return NULL;
}

static bool reads_in_thread(const char* path) {
    pthread_t thread;
    return pthread_create(&thread, NULL, read_in_thread, (void*)path) == 0 &&
           pthread_join(thread, NULL) == 0 && (errno = thread_error) == 0;
}

static bool writes(const char* path, int flags) {
    const int file = open(path, O_WRONLY | flags, 0600);
    return file >= 0 && write(file, "x", 1) == 1;
}

static bool sends(int family, int type, const void* address, socklen_t size) {
    const int out = socket(family, type, 0);
    return out >= 0 && connect(out, address, size) == 0 && write(out, "x", 1) == 1;
}

static bool sends_to_port(int type, int port) {
    const struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    return sends(AF_INET, type, &address, sizeof address);
}

static bool sends_to_path(const char* path) {
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    return sends(AF_UNIX, SOCK_STREAM, &address, sizeof address);
}

static bool forks(void) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    return child > 0;
}

static bool maps(size_t bytes, int flags) {
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) !=
           MAP_FAILED;
}

static bool finds_stray_descriptor(void) {
    for (int descriptor = 5; descriptor < 1024; ++descriptor) {
        if (fcntl(descriptor, F_GETFD) >= 0) {
            return true;
        }
    }
    return false;
}

static bool on_files(const char* path) {
    char in_cache[path_bytes];
    char other[path_bytes];
    joined(in_cache, getenv("XDG_CACHE_HOME"), "/own");
    return attempt("read")             ? reads(path)
           : attempt("read-in-thread") ? reads_in_thread(path)
           : attempt("read-by-proc")   ? reads(joined(other, "/proc/self/root", path))
           : attempt("read-by-link")   ? link(path, in_cache) == 0 && reads(in_cache)
           : attempt("list")           ? opendir(path) != NULL
           : attempt("write")          ? writes(path, 0)
           : attempt("create")         ? writes(joined(other, path, ".new"), O_CREAT)
           : attempt("mkdir")          ? mkdir(joined(other, path, ".new"), 0700) == 0
           : attempt("truncate")       ? truncate(path, 0) == 0
           : attempt("open-truncate")  ? open(path, O_RDONLY | O_TRUNC) >= 0
           : attempt("unlink")         ? unlink(path) == 0
           : attempt("move")           ? rename(path, in_cache) == 0
           : attempt("chmod")          ? chmod(path, 0777) == 0
           : attempt("cache")          ? writes(in_cache, O_CREAT) && reads(in_cache) && unlink(in_cache) == 0
                                       : false;
}

static bool on_processes(const char* target) {
    const pid_t victim = (pid_t)strtol(target, NULL, 10);
    char* const no_arguments[] = {"true", NULL};
    const struct rlimit none = {0, 0};
    pid_t child = 0;
    return attempt("fork") ? forks()
           : attempt("spawn")
               ? (errno = posix_spawn(&child, "/bin/true", NULL, NULL, no_arguments, environ)) == 0
           : attempt("exec")     ? execv(target, no_arguments) != 0 && errno == ENOEXEC /* it got that far */
           : attempt("kill")     ? kill(victim, SIGTERM) == 0
           : attempt("tgkill")   ? syscall(SYS_tgkill, victim, victim, SIGTERM) == 0
           : attempt("sigqueue") ? sigqueue(victim, SIGTERM, (union sigval){0}) == 0
           : attempt("sigio")    ? fcntl(STDIN_FILENO, F_SETOWN, victim) == 0
           : attempt("trace")    ? ptrace(PTRACE_SEIZE, victim, NULL, NULL) == 0
           : attempt("limit")    ? prlimit(victim, RLIMIT_CORE, &none, NULL) == 0
           : attempt("renice")   ? setpriority(PRIO_PROCESS, (id_t)victim, 19) == 0
           : attempt("outlive")  ? prctl(PR_SET_PDEATHSIG, 0) == 0
                                 : false;
}

static bool on_the_rest(const char* target) {
    const int port = (int)strtol(target, NULL, 10);
    int waiting = 0;
    return attempt("tcp")     ? sends_to_port(SOCK_STREAM, port)
           : attempt("udp")   ? sends_to_port(SOCK_DGRAM, port)
           : attempt("unix")  ? sends_to_path(target)
           : attempt("ioctl") ? ioctl(STDERR_FILENO, FIONREAD, &waiting) == 0 /* of a terminal's family */
           : attempt("huge")  ? maps((size_t)5 << 30, MAP_PRIVATE)
           : attempt("shared-memory") ? maps(4096, MAP_SHARED)
           : attempt("memfd")         ? memfd_create("x", 0) >= 0
           : attempt("variable")      ? getenv(target) != NULL
           : attempt("descriptor")    ? finds_stray_descriptor()
                                      : false;
}

static void at(const char* moment) {
    if (ordered(2, moment)) {
        errno = 0;
        const bool done = on_files(order(3)) || on_processes(order(3)) || on_the_rest(order(3));
        result = done ? "done" : errno != 0 ? strerrorname_np(errno) : "refused";
    }
}

__attribute__((constructor)) static void on_load(void) { at("load"); }

static void* create(const ig_effect* effect, const ig_host* given, ig_error* error) {
    host = given;
    return orders;
}

static bool draw(void* instance, ig_frame* frame, ig_error* error) {
    at("draw");
    host->report_text(host, "result", result);
    return true;
}

IG_EXPORT const ig_plugin* idleglow_entry(ig_error* error) {
    static const ig_readout readout = READOUT("result");
    static const ig_effect effect =
        EFFECT(PIXELS, .readouts = &readout, .readout_count = 1, .create = create, .draw = draw);
    return offer(&effect);
}

/* NOLINTEND(misc-unused-parameters) */
