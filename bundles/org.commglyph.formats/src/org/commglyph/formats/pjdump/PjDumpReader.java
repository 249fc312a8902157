package org.commglyph.formats.pjdump;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DumpWarnings;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.LinkEnds;
import org.commglyph.formats.io.MessageEnds;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.paje.Container;
import org.commglyph.formats.paje.Envelope;
import org.commglyph.formats.paje.Hierarchy;
import org.commglyph.formats.paje.PajeTracer;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** Collects the rows by container, and then replays each container's in order. */
final class PjDumpReader {
    /** The kinds in the backlog. A state's kind is its depth, from 0. */
    private static final int RECEIVE = -1;

    private static final int SEND = -2;
    private static final int SAMPLE = -3;

    private static final Pattern RANK_ALIAS = Pattern.compile("(?i)(?:rank[-_ ]?)?(\\d{1,9})");

    /** A container's row. */
    private record Declaration(String type, String parent) {}

    private final PajeTracer producer;
    private final TimeUnit unit;
    private final TraceBuilder builder;
    private final Hierarchy hierarchy;
    private final Scratch scratch;
    private final Backlog backlog;
    private final LinkEnds links;
    private final Interned<String> names = new Interned<>();
    private final Interned<String> stateTypes = new Interned<>();
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<String, Declaration> declarations = new HashMap<>();
    private final Map<String, Container> containers = new HashMap<>();
    private final BitSet hasStates = new BitSet();

    PjDumpReader(PajeTracer producer, TimeUnit unit, TraceBuilder builder, Scratch scratch) {
        this.producer = producer;
        this.unit = unit;
        this.builder = builder;
        hierarchy = new Hierarchy(builder, producer);
        this.scratch = scratch;
        backlog = new Backlog(scratch);
        links = new LinkEnds(builder, scratch);
    }

    void read(Lines lines) throws IOException {
        boolean begun = false;
        boolean lastWasRead = true;
        while (lines.next()) {
            String line = lines.text();
            Optional<Row> row = Row.parse(line);
            boolean understood = row.isPresent() && read(row.get());
            // Titles and headings come before the first row, and a spreadsheet leaves rows of separators.
            boolean isRecord = (begun || row.isPresent() && line.matches(".*\\d\\W+\\d.*"))
                    && !line.matches("[\\s,;\"]*|#.*")
                    && (understood || !DumpWarnings.isOne(line));
            if (!understood && isRecord && !lines.isUnterminated()) {
                builder.damage().add(Damage.Kind.UNREADABLE_RECORD);
            }
            lastWasRead = understood || !isRecord;
            begun |= understood;
        }
        lines.reportEnd(lastWasRead, builder.damage());
        if (!begun) {
            throw new TraceException(
                    lines.position(),
                    "no row has a start, an end and a duration that agree; decimal commas need quotes or semicolons");
        }
    }

    private boolean read(Row row) {
        long start = row.scaled(3, unit.shift());
        if (start == Texts.INVALID) {
            return false;
        }
        if (row.kind() == Row.Kind.EVENT) {
            builder.event(start);
            backlog.add(
                    names.idOf(row.text(1)),
                    start,
                    SAMPLE,
                    builder.samples().define(row.text(2) + ": " + row.rest(4), "ns", Series.Kind.MARK),
                    0);
            return true;
        }
        long end = row.scaled(4, unit.shift());
        if (!agree(start, end, row.scaled(5, unit.shift())) || end < start && row.kind() != Row.Kind.LINK) {
            return false;
        }
        return switch (row.kind()) {
            case CONTAINER -> declare(row, start, end);
            case STATE -> readState(row, start, end);
            case LINK -> readLink(row, start, end);
            default -> readVariable(row, start);
        };
    }

    /** Shows up cells that have shifted. Old dumps have six significant digits, and others six decimals. */
    private boolean agree(long start, long end, long duration) {
        double tolerance =
                2e-5 * Math.max(Math.abs(start), Math.abs(end)) + 2 * Math.pow(10, Math.max(0, unit.shift() - 6));
        return end != Texts.INVALID && duration != Texts.INVALID && Math.abs(end - start - duration) <= tolerance;
    }

    private boolean declare(Row row, long start, long end) {
        // pj_dump rounds a container's times to six digits, which could lengthen the trace.
        if (producer == PajeTracer.COMMGLYPH) {
            builder.cover(start);
            builder.cover(end);
        }
        declarations.put(row.rest(6), new Declaration(row.text(2), row.text(1)));
        return !row.text(6).isEmpty();
    }

    private boolean readState(Row row, long start, long end) {
        long depth = row.scaled(6, 0);
        if (depth < 0 || depth >= TraceBuilder.MAX_DEPTH || row.text(7).isEmpty()) {
            return false;
        }
        int lane = names.idOf(row.text(1));
        int function = functions.computeIfAbsent(
                row.rest(7), name -> builder.definitions().define(producer.function("", name)));
        backlog.add(lane, start, (int) depth, end, PairIds.pack(stateTypes.idOf(row.text(2)), function));
        hasStates.set(lane);
        builder.event(start);
        builder.cover(end);
        return true;
    }

    private boolean readLink(Row row, long start, long end) {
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
        builder.event(start);
        builder.cover(end);
        if (producer.isMessage(row.text(2), value) && !isInsideACollective(row.text(from + 2))) {
            Envelope envelope = Envelope.of(value);
            int link = links.add(envelope.tag(), envelope.bytes());
            backlog.add(names.idOf(row.container(from)), start, SEND, link, 0);
            backlog.add(names.idOf(row.container(from + 1)), end, RECEIVE, link, 0);
        }
        return true;
    }

