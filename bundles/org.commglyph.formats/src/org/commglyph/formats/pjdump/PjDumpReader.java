package org.commglyph.formats.pjdump;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DumpWarnings;
import org.commglyph.formats.io.Line;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Ranges;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.paje.Container;
import org.commglyph.formats.paje.Envelope;
import org.commglyph.formats.paje.Hierarchy;
import org.commglyph.formats.paje.PajeTracer;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Series;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** Collects the rows by container, and then has each container's replayed in order. */
final class PjDumpReader {
    /** The kinds in the backlog. A state's kind is its depth, from 0. A receive's row follows its send's. */
    static final int RECEIVE = -1;

    static final int SEND = -2;
    static final int SAMPLE = -3;

    private static final Pattern RANK_ALIAS = Pattern.compile("(?i)(?:rank[-_ ]?)?(\\d{1,9})");

    private static final Pattern INTERNAL_KEY = Pattern.compile("\\d+_\\d+_-\\d+_\\d+");

    /** A container's row. */
    private record Declaration(String type, String parent) {}

    private final PajeTracer producer;
    private final TimeUnit unit;
    private final TraceBuilder builder;
    private final Hierarchy hierarchy;
    private final Ranges ranges;
    private final Backlog backlog;
    /** By their containers' names. Those come one after another all through a file, so none waits for its turn. */
    private final Map<String, Integer> lanes = new ConcurrentHashMap<>();

    private final AtomicInteger laneCount = new AtomicInteger();
    private final Set<String> haveStates = ConcurrentHashMap.newKeySet();

    private final Interned<String> stateTypes = new Interned<>();
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<List<Object>, Integer> series = new HashMap<>();
    private final Map<String, Declaration> declarations = new HashMap<>();
    private final Map<String, Container> containers = new HashMap<>();

    private boolean hasBegun;
    private boolean isCut;

    PjDumpReader(PajeTracer producer, TimeUnit unit, TraceBuilder builder) {
        this.producer = producer;
        this.unit = unit;
        this.builder = builder;
        hierarchy = new Hierarchy(builder, producer);
        ranges = new Ranges(builder, builder.scratch(), this::read);
        backlog = ranges.backlog();
    }

    void read(Lines lines) throws IOException {
        ranges.read(lines);
        lines.reportEnd(!isCut, builder.damage());
        if (!hasBegun) {
            throw new TraceException(
                    lines.position(),
                    "no row has a start, an end and a duration that agree; decimal commas need quotes or semicolons");
        }
    }

    private void read(Line line) {
        String text = line.text();
        Optional<Row> row = Row.parse(text);
        boolean understood = row.isPresent() && read(line, row.get());
        if (understood && hasBegun) {
            return;
        }
        line.awaitTurn();
        // Titles and headings come before the first row, and a spreadsheet leaves rows of separators.
        boolean isLost = !understood
                && (hasBegun || row.isPresent() && text.matches(".*\\d\\W+\\d.*"))
                && !text.matches("[\\s,;\"]*|#.*")
                && !DumpWarnings.isOne(text);
        isCut = isLost && line.mayBeCut();
        if (isLost && !isCut) {
            builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
        }
        hasBegun |= understood;
    }

    private int laneOf(String container) {
        return lanes.computeIfAbsent(container, any -> laneCount.getAndIncrement());
    }

    private static <T> int idOf(Line line, Map<T, Integer> all, T key, IntSupplier definer) {
        Integer id = all.get(key);
        if (id == null) {
            line.awaitTurn();
            id = definer.getAsInt();
            all.put(key, id);
        }
        return id;
    }

    private int seriesOf(Line line, String name, String measure, Series.Kind kind) {
        return idOf(line, series, List.of(name, kind), () -> builder.samples().define(name, measure, kind));
    }

    private boolean read(Line line, Row row) {
        long start = row.scaled(3, unit.shift());
        if (start == Texts.INVALID) {
            return false;
        }
        if (row.kind() == Row.Kind.EVENT) {
            line.event(start);
            line.add(
                    laneOf(row.text(1)),
                    start,
                    SAMPLE,
                    seriesOf(line, row.text(2) + ": " + row.rest(4), "ns", Series.Kind.MARK),
                    0);
            return true;
        }
        long end = row.scaled(4, unit.shift());
        if (!agree(start, end, row.scaled(5, unit.shift())) || end < start && row.kind() != Row.Kind.LINK) {
            return false;
        }
        return switch (row.kind()) {
            case CONTAINER -> declare(line, row, start, end);
            case STATE -> readState(line, row, start, end);
            case LINK -> readLink(line, row, start, end);
            default -> readVariable(line, row, start);
        };
    }

    /** Shows up cells that have shifted. Old dumps have six significant digits, and others six decimals. */
    private boolean agree(long start, long end, long duration) {
        double tolerance =
                2e-5 * Math.max(Math.abs(start), Math.abs(end)) + 2 * Math.pow(10, Math.max(0, unit.shift() - 6));
        return end != Texts.INVALID && duration != Texts.INVALID && Math.abs(end - start - duration) <= tolerance;
    }

    private boolean declare(Line line, Row row, long start, long end) {
        line.awaitTurn();
        // pj_dump rounds a container's times to six digits, which could lengthen the trace.
        if (producer == PajeTracer.COMMGLYPH) {
            line.cover(start);
            line.cover(end);
        }
        declarations.put(row.rest(6), new Declaration(row.text(2), row.text(1)));
        return !row.text(6).isEmpty();
    }

