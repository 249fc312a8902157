package org.commglyph.builder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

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

    final Scratch scratch;
    final Portion portion;
    final Timelines timelines;
    final Records records;
    /** Those that other builders have found. */
    final SubtotalLog subtotals;
    /** Whether the trace goes on after the portion's end. */
    boolean isGrowing;

    /** Known beforehand for a trace that restates another, whose times are not corrected again. */
    Optional<Clocks> clocks = Optional.empty();

    private final Path folder;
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

    /** Keeps its temporary columns in {@code folder}. */
    public TraceBuilder(Path folder) {
        this(folder, Portion.WHOLE);
    }

    /** Keeps only a portion of what it is given. */
    public TraceBuilder(Path folder, Portion portion) {
        this.folder = folder;
        this.portion = portion;
        scratch = new Scratch(folder);
        timelines = new Timelines(scratch);
        records = new Records(timelines, scratch);
        subtotals = new SubtotalLog(scratch);
        samples = new SampleLog(scratch);
        amendments = new Amendments(records);
        locations = new LocationLog(timelines, damage, portion);
        communication = new RecordLog(timelines, records, definitions, damage);
        calls = new CallLog(timelines, communication, definitions, damage);
    }

    /**
     * A builder for another thread, which has the locations from {@code first} up to {@code end} as 0, 1, 2 and so on.
     * The caller closes it.
     */
    public TraceBuilder fork(int first, int end) throws TraceException {
        TraceBuilder fork = new TraceBuilder(folder);
        for (int location = first; location < end; location++) {
            fork.locations.add(locations.rankOf(location), "");
        }
        return fork;
    }

    /** A copy, with the same ids, for a trace that still grows and is known up to a time. The caller closes it. */
    public TraceBuilder soFar(long horizon) {
        TraceBuilder copy = new TraceBuilder(folder, new Portion(Numbers.ALL, new Window(Long.MIN_VALUE, horizon)));
        copy.isGrowing = true;
        copy.timelines.addLocationsOf(timelines);

        copy.nodes.addAll(nodes);
        copy.provenance = provenance;
        copy.habits.addAll(habits);
        copy.locations.ranks = locations.ranks;
        copy.absorb(Block.of(this), 0);
        return copy;
    }

    /**
     * Takes the events of locations that have had none here. The block's count from {@code firstLocation}. Returns the
     * id of its first call.
     */
    public int absorb(Block block, int firstLocation) {
        Definitions other = block.definitions();
        int firstCall = timelines.calls();
        int[] pathIds = definitions.adoptPaths(other);
        List<Runnable> tasks = new ArrayList<>(
                records.appending(block.records(), firstLocation, firstCall, definitions.adoptCommunicators(other)));
        tasks.addAll(timelines.appending(block.calls(), firstLocation, pathIds, definitions.adoptChares(other)));
        tasks.add(() -> subtotals.adopt(block.subtotals(), firstLocation, pathIds));
        tasks.add(() -> samples.append(block, firstLocation));
        Workers.forEach(tasks.size(), "", Progress.NONE, task -> tasks.get(task).run());
        block.summary().damage().forEach(damage::add);
        events += block.summary().events();
        start = Math.min(start, block.summary().start());
        end = Math.max(end, block.summary().end());
        return firstCall;
    }

    /** With no event, its start is after its end. */
    Summary summary() {
        return new Summary(provenance, locations.ranks, events, start, end, Messages.UNKNOWN_SIZE, damage.toList());
    }

    Repair repair() {
        return new Repair(
                definitions, damage, locations.ranks, habits.contains(Habit.SILENT_SENDRECVS), portion, scratch);
    }

    /** Room for a reader's own columns. The caller closes it. */
    public Scratch newScratch() {
        return scratch.temporary();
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
        return timelines.calls() == 0 ? failure : new Memory.Shortage(locations.ranks);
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
    public void write(Path file, Path source, String format, String stamp, Progress progress) throws IOException {
        new Draft(this, progress.between(0, 0.6)).write(file, source, format, stamp, progress.between(0.6, 1));
    }

    @Override
    public void close() {
        scratch.close();
    }
}
