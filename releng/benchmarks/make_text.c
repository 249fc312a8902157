/* Writes a synthetic run in a text format, laid out as its usual tracer does.
 *
 *   make_text paje|paraver|projections DIRECTORY RANKS ITERATIONS [SKEW_NS]
 *
 * Each iteration is a ring +1 and a ring +3 in groups of 16, by Irecv, Isend and Waitall, and then an Allreduce.
 * In the second iteration the rank at two thirds computes 2 ms longer. For Projections the ranks are chares, eight on
 * a processor, and there is neither an Allreduce nor a late one. RANKS is a multiple of 16.
 * SKEW_NS, at most 50,000, sets the clocks of the odd MPI ranks forward.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ISEND = 3, IRECV = 4, WAITALL = 6, ALLREDUCE = 10 }; /* Extrae's values */
enum { WORK = 100000, LATE = 2000000, LATENCY = 2000, CALL = 200, BYTES = 4096, CHARES = 8 };

typedef enum { ENTER, SEND, RECEIVE, LEAVE } Kind;
/* `until` is when the state that begins here ends, or when a message arrives. */
typedef struct { long time, until; int rank; char kind, call, phase; } Event;

static int size;
static Event *events;
static long count, skew;

static void fail(const char *what) { fprintf(stderr, "make_text: %s\n", what); exit(1); }

static FILE *create(const char *directory, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    FILE *file = fopen(path, "w");
    if (!file) fail("cannot create a file");
    return file;
}

static void finish(FILE *file) { if (ferror(file) || fclose(file)) fail("cannot write"); }

static int peer(int phase, int rank, int sign) {
    return phase == 0 ? (rank + sign + size) % size : rank - rank % 16 + (rank + 3 * sign + 16) % 16;
}

/* The same for any order of asking. */
static long work(long iteration, int phase, int rank) {
    unsigned long mixed = ((iteration * 2 + phase) * size + rank + 1) * 6364136223846793005ul;
    return WORK + (mixed >> 33) % (WORK / 5) + (iteration == 1 && phase == 0 && rank == size / 3 * 2 ? LATE : 0);
}

static void add(Kind kind, int rank, int call, int phase, long time, long until) {
    int other = kind == SEND ? peer(phase, rank, 1) : rank;
    events[count++] = (Event){time + rank % 2 * skew, until + other % 2 * skew, rank, kind, call, phase};
}

static void call(int rank, int function, int phase, long from, long to, long next) {
    add(ENTER, rank, function, phase, from, to);
    add(LEAVE, rank, function, phase, to, next);
}

static int by_time(const void *a, const void *b) {
    const Event *one = a, *other = b;
    return one->time != other->time ? (one->time > other->time) - (one->time < other->time)
         : one->rank != other->rank ? one->rank - other->rank : one->kind - other->kind;
}

/* Fills `events` with an iteration that begins at `start`, and returns its end. */
static long simulate(long iteration, long start, long *now, long *posted) {
    long last = 0;
    count = 0;
    for (int rank = 0; rank < size; rank++) now[rank] = start;
    for (int phase = 0; phase < 2; phase++) {
        for (int rank = 0; rank < size; rank++) posted[rank] = now[rank] + work(iteration, phase, rank);
        for (int rank = 0; rank < size; rank++) {
            long t = posted[rank], sent = posted[peer(phase, rank, -1)], taken = posted[peer(phase, rank, 1)];
            now[rank] = (sent > t ? sent : t) + LATENCY;
            call(rank, IRECV, phase, t, t + CALL, t + 2 * CALL);
            call(rank, ISEND, phase, t + 2 * CALL, t + 3 * CALL, t + 4 * CALL);
            add(SEND, rank, ISEND, phase, t + 2 * CALL, (taken > t ? taken : t) + LATENCY);
            add(RECEIVE, rank, WAITALL, phase, now[rank], 0);
            call(rank, WAITALL, phase, t + 4 * CALL, now[rank], now[rank] + (phase ? CALL : work(iteration, 1, rank)));
            if (last < now[rank]) last = now[rank];
        }
    }
    last += LATENCY;
    for (int rank = 0; rank < size; rank++)
        call(rank, ALLREDUCE, 2, now[rank] + CALL, last, last + work(iteration + 1, 0, rank));
    qsort(events, count, sizeof *events, by_time);
    return last;
}