    /** SimGrid's key then has a negative tag. */
    private boolean isInsideACollective(String key) {
        return producer == PajeTracer.SIMGRID && key.matches("\\d+_\\d+_-\\d+_\\d+");
    }

    private boolean readVariable(Row row, long start) {
        double value = Texts.decimal(row.text(6));
        if (!Double.isNaN(value)) {
            builder.event(start);
            backlog.add(
                    names.idOf(row.text(1)),
                    start,
                    SAMPLE,
                    builder.samples().define(row.text(2), "", Series.Kind.COUNTER),
                    Double.doubleToRawLongBits(value));
        }
        return !Double.isNaN(value);
    }

    void replay(Progress progress) throws TraceException {
        Buckets order = backlog.sorted(names.values().size(), mergeAliases(), this::compareAtOneTime, scratch);
        // Rows come in no order, so ranks without a number go by name: host2 before host10.
        Comparator<String> natural = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        int done = 0;
        for (String name : names.values().stream().sorted(natural).toList()) {
            progress.at("Reading", (double) done++ / order.keys());
            if (order.size(names.idOf(name)) > 0) {
                replay(container(name, 0), order, names.idOf(name));
            }
        }
        hierarchy.finish(builder);
    }

    /** Outer states first, and of those at one depth the ones that take no time. */
    private int compareAtOneTime(int one, int other) {
        int byKind = Integer.compare(backlog.kind(one), backlog.kind(other));
        return byKind != 0 || !isState(one) ? byKind : Long.compare(backlog.first(one), backlog.first(other));
    }

    /** Some converters call a container "rank-2" in states, and "2" or "Rank 2" in links. */
    private IntUnaryOperator mergeAliases() {
        Int2IntOpenHashMap laneOfRank = new Int2IntOpenHashMap();
        hasStates.stream()
                .filter(lane -> !names.values().get(lane).contains(" thread "))
                .forEach(lane ->
                        laneOfRank.putIfAbsent(Hierarchy.rankIn(names.values().get(lane)), lane));
        int[] merged = IntStream.range(0, names.values().size())
                .map(lane -> {
                    String name = names.values().get(lane);
                    Matcher alias = RANK_ALIAS.matcher(name);
                    return !hasStates.get(lane) && alias.matches()
                            ? laneOfRank.getOrDefault(Integer.parseInt(alias.group(1)), lane)
                            : lane;
                })
                .toArray();
        return lane -> merged[lane];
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

    private boolean isState(int row) {
        return backlog.kind(row) >= 0;
    }

    private void replay(Container container, Buckets order, int lane) throws TraceException {
        boolean separate = typesOverlap(order, lane);
        Map<Integer, Nesting> nestings = new LinkedHashMap<>();
        int[] rows = IntStream.of(order.toArray(lane))
                .filter(row -> backlog.kind(row) != SAMPLE)
                .toArray();
        for (int from = 0, to = 0; from < rows.length; from = to) {
            long time = backlog.time(rows[from]);
            MessageEnds ends = new MessageEnds(hierarchy.locationOf(container), builder, links);
            for (; to < rows.length && backlog.time(rows[to]) == time; to++) {
                if (isState(rows[to])) {
                    ends.expect(builder.definitions()
                            .function((int) backlog.second(rows[to]))
                            .role());
                } else {
                    ends.expect((int) backlog.first(rows[to]), backlog.kind(rows[to]) == SEND);
                }
            }
            nestings.values().forEach(nesting -> nesting.leaveBefore(time));
            ends.begin(time);
            for (int row : Arrays.stream(rows, from, to).filter(this::isState).toArray()) {
                int location = separate
                        ? hierarchy.locationOf(container, stateTypes.values().get(type(row)))
                        : container.location();
                Nesting nesting = nestings.computeIfAbsent(location, any -> new Nesting(location, builder));
                if (nesting.enter(time, backlog.first(row), backlog.kind(row), (int) backlog.second(row))) {
                    ends.entered();
                }
            }
            ends.finish();
        }
        nestings.values().forEach(nesting -> nesting.leaveBefore(Long.MAX_VALUE));
        IntStream.of(order.toArray(lane))
                .filter(row -> backlog.kind(row) == SAMPLE)
                .forEach(row -> builder.samples()
                        .add(
                                container.location(),
                                backlog.time(row),
                                seriesOf(container, (int) backlog.first(row)),
                                Double.longBitsToDouble(backlog.second(row))));
    }

    private int seriesOf(Container container, int series) {
        return container.location() == Samples.NONE ? builder.samples().qualify(container.name(), series) : series;
    }

    /** Types of state that are never active together share one stack. */
    private boolean typesOverlap(Buckets order, int lane) {
        long busyUntil = Long.MIN_VALUE;
        int busyType = -1;
        for (int place = order.start(lane); place < order.end(lane); place++) {
            int row = order.item(place);
            if (isState(row) && backlog.time(row) < busyUntil && type(row) != busyType) {
                return true;
            }
            if (isState(row) && backlog.first(row) > busyUntil) {
                busyUntil = backlog.first(row);
                busyType = type(row);
            }
        }
        return false;
    }

    private int type(int state) {
        return (int) (backlog.second(state) >> 32);
    }
}