    private boolean readState(Line line, Row row, long start, long end) {
        long depth = row.scaled(6, 0);
        if (depth < 0 || depth >= TraceBuilder.MAX_DEPTH || row.text(7).isEmpty()) {
            return false;
        }
        int lane = laneOf(row.text(1));
        String name = row.rest(7);
        int function = idOf(line, functions, name, () -> builder.definitions().define(producer.function("", name)));
        line.add(lane, start, (int) depth, end, PairIds.pack(line.idOf(stateTypes, row.text(2)), function));
        haveStates.add(row.text(1));
        line.event(start);
        line.cover(end);
        return true;
    }

    private boolean readLink(Line line, Row row, long start, long end) {
        int from = row.after(6);
        String value = String.join(
                ", ",
                row.cells()
                        .subList(
                                Math.min(6, row.cells().size()),
                                Math.min(from, row.cells().size())));
        if (row.text(from + 1).isEmpty()) {
            return false;
        }
        line.event(start);
        line.cover(end);
        if (producer.isMessage(row.text(2), value) && !isInsideACollective(row.text(from + 2))) {
            Envelope envelope = Envelope.of(value);

            line.add(laneOf(row.container(from)), start, SEND, envelope.tag(), envelope.bytes());
            line.add(laneOf(row.container(from + 1)), end, RECEIVE, envelope.tag(), envelope.bytes());
        }
        return true;
    }

    /** SimGrid's key then has a negative tag. */
    private boolean isInsideACollective(String key) {
        return producer == PajeTracer.SIMGRID && INTERNAL_KEY.matcher(key).matches();
    }

    private boolean readVariable(Line line, Row row, long start) {
        double value = Texts.decimal(row.text(6));
        if (!Double.isNaN(value)) {
            line.event(start);
            line.add(
                    laneOf(row.text(1)),
                    start,
                    SAMPLE,
                    seriesOf(line, row.text(2), "", Series.Kind.COUNTER),
                    Double.doubleToRawLongBits(value));
        }
        return !Double.isNaN(value);
    }

    void replay(Progress progress) throws IOException {
        // Rows come in no order, so ranks without a number go by name: host2 before host10.
        List<String> names = lanes.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        int[] merged = mergeAliases(names);
        Buckets order = backlog.sortByTime(
                Buckets.sortOnAllCores(
                        backlog.size(), names.size(), row -> merged[backlog.lane(row)], builder.scratch()),
                this::compareAtOneTime,
                builder.scratch());
        // For each location its container's, or none if it is not that one's first.
        List<Optional<ContainerReplay>> replays = new ArrayList<>();
        int done = 0;
        for (String name : names) {
            progress.at("Reading", 0.2 * done++ / names.size());
            if (order.size(laneOf(name)) > 0) {
                ContainerReplay replay = new ContainerReplay(
                        backlog, order, laneOf(name), container(name, 0), hierarchy, stateTypes.values());
                replay.place(builder.samples());
                for (int first = replays.size(); replays.size() < hierarchy.locations(); ) {
                    replays.add(replays.size() == first ? Optional.of(replay) : Optional.empty());
                }
            }
        }
        hierarchy.finish();
        Fork.replay(
                builder,
                location -> replays.get(location).map(ContainerReplay::rows).orElse(0),
                (fork, own) -> {
                    Int2IntOpenHashMap inFork = new Int2IntOpenHashMap();
                    fork.forEach(Progress.NONE, (location, inWhole) -> inFork.put(inWhole, location));
                    fork.forEach(own, (location, inWhole) -> {
                        if (replays.get(inWhole).isPresent()) {
                            replays.get(inWhole).orElseThrow().run(builder.definitions(), fork.builder(), inFork::get);
                        }
                    });
                },
                progress.between(0.2, 1));
    }

    /** Outer states first, and of those at one depth the ones that take no time. */
    private int compareAtOneTime(int one, int other) {
        int byKind = Integer.compare(backlog.kind(one), backlog.kind(other));
        return byKind != 0 || backlog.kind(one) < 0 ? byKind : Long.compare(backlog.first(one), backlog.first(other));
    }

    /** Some converters call a container "rank-2" in states, and "2" or "Rank 2" in links. */
    private int[] mergeAliases(List<String> names) {
        Int2IntOpenHashMap laneOfRank = new Int2IntOpenHashMap();
        names.stream()
                .filter(name -> haveStates.contains(name) && !name.contains(" thread "))
                .forEach(name -> laneOfRank.putIfAbsent(Hierarchy.rankIn(name), laneOf(name)));
        int[] merged = new int[names.size()];
        for (String name : names) {
            Matcher alias = RANK_ALIAS.matcher(name);
            merged[laneOf(name)] = !haveStates.contains(name) && alias.matches()
                    ? laneOfRank.getOrDefault(Integer.parseInt(alias.group(1)), laneOf(name))
                    : laneOf(name);
        }
        return merged;
    }

    private Container container(String name, int level) throws TraceException {
        Container container = containers.get(name);
        if (container == null) {
            Declaration row = declarations.get(name);
            boolean isTop = row == null || row.parent.equals(name) || level > Hierarchy.DEPTH;
            container = new Container(
                    name, row == null ? "" : row.type, row == null || isTop ? null : container(row.parent, level + 1));
            containers.put(name, container);
            hierarchy.declare(container);
        }
        return container;
    }
}
