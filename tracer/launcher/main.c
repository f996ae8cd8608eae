/* rangegen-trace: runs a command with the recording library injected, then writes its trace. */
#include "replay.h"
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USAGE "usage: rangegen-trace [-o FILE] [--] COMMAND..."
#define DEFAULT_OUTPUT "trace-%p.json"

static const char help[] =
    USAGE "\n"
          "\n"
          "Runs COMMAND and writes the NVTX events of all its threads and child processes\n"
          "as one Chrome trace, which Perfetto and chrome://tracing open.\n"
          "\n"
          "  -o, --output FILE  where to write the trace (default: " DEFAULT_OUTPUT ")\n"
          "                     %p is the command's process id, %h the host name,\n"
          "                     %q{VAR} a variable of the environment, and %% a percent sign\n"
          "  -h, --help         show this help\n"
          "      --version      show the version\n";

static _Noreturn void print_and_exit(const char *text) {
    if (fputs(text, stdout) == EOF || fflush(stdout) != 0) {
        fail("cannot write to stdout: %s", strerror(errno));
    }
    exit(EXIT_SUCCESS);
}

/* Returns the pattern of the output's name, and leaves `optind` at the command. */
static const char *parse_options(int argc, char **argv) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'V'},
                                            {0}};
    const char *pattern = DEFAULT_OUTPUT;
    for (;;) {
        const char *word = argv[optind];
        switch (getopt_long(argc, argv, "+:o:h", options, NULL)) {
        case 'o':
            pattern = optarg;
            break;
        case 'h':
            print_and_exit(help);
        case 'V':
            print_and_exit("rangegen-trace " TRACER_VERSION "\n");
        case ':':
            fail("%s needs a file name; " USAGE, word);
        case '?':
            fail("unknown option %s; " USAGE, word);
        default:
            if (optind == argc) {
                fail("no command to run; " USAGE);
            }
            return pattern;
        }
    }
}

/* If stderr is closed, a file of the launcher's would take its number, and so its messages. */
static void fill_standard_descriptors(void) {
    int file = 0;
    do {
        file = open("/dev/null", O_RDWR | O_CLOEXEC);
    } while (file >= 0 && file <= STDERR_FILENO);
    close(file);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void report_gaps(const session *spool, const command *run, uint64_t lost_calls) {
    if (lost_calls) {
        report("warning: the trace is incomplete: %" PRIu64
               " NVTX call%s could not be recorded in %s: %s",
               lost_calls, plural(lost_calls), spool->folder, strerror(spool->shared->error));
    }
    if (run->left_running) {
        report("warning: some processes are still running; the trace ends here");
    }
}

static bool write_trace(const session *spool, const command *run, output *out) {
    const uint64_t lost_calls = spool->shared->lost_calls;
    catalog all;
    chrome trace;
    summary totals = summary_new();
    catalog_load(&all, spool);
    output_open(out);
    chrome_begin(&trace, out, &all);
    replay(spool, run, &trace, &totals);
    chrome_end(&trace, lost_calls);
    const bool written = output_close(out);
    if (written) {
        report("wrote %s: %" PRIu64 " range%s, %" PRIu64 " mark%s, %" PRIu64 " counter sample%s",
               out->path.data, totals.ranges, plural(totals.ranges), totals.marks,
               plural(totals.marks), totals.samples, plural(totals.samples));
        summary_print(&totals);
    }
    report_gaps(spool, run, lost_calls);
    summary_free(&totals);
    catalog_free(&all);
    return written;
}

int main(int argc, char **argv) {
    static session spool;
    static command run;
    static output out;
    const char *pattern = parse_options(argc, argv);

    fill_standard_descriptors();
    command_hold_signals(&run);
    session_open(&spool);
    command_prepare(&run, argv + optind);
    output_prepare(&out, pattern, run.pid);
    command_start(&run);
    command_wait(&run, &spool);

    session_close(&spool);
    const bool written = write_trace(&spool, &run, &out);
    session_remove();
    if (!written && run.status == 0) {
        return STATUS_TROUBLE;
    }
    command_exit_alike(&run);
}
