package org.commglyph.formats.paraver;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;

/** Which event types are calls or callers, and what each value is called. */
final class Vocabulary {
    static final int IDLE = 0;
    static final int RUNNING = 1;
    static final long ROOT = 50_100_003;
    static final long COMMUNICATOR = 50_100_004;
    static final long BYTES_SENT = 50_100_001;
    static final long BYTES_RECEIVED = 50_100_002;

    /** From here, the number and the time of the failed calls of MPI_Iprobe, Request_get_status, Test and Improbe. */
    private static final long POLLS = 50_000_300;
    /** These plus n are the function and the line n levels up the stack. */
    static final long CALLER = 70_000_000;

    static final long CALLER_LINE = 80_000_000;
    static final int CALLER_LEVELS = 100;
    /** The type that gives a region's line is this much above its own. */
    static final long LINE_OF_REGION = 100;

    static final long FLUSH = 40_000_003;
    /** User functions, and OpenMP's parallel regions, outlined functions and tasks. */
    private static final Set<Long> REGIONS = Set.of(60_000_019L, 60_000_001L, 60_000_018L, 60_000_023L, FLUSH);

    private static final Pattern LINE = Pattern.compile("(\\d{1,9}) \\(([^,)]+)[,)]");
    private static final Pattern FILE_AND_LINE = Pattern.compile("(?s)\\S.*?:\\d+ \\[(?:\\./)*(.+?):(\\d{1,9}), .*]");
    private static final Pattern FULL_NAME = Pattern.compile("(.+?) \\[(.*)]");

    private record Call(long type, long value, long line) {}

    private final Pcf labels;
    private final TraceBuilder builder;
    private final Map<Call, Integer> functions = new HashMap<>();
    private final Long2IntOpenHashMap callers = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap states = new Long2IntOpenHashMap();
    private final Long2IntOpenHashMap lines = new Long2IntOpenHashMap();

    Vocabulary(Pcf labels, TraceBuilder builder) {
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
        return levelOf(type) > 0 || type >= BYTES_SENT && type <= COMMUNICATOR || type / 100 == 600_001;
    }

    /** How far up the stack the function or line of a caller is; 0 for other types. */
    static int levelOf(long type) {
        long level = type - (type > CALLER_LINE ? CALLER_LINE : CALLER);
        return level > 0 && level <= CALLER_LEVELS ? (int) level : 0;
    }

    static boolean isOfPolls(long type) {
        return type >= POLLS && type < POLLS + 8;
    }

    /** Its value is 0 at the first poll that fails. */
    static boolean countsPolls(long type) {
        return isOfPolls(type) && type % 2 == 0;
    }

    static boolean countsProbes(long type) {
        return type == POLLS || type == POLLS + 6;
    }

    /** The tracer's own affairs, and its samples of the stack. */
    static boolean isIgnored(long type) {
        return type >= 40_000_000 && type < 42_000_000 && type != FLUSH || type / 1000 == 30_000;
    }

    /** The function of a call. {@code line} is the value of its line's type, or 0. */
    int call(long type, long value, long line) {
        return functions.computeIfAbsent(new Call(type, value, line), key -> {
            Optional<String> label = labels.value(type, value).map(Vocabulary::inFull);
            return type == FLUSH
                    ? builder.definitions().define(Function.FLUSH)
                    : isMpi(type)
                            ? builder.definitions()
                                    .define(Function.ofMpi(label.orElse(Extrae.mpiCall(value)), SourceLine.UNKNOWN))
                            : define(
                                    label.orElse(labels.type(type) + " " + value),
                                    place(labels.value(type + LINE_OF_REGION, line)));
        });
    }

    /** A calling function. One that is unresolved keeps its address, so that it still tells call paths apart. */
    int caller(int level, long value) {
        return callers.computeIfAbsent(value, (long key) -> {
            String name =
                    labels.value(CALLER + level, value).map(Vocabulary::inFull).orElse("0x" + Long.toHexString(value));
            return name.matches("End|Unresolved|_NOT_Found|\\?\\?") || value == 0
                    ? Definitions.NONE
                    : define(name, SourceLine.UNKNOWN);
        });
    }

    int callerLine(int level, long value) {
        return lines.computeIfAbsent(
                value, (long key) -> builder.definitions().define(place(labels.value(CALLER_LINE + level, value))));
    }

    int state(long state) {
        return states.computeIfAbsent(
                state, (long key) -> builder.definitions().define(Extrae.state(state, labels.state(state))));
    }

    /** Regions and callers are the program's, whatever they are called. */
    private int define(String name, SourceLine definition) {
        return builder.definitions().define(new Function(name, name, Role.USER, definition));
    }

    /** A long name is written "short..form [full]", and from Extrae 4.3 on "name [name<types>(parameters)]". */
    private static String inFull(String label) {
        Matcher full = FULL_NAME.matcher(label);
        return full.matches() && (full.group(1).contains("..") || full.group(2).startsWith(full.group(1)))
                ? full.group(2)
                : label;
    }

    /**
     * From Extrae 4.3 on "cases.c:25 [src/cases.c:25, cases]". Before, "71 (balance.F90, epoch2d)" or
     * "129 (broadcast.f90) [binary]". A shortened one has its full form after it.
     */
    private static SourceLine place(Optional<String> label) {
        Matcher recent = FILE_AND_LINE.matcher(label.orElse(""));
        if (recent.matches()) {
            int line = Integer.parseInt(recent.group(2));
            return line > 0 ? new SourceLine(recent.group(1), line) : SourceLine.UNKNOWN;
        }
        SourceLine place = SourceLine.UNKNOWN;
        for (Matcher line = LINE.matcher(label.orElse("")); line.find(); ) {
            place = Integer.parseInt(line.group(1)) > 0
                    ? new SourceLine(line.group(2), Integer.parseInt(line.group(1)))
                    : place;
        }
        return place;
    }
}