static int line_of(const Event *e) { return 20 * (e->phase + 1) + e->call; }

static void begin_paje(FILE *out) {
    static const char *DEFINITIONS[] = {
        "DefineContainerType 0,Alias string,Type string,Name string",
        "DefineStateType 2,Alias string,Type string,Name string",
        "DefineLinkType 4,Alias string,Type string,StartContainerType string,EndContainerType string,Name string",
        "DefineEntityValue 5,Alias string,Type string,Name string,Color color",
        "CreateContainer 6,Time date,Alias string,Type string,Container string,Name string",
        "PushState 12,Time date,Type string,Container string,Value string,Size int,Fname string,Lnumber int",
        "PopState 13,Time date,Type string,Container string",
        "StartLink 15,Time date,Type string,Container string,Value string,StartContainer string,Key string,Size int",
        "EndLink 16,Time date,Type string,Container string,Value string,EndContainer string,Key string"};
    fputs("#This file was generated using SimGrid-3.32.0\n", out);
    for (size_t each = 0; each < sizeof DEFINITIONS / sizeof *DEFINITIONS; each++) {
        fputs("%EventDef Paje", out);
        for (const char *c = DEFINITIONS[each]; *c; c++) *c == ',' ? fputs("\n%       ", out) : fputc(*c, out);
        fputs("\n%EndEventDef\n", out);
    }
    fputs("0 1 0 MPI\n2 2 1 MPI_STATE\n4 13 0 1 1 MPI_LINK\n5 3 2 PMPI_Isend \"0 1 0\"\n5 4 2 PMPI_Irecv \"0 1 0\"\n"
          "5 6 2 PMPI_Waitall \"0 1 0\"\n5 10 2 PMPI_Allreduce \"0 1 0\"\n", out);
    for (int rank = 0; rank < size; rank++) fprintf(out, "6 0.000000000 %d 1 0 \"rank-%d\"\n", rank + 1, rank);
}

static void write_paje(FILE *out, const Event *e, long iteration) {
    static const int IDS[] = {[ENTER] = 12, [SEND] = 15, [RECEIVE] = 16, [LEAVE] = 13};
    int from = e->kind == RECEIVE ? peer(e->phase, e->rank, -1) : e->rank;
    fprintf(out, "%d %ld.%09ld ", IDS[(int)e->kind], e->time / 1000000000, e->time % 1000000000);
    if (e->kind == ENTER) fprintf(out, "2 %d %d %d \"rings.c\" %d\n", e->rank + 1, e->call, BYTES, line_of(e));
    else if (e->kind == LEAVE) fprintf(out, "2 %d\n", e->rank + 1);
    else fprintf(out, "13 0 PTP %d %d_%d_%d_%ld%s\n", e->rank + 1, from + 1, peer(e->phase, from, 1) + 1, e->phase,
                 (iteration * 2 + e->phase) * size + from, e->kind == SEND ? " 4096" : "");
}

/* The end is not known yet, so it has a fixed width and is written again. */
static void begin_paraver(FILE *out, long end) {
    fprintf(out, "#Paraver (01/01/2026 at 00:00):%015ld_ns:1(%d):1:%d(", end, size, size);
    for (int rank = 0; rank < size; rank++) fputs(rank ? ",1:1" : "1:1", out);
    fputs(")\n", out);
}

