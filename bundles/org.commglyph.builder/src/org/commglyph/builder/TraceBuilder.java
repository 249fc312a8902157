package org.commglyph.builder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;

/**
 * Takes a reader's events and writes the store. Events of different locations may come in any order, those of one
 * location in its own. Each kind of them has a log.
 */
public final class TraceBuilder implements AutoCloseable {
    /** A peer, tag or function that the record does not name. */
    public static final int ANY = -1;

    public static final int MAX_LOCATIONS = 1 << 22;
    public static final int MAX_DEPTH = 1 << 16;
    /** Times stay within this many nanoseconds of zero, 73 years, so that their sums cannot overflow. */
    public static final long MAX_TIME = 1L << 61;

    /** About what a record and its call take in a trace. */
    static final int BYTES_OF_RECORD = 16;

    final Scratch scratch;
    Portion portion;
    final Timelines timelines;
    final Records records;

    /** Whether the trace goes on after the portion's end. */
    boolean isGrowing;

    /** Known beforehand where tasks have fitted them, and for a trace that restates another. */
    Optional<Clocks> clocks = Optional.empty();

    /** The records that a slab has at least, if that is not as usual. */
    private OptionalLong leastSlab = OptionalLong.empty();

    /** What makes messages of the records, if those are only {@link Mentions}. */
    Optional<Consumer<Mentions>> delivery = Optional.empty();

    /** The blocks that its forks have written. */
    final List<Block> decoded = new ArrayList<>();

    /** How those were replayed, if that can be done again. */
    Optional<Division> division = Optional.empty();

    final Path folder;
    final Path source;
    /** Of a fork. */
    private Optional<Range> range = Optional.empty();

    private Optional<Blocks> blocks = Optional.empty();
    private Optional<Records> byRank = Optional.empty();
    private final Definitions definitions = new Definitions();
    private final DamageLog damage = new DamageLog();

    private final LocationLog locations;
    private final CallLog calls;
    private final RecordLog communication;
    private final SampleLog samples;
    private final Amendments amendments;
    private final NodeLog nodes = new NodeLog();

    private Provenance provenance = Provenance.UNKNOWN;
    private final Set<Habit> habits = EnumSet.noneOf(Habit.class);

    private long events;
    private long start = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;

    /** Some ranks of so many. */
    record Range(int firstRank, int endRank, int ranks) {}

    public TraceBuilder(Path folder, Path source) {
        this(folder, source, Portion.WHOLE);
    }

    /**
     * Keeps its temporary columns in {@code folder}, where it also writes the store. Whoever may not read {@code
     * source} may not read that. It keeps only a portion of what it is given.
     */
    public TraceBuilder(Path folder, Path source, Portion portion) {
        this.source = source;
        this.folder = folder;
        this.portion = portion;
        scratch = new Scratch(folder);
        timelines = new Timelines(scratch);
        records = new Records(scratch);

        samples = new SampleLog(scratch);
        amendments = new Amendments(records);
        locations = new LocationLog(timelines, damage, portion);
        communication = new RecordLog(timelines, records, definitions, damage);
        calls = new CallLog(timelines, communication, definitions, damage);
    }

    /** Says that the trace still grows, and is known up to a time. Returns whether any of it is. */
    public boolean goesOnAfter(long horizon) {
        isGrowing = true;
        portion = new Portion(Numbers.ALL, new Window(Long.MIN_VALUE, horizon));
        return horizon > start;
    }

    /** Cuts the trace into slabs of at least so many records, in place of the size that suits its ranks. */
    public void cutEvery(long rows) {
        leastSlab = OptionalLong.of(rows);
    }

    Buckets locationsByRank(Scratch room) {
        return timelines.byRank(range(), room);
    }

    /** {@code own} are the locations of those ranks. */
    TraceBuilder fork(int firstRank, int endRank, IntStream own) {
        TraceBuilder fork = new TraceBuilder(folder, source, portion);
        fork.range = Optional.of(new Range(firstRank, endRank, locations.ranks));
        fork.definitions.adoptCommunicators(definitions);
        own.forEach(location -> fork.timelines.add(timelines.rank(location), "", false));
        fork.locations.ranks = locations.ranks;
        return fork;
    }

