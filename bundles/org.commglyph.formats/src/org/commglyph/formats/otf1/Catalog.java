package org.commglyph.formats.otf1;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Counters;
import org.commglyph.formats.io.TickClock;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.Series;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.text.TraceException;
import org.eclipse.jdt.annotation.Nullable;

/** The definitions of an OTF trace, which may be spread over its streams, and their ids in the builder. */
final class Catalog {
    static final int NONE = -1;

    private static final long MICROSECONDS = 1_000_000;
    /** A thread's parent may itself be a thread, but not for ever. */
    private static final int DEEPEST_THREAD = 64;

    private record Process(String name, long parent) {}

    private record Named(String name, long place, long group) {}

    private record Place(long file, int line) {}

    record Counter(int series, long properties) {
        /** How a value is encoded. */
        long type() {
            return properties & 0x1E0;
        }

        Counters.Mode mode() {
            return Counters.Mode.of((properties & 3) == 0, (int) (properties >> 2 & 3));
        }
    }

    private final TraceBuilder builder;
    private final SortedMap<Long, Process> processes = new TreeMap<>();
    private final Map<Long, Named> functionNames = new HashMap<>();
    private final Map<Long, String> groups = new HashMap<>();
    private final Map<Long, Place> places = new HashMap<>();
    private final Map<Long, String> files = new HashMap<>();
    private final Map<Long, Counter> counters = new HashMap<>();
    private final Long2IntOpenHashMap communicators = new Long2IntOpenHashMap();

    private final Long2IntOpenHashMap locations = new Long2IntOpenHashMap();
    private int ranks;
    private TickClock clock = new TickClock(MICROSECONDS, 0);

    Catalog(TraceBuilder builder) {
        this.builder = builder;
        locations.defaultReturnValue(NONE);
    }

    void declare(long process) {
        processes.putIfAbsent(process, new Process("", 0));
    }

    /** Returns whether the record is a definition. */
    boolean define(Otf1Record record) {
        long id = record.id();
        String name = record.text("NM");
        switch (record.kind()) {
            case "DTR" -> clock = new TickClock(id, 0);
            case "DCR" -> Tracers.describe(builder, record.text("DCR"));
            case "DP" -> processes.put(id, new Process(name, record.number("PT")));
            case "DPG" ->
                communicators.put(
                        id, builder.definitions().define(new Definitions.Communicator(name, record.listLength("M"))));
            case "DF" -> functionNames.put(id, new Named(name, record.number("X"), record.number("G")));
            case "DFG" -> groups.put(id, name);
            case "DS" -> places.put(id, new Place(record.number("F"), (int) record.number("LN") & Integer.MAX_VALUE));
            case "DSF" -> files.put(id, name);
            case "DCNT" ->
                counters.put(
                        id,
                        new Counter(
                                builder.samples().define(name, record.text("U"), Series.Kind.COUNTER),
                                record.number("P")));
            default -> {}
        }
        return record.kind().matches("D.*|K|KEY");
    }

    /** The processes without a parent are the ranks, in the order of their ids. The others are their threads. */
    void addLocations() throws TraceException {
        Map<Long, List<Long>> threads = processes.keySet().stream()
                .collect(Collectors.groupingBy(this::root, TreeMap::new, Collectors.toList()));
        builder.locations().declareRanks(threads.size());
        for (Map.Entry<Long, List<Long>> rank : threads.entrySet()) {
            locations.put(rank.getKey().longValue(), builder.locations().add(ranks, ""));
            for (long id : rank.getValue()) {
                if (id != rank.getKey()) {
                    locations.put(
                            id, builder.locations().add(ranks, processes.getOrDefault(id, new Process("", 0)).name));
                }
            }
            ranks++;
        }
    }

    int ranks() {
        return ranks;
    }

    /** A process whose parents go round in a circle is its own root. */
    private long root(long id) {
        long root = id;
        for (int level = 0; level < DEEPEST_THREAD; level++) {
            Process process = processes.get(root);
            if (process == null || !processes.containsKey(process.parent) || process.parent == 0) {
                return root;
            }
            root = process.parent;
        }
        return id;
    }

    TickClock clock() {
        return clock;
    }

    /** {@link #NONE} for a process that is not defined. */
    int location(long process) {
        return locations.get(process);
    }

    /** {@link TraceBuilder#ANY} for a process that is not defined. */
    int rank(long process) {
        return location(process) == NONE
                ? TraceBuilder.ANY
                : builder.locations().rankOf(location(process));
    }

    int communicator(long group) {
        return communicators.get(group);
    }

    @Nullable
    Counter counter(long id) {
        return counters.get(id);
    }

    boolean hasFunction(long id) {
        return functionNames.containsKey(id);
    }

    Function function(long id) {
        return resolve(functionNames.getOrDefault(id, new Named("function " + id, 0, 0)));
    }

    /** VampirTrace's groups say what a function is. Without its group for MPI, there is only the name. */
    private Function resolve(Named function) {
        SourceLine place = sourceLine(function.place);
        String group = groups.getOrDefault(function.group, "");
        if (group.equals("MPI")) {
            return Function.ofMpi(function.name, place);
        }
        if (group.isEmpty()
                || group.matches("OMP.*|PTHREAD.*") && !group.endsWith("SYNC")
                || !groups.containsValue("MPI") && !group.equals("VT_API")) {
            return Function.named(function.name, place);
        }
        Role role = group.equals("VT_API") ? Role.PAUSE : group.matches("OMP.SYNC|Idle") ? Role.RUNTIME : Role.USER;
        return role == Role.PAUSE && function.name.equals("tracing off")
                ? Function.SWITCHED_OFF
                : new Function(function.name, function.name, role, place);
    }

    SourceLine sourceLine(long id) {
        Place place = places.get(id);
        return place == null ? SourceLine.UNKNOWN : new SourceLine(files.getOrDefault(place.file, ""), place.line);
    }
}