static void write_paraver(FILE *out, const Event *e) {
    int task = e->rank + 1, to = peer(e->phase, e->rank, 1) + 1, type = e->call == ALLREDUCE ? 50000002 : 50000001;
    if (e->kind == SEND)
        fprintf(out, "3:%d:1:%d:1:%ld:%ld:%d:1:%d:1:%ld:%ld:%d:%d\n", task, task, e->time, e->time + CALL, to, to,
                e->until, e->until, BYTES, e->phase);
    if (e->kind != ENTER && e->kind != LEAVE) return;
    fprintf(out, "1:%d:1:%d:1:%ld:%ld:%d\n2:%d:1:%d:1:%ld:%d:", task, task, e->time, e->until, e->kind == ENTER ? 8 : 1,
            task, task, e->time, type);
    if (e->kind == ENTER) fprintf(out, "%d:70000001:3:80000001:%d\n", e->call, line_of(e));
    else fputs("0\n", out);
}

static void write_mpi(const char *directory, int paje, long iterations) {
    FILE *out = create(directory, paje ? "trace.paje" : "trace.prv");
    long *now = calloc(size, sizeof *now), *posted = calloc(size, sizeof *posted), end = 0;
    if (!now || !posted || !(events = calloc(18L * size, sizeof *events))) fail("out of memory");
    paje ? begin_paje(out) : begin_paraver(out, 0);
    for (long iteration = 0; iteration < iterations; iteration++) {
        end = simulate(iteration, end, now, posted);
        for (Event *e = events; e < events + count; e++) paje ? write_paje(out, e, iteration) : write_paraver(out, e);
    }
    if (!paje) { rewind(out); begin_paraver(out, end); }
    finish(out);
}

/* An execution sends one message, and is the delivery of one from the turn before. Times are microseconds. */
static void write_projections(const char *directory, long iterations) {
    FILE *sts = create(directory, "trace.sts");
    fprintf(sts, "PROJECTIONS_ID\nVERSION 11.0\nPROCESSORS %d\nTOTAL_CHARES 1\nTOTAL_EPS 3\nCHARE 0 \"Worker\" 1\n"
                 "ENTRY CHARE 0 \"dummy_thread_ep\" 0 0\nENTRY CHARE 1 \"ring(RingMsg *m)\" 0 0\n"
                 "ENTRY CHARE 2 \"grouped(RingMsg *m)\" 0 0\nEND\n", size / CHARES);
    finish(sts);
    for (int processor = 0; processor < size / CHARES; processor++) {
        char name[32];
        snprintf(name, sizeof name, "trace.%d.log", processor);
        FILE *out = create(directory, name);
        long time = 100000;
        fprintf(out, "PROJECTIONS-RECORD 0\n6 %ld\n", time);
        for (long turn = 0; turn <= 2 * iterations; turn++)
            for (int place = 0; place < CHARES; place++, time += 110) {
                int chare = processor * CHARES + place, phase = turn % 2, from = peer(!phase, chare, -1);
                long cause = turn ? (turn - 1) * CHARES + from % CHARES : -1;
                fprintf(out, "2 4 %d %ld %ld %d %d 0 %d %ld\n", 2 - phase, time, cause, from / CHARES, BYTES, chare, time);
                if (turn < 2 * iterations)
                    fprintf(out, "1 21 %d %ld %ld %d %d 0\n", 1 + phase, time + 100, turn * CHARES + place, processor, BYTES);
                fprintf(out, "3 0 %d %ld %ld %d 0 %ld\n", 2 - phase, time + 105, cause, from / CHARES, time + 105);
            }
        fprintf(out, "7 %ld\n", time);
        finish(out);
    }
}

int main(int argc, char **argv) {
    if (argc < 5 || argc > 6) fail("usage: make_text paje|paraver|projections DIRECTORY RANKS ITERATIONS [SKEW_NS]");
    skew = argc > 5 ? atol(argv[5]) : 0;
    size = atoi(argv[3]);
    if (size < 16 || size % 16 || atol(argv[4]) < 1) fail("RANKS must be a multiple of 16, and ITERATIONS positive");
    if (!strcmp(argv[1], "projections")) write_projections(argv[2], atol(argv[4]));
    else if (!strcmp(argv[1], "paje") || !strcmp(argv[1], "paraver")) write_mpi(argv[2], argv[1][2] == 'j', atol(argv[4]));
    else fail("unknown format");
    return 0;
}
