package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.build.TraceBuilder;

/** What Extrae's numbers mean: which event types are calls or callers, and what each value is called. */
final class Vocabulary {
    static final int IDLE = 0;
    static final int RUNNING = 1;
    static final long ROOT = 50_100_003;
    static final long COMMUNICATOR = 50_100_004;
    static final long BYTES_SENT = 50_100_001;
    /** These plus n are the function and the line n levels up the stack. */
    static final long CALLER = 70_000_000;

    static final long CALLER_LINE = 80_000_000;
    static final int CALLER_LEVELS = 100;
    /** The type that gives a region's line is this much above its own. */
    static final long LINE_OF_REGION = 100;

    static final long FLUSH = 40_000_003;
    /** User functions, and OpenMP's parallel regions, outlined functions and tasks. */
    private static final Set<Long> REGIONS = Set.of(60_000_019L, 60_000_001L, 60_000_018L, 60_000_023L, FLUSH);

    /** For a trace with no .pcf: the names from value 0 on, as far as they matter. */
    private static final List<String> MPI = List.of("""
            . Send Recv Isend Irecv Wait Waitall Bcast Barrier Reduce Allreduce Alltoall Alltoallv Gather Gatherv
            Scatter Scatterv Allgather Allgatherv Comm_rank Comm_size Comm_create Comm_dup Comm_split Comm_group
            Comm_free . . . . Scan Init Finalize Bsend Ssend Rsend Ibsend Issend Irsend Test Cancel Sendrecv
            Sendrecv_replace""".split("\\s"));

    private static final List<String> STATES = List.of(("Idle,Running,Not created,Waiting a message,Blocking Send,"
                    + "Synchronization,Test/Probe,Scheduling and Fork/Join,Wait/WaitAll,Blocked,Immediate Send,"
                    + "Immediate Receive,I/O,Group Communication," + Function.UNTRACED + ",Others,Send Receive")
            .split(","));

    private static final Pattern LINE = Pattern.compile("(\\d{1,9}) \\(([^,)]+)[,)]");
    private static final Pattern FULL_NAME = Pattern.compile("\\.\\..*? \\[(.*)]$");

    private record Call(long type, long value, long line) {}

    private final Labels labels;
    private final TraceBuilder builder;
    private final Map<Call, Integer> functions = new HashMap<>();
    private final Long2IntOpenHashMap callers = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap states = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap lines = new Long2IntOpenHashMap();

    Vocabulary(Labels labels, TraceBuilder builder) {
        this.labels = labels;
        this.builder = builder;
    }

    static boolean isMpi(long type) {
        return type >= 50_000_001 && type <= 50_000_005;
    }

    /** A value other than 0 enters a call of this type, and 0 leaves it. */
    static boolean isCall(long type) {
        return isMpi(type) || (type == FLUSH || type / 100 == 600_000) && REGIONS.contains(type);
    }

    /** Whether the type describes the call that begins at the same time. */
    static boolean isDetail(long type) {
        boolean ofCaller = type > CALLER && type <= CALLER + CALLER_LEVELS
                || type > CALLER_LINE && type <= CALLER_LINE + CALLER_LEVELS;
        return ofCaller || type >= BYTES_SENT && type <= COMMUNICATOR || type / 100 == 600_001;
    }

    /** The tracer's own affairs, and its samples of the stack. */
    static boolean isIgnored(long type) {
        return type >= 40_000_000 && type < 42_000_000 && type != FLUSH || type / 1000 == 30_000;
    }

    /** The function of a call. {@code line} is the value of its line's type, or 0. */
    int call(long type, long value, long line) {
        return functions.computeIfAbsent(new Call(type, value, line), key -> {
            boolean isKnown = isMpi(type)
                    && value > 0
                    && value < MPI.size()
                    && !MPI.get((int) value).equals(".");
            String fallback = isKnown
                    ? "MPI_" + MPI.get((int) value)
                    : isMpi(type) ? "MPI_Call_" + value : labels.type(type) + " " + value;
            String name = type == FLUSH
                    ? Function.FLUSH
                    : labels.value(type, value).map(Vocabulary::inFull).orElse(fallback);
            return define(name, place(labels.value(type + LINE_OF_REGION, line)));
        });
    }

    /** A calling function. One that is unresolved keeps its address, so that it still tells call paths apart. */
    int caller(long value) {
        return callers.computeIfAbsent(value, (long key) -> {
            String name =
                    labels.value(CALLER + 1, value).map(Vocabulary::inFull).orElse("0x" + Long.toHexString(value));
            return name.matches("End|Unresolved|_NOT_Found") || value == 0
                    ? Definitions.NONE
                    : define(name, SourceLine.UNKNOWN);
        });
    }

    int callerLine(long value) {
        return lines.computeIfAbsent(
                value, (long key) -> builder.definitions().define(place(labels.value(CALLER_LINE + 1, value))));
    }

    int state(long state) {
        return states.computeIfAbsent(
                state,
                (long key) -> define(
                        labels.state(state)
                                .orElse(
                                        state >= 0 && state < STATES.size()
                                                ? STATES.get((int) state)
                                                : "state " + state),
                        SourceLine.UNKNOWN));
    }

    private int define(String name, SourceLine definition) {
        return builder.definitions().define(Function.named(name, definition));
    }

    /** A long name is written "short..form [full]". */
    private static String inFull(String label) {
        Matcher full = FULL_NAME.matcher(label);
        return full.find() ? full.group(1) : label;
    }

    /** "71 (balance.F90, epoch2d)" or "129 (broadcast.f90) [binary]". A shortened one has its full form after it. */
    private static SourceLine place(Optional<String> label) {
        SourceLine place = SourceLine.UNKNOWN;
        for (Matcher line = LINE.matcher(label.orElse("")); line.find(); ) {
            place = Integer.parseInt(line.group(1)) > 0
                    ? new SourceLine(line.group(2), Integer.parseInt(line.group(1)))
                    : place;
        }
        return place;
    }
}
