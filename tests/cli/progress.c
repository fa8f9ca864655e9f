// The progress bar, on a pseudo-terminal. Each command here has more to do than it is given time for.
#define _GNU_SOURCE
#include "cli/command.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000 };

typedef struct {
    pid_t child;
    int input, screen; // our ends of its stdin, and of its stdout and stderr
    char shown[1 << 16];
    size_t length;
} session;

static session run;

SUITE_IN_A_FOLDER(progress);

static void start(int screen, int childs_screen, const char *const *words) {
    int input[2];
    cr_assert_eq(pipe2(input, O_CLOEXEC), 0);
    run = (session){.input = input[1], .screen = screen};
    setenv("TERM", "xterm", 1);
    unsetenv("GRAPNEL_TRACE");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, childs_screen, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, childs_screen, STDERR_FILENO);
    cr_assert_eq(posix_spawn(&run.child, words[0], &actions, NULL, (char *const *)words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(input[0]);
    close(childs_screen);
}

static void start_on_terminal(unsigned short columns, const char *const *words) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    cr_assert_eq(ioctl(screen, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = columns}), 0);
    start(screen, open(ptsname(screen), O_RDWR | O_NOCTTY | O_CLOEXEC), words);
}

// False at the end, or after that much silence.
static bool read_more(int milliseconds) {
    if (poll(&(struct pollfd){.fd = run.screen, .events = POLLIN}, 1, milliseconds) != 1)
        return false;
    ssize_t count = read(run.screen, run.shown + run.length, sizeof run.shown - 1 - run.length);
    run.length += count > 0 ? (size_t)count : 0;
    return count > 0;
}

static void await(const char *text) {
    while (!strstr(run.shown, text) && read_more(PATIENCE_MS))
        continue;
    cr_expect(strstr(run.shown, text), "no '%s' in '%s'", text, run.shown);
}

// Without input, it is ended by a signal.
static int finish(const char *input) {
    if (input)
        cr_expect_eq(write(run.input, input, strlen(input)), (ssize_t)strlen(input));
    else
        kill(run.child, SIGKILL);
    close(run.input);
    while (read_more(PATIENCE_MS))
        continue;
    close(run.screen);
    int status = 0;
    waitpid(run.child, &status, 0);
    return WEXITSTATUS(status);
}

#define WAITING_FOR_INPUT ((const char *[]){command_path(), "info", "-", NULL})

Test(progress, it_moves_and_is_erased_before_the_summary) {
    start_on_terminal(80, WAITING_FOR_INPUT);
    await("\rloading   [####--------------------] ");
    await("\rloading   [-####-------------------] ");
    await(" s, 0 tasks");
    cr_expect_eq(finish(COORDINATE "pattern general\n2 2 0\n"), 0);
    await("\r\033[Kvertices");
}

Test(progress, it_fits_a_narrow_terminal_and_is_erased_before_a_message) {
    start_on_terminal(16, WAITING_FOR_INPUT);
    await("\rloading   [####\033[K");
    cr_expect_eq(finish(COORDINATE "nonsense\n"), 1);
    await("\r\033[K<stdin>:1: ");
}

Test(progress, a_pipe_gets_none) {
    int screen[2];
    cr_assert_eq(pipe2(screen, O_CLOEXEC), 0);
    start(screen[0], screen[1], WAITING_FOR_INPUT);
    cr_expect(!read_more(1000), "%s", run.shown);
    cr_expect_eq(finish(COORDINATE "pattern general\n2 2 0\n"), 0);
    cr_expect(strstr(run.shown, "vertices") == run.shown && !strpbrk(run.shown, "\r\033"), "%s", run.shown);
}

Test(progress, betweenness_shows_the_share_of_its_sources) {
    start_on_terminal(80, (const char *[]){command_path(), "betweenness", "gen:urand:17", NULL});
    await("\rcomputing [------------------------] ");
    await("%\033[K");
    finish(NULL);
}