    void add(Block block) {
        blocks.orElseThrow().add(block, this);
        Summary other = block.header().summary();
        other.damage().forEach(damage::add);
        count(other.events(), other.start(), other.end());
    }

    /** Counts some events that reach from one time to another. With none, the first is after the last. */
    public void count(long more, long first, long last) {
        events += more;
        start = Math.min(start, first);
        end = Math.max(end, last);
    }

    Blocks blocks() throws IOException {
        Blocks open = blocks.isPresent() ? blocks.get() : new Blocks(folder, source);
        blocks = Optional.of(open);
        return open;
    }

    /** Those that it has, if any. The caller closes them. */
    Blocks takeBlocks() throws IOException {
        Blocks all = blocks();
        blocks = Optional.empty();
        return all;
    }

    long leastSlab() {
        return leastSlab.orElse(Cuts.usualSize(locations.ranks));
    }

    /** Of the input. What a block of them becomes still fits into the processor's cache. */
    long blockBytes() {
        return BYTES_OF_RECORD * Math.min(leastSlab(), Cuts.usualSize(0));
    }

    Range range() {
        return range.orElse(new Range(0, locations.ranks, locations.ranks));
    }

    /** Its records, with ranks that count from its first. It must be given no more. */
    Records byRank() {
        Range own = range();
        byRank = byRank.or(() -> Optional.of(
                records.byRank(own.endRank - own.firstRank, location -> timelines.rank(location) - own.firstRank)));
        return byRank.orElseThrow();
    }

    /** With no event, its start is after its end. */
    Summary summary() {
        return new Summary(provenance, locations.ranks, events, start, end, Messages.UNKNOWN_SIZE, damage.toList());
    }

    /** Room for a reader's own columns. The caller closes it. */
    public Scratch newScratch() {
        return scratch.temporary();
    }

    /** The same, for those that live as long as this. */
    public Scratch scratch() {
        return scratch;
    }

    public LocationLog locations() {
        return locations;
    }

    public CallLog calls() {
        return calls;
    }

    public RecordLog records() {
        return communication;
    }

    public SampleLog samples() {
        return samples;
    }

    public Amendments amend() {
        return amendments;
    }

    public NodeLog nodes() {
        return nodes;
    }

    /** The provenance's format is filled in when the store is written. */
    public void describe(Provenance writer) {
        provenance = writer;
    }

    public Provenance provenance() {
        return provenance;
    }

    /** Says that all records are {@link Mentions}, and how they become messages. */
    public void deliverBy(Consumer<Mentions> rule) {
        delivery = Optional.of(rule);
    }

    public void allowFor(Habit habit) {
        habits.add(habit);
    }

    Set<Habit> habits() {
        return habits;
    }

    public Definitions definitions() {
        return definitions;
    }

    public DamageLog damage() {
        return damage;
    }

    /** The failure, with the number of ranks if calls have begun: by then a trace has declared them. */
    public OutOfMemoryError explain(OutOfMemoryError failure) {
        return timelines.calls() == 0 && blocks.isEmpty() ? failure : new Memory.Shortage(locations.ranks);
    }

    /** Counts a record of the input, whether or not anything is kept of it. */
    public void event(long time) {
        events++;
        cover(time);
    }

    /** Makes the trace reach at least to this time. */
    public void cover(long time) {
        start = Math.min(start, time);
        end = Math.max(end, time);
    }

    /** Whether the calls that are open are still running. */
    public boolean isGrowing() {
        return isGrowing;
    }

    public long earliest() {
        return start;
    }

    /** The latest time so far. */
    public long latest() {
        return end;
    }

    /** Matches and repairs what was read, and writes it as {@link Draft#write} does. */
    public void write(Path file, String format, String stamp, Progress progress) throws IOException {
        new Draft(this).write(file, format, stamp, progress);
    }

    @Override
    public void close() {
        scratch.close();
        blocks.ifPresent(IOUtils::closeQuietly);
    }
}
