package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Summary;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Takes a reader's events and writes the store. Events of different locations may come in any order, those of one
 * location in its own. A message record belongs to the call that is open on its location. Peers are world ranks.
 */
public final class TraceBuilder implements AutoCloseable {
    /** A peer, tag or function that the record does not name. */
    public static final int ANY = -1;

    public static final int MAX_LOCATIONS = 1 << 22;
    public static final int MAX_DEPTH = 1 << 16;
    /** Times stay within this many nanoseconds of zero, 73 years, so that their sums cannot overflow. */
    public static final long MAX_TIME = 1L << 61;

    /** How far down the stack a leave looks for its enter. */
    private static final int UNWIND_LIMIT = 256;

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

    private final IntArrayList lastRecords = new IntArrayList();
    private final SampleLog samples;
    private final Amendments amendments;
    private final NodeLog nodes = new NodeLog();
    private final BitSet lasting = new BitSet();
    private Origin origin = Origin.UNKNOWN;
    private int ranks;
    private long events;
    private long start = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;
    private boolean sendrecvMayBeSilent;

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
    }

    /**
     * A builder for another thread, which has the locations from {@code first} up to {@code end} as 0, 1, 2 and so on.
     * The caller closes it.
     */
    public TraceBuilder fork(int first, int end) throws TraceException {
        TraceBuilder fork = new TraceBuilder(folder);
        for (int location = first; location < end; location++) {
            fork.addLocation(rankOf(location), "");
        }
        return fork;
    }

    /** A copy, with the same ids, for a trace that still grows and is known up to a time. The caller closes it. */
    public TraceBuilder soFar(long horizon) {
        TraceBuilder copy = new TraceBuilder(folder, new Portion(0, Integer.MAX_VALUE, Long.MIN_VALUE, horizon));
        copy.isGrowing = true;
        copy.timelines.addLocationsOf(timelines);
        copy.lastRecords.addElements(
                0,
                IntStream.generate(() -> Records.NONE).limit(timelines.count()).toArray());
        copy.nodes.addAll(nodes);
        copy.origin = origin;
        copy.ranks = ranks;
        copy.sendrecvMayBeSilent = sendrecvMayBeSilent;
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
        return new Summary(origin, ranks, events, start, end, Messages.UNKNOWN_SIZE, damage.toList());
    }

    Repair repair() {
        return new Repair(definitions, damage, ranks, sendrecvMayBeSilent, portion, scratch);
    }

    /** Room for a reader's own columns. The caller closes it. */
    public Scratch newScratch() {
        return scratch.temporary();
    }

    /** Whether a rank is loaded. A reader need not read the others. */
    public boolean wants(int rank) {
        return portion.holds(rank);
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

    /** See {@link Origin}. */
    public void describe(String writtenBy, String assumedTimeUnit) {
        origin = new Origin("", writtenBy, assumedTimeUnit, writtenBy);
    }

    /** Names the {@link Origin#tracer}, where that is not the producer. */
    public void setTracer(String tracer) {
        origin = new Origin("", origin.producer(), origin.timeUnit(), tracer);
    }

    public Definitions definitions() {
        return definitions;
    }

    public DamageLog damage() {
        return damage;
    }

    /** Declares that there are at least this many ranks. */
    public void declareRanks(long count) throws TraceException {
        if (count > MAX_LOCATIONS) {
            throw new TraceException(damage.position(), "more than " + Words.count(MAX_LOCATIONS, "rank"));
        }
        ranks = Math.max(ranks, (int) count);
    }

    /** The failure, with the number of ranks if calls have begun: by then a trace has declared them. */
    public OutOfMemoryError explain(OutOfMemoryError failure) {
        return timelines.calls() == 0 ? failure : new Memory.Shortage(ranks);
    }

    /** Adds a thread to a rank, whose first is its main thread, and returns its id. */
    public int addLocation(int rank, String name) throws TraceException {
        return add(rank, name, false);
    }

    /** Adds a location that is no thread, but a second stack of states of one. */
    public int addLane(int rank, String name) throws TraceException {
        return add(rank, name, true);
    }

    private int add(int rank, String name, boolean isLane) throws TraceException {
        declareRanks(rank + 1L);
        if (timelines.count() == MAX_LOCATIONS) {
            throw new TraceException(damage.position(), "more than " + Words.count(MAX_LOCATIONS, "location"));
        }
        lastRecords.add(Records.NONE);
        return timelines.add(rank, name, isLane);
    }

    /** For a reader that learns a location's rank only at the end. */
    public void setRank(int location, int rank) throws TraceException {
        declareRanks(rank + 1L);
        timelines.setRank(location, rank);
    }

    public int rankOf(int location) {
        return timelines.rank(location);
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

    /** Says that the tracer leaves no trace of some Sendrecv calls, so that one recorded end implies the other. */
    public void sendrecvMayBeSilent() {
        sendrecvMayBeSilent = true;
    }

    /** The function of the location's innermost open call. */
    public Function function(int location) {
        return definitions.function(definitions.functionOf(timelines.openPath(location)));
    }

    /** The role of the location's innermost open call. */
    public Role role(int location) {
        return definitions.roleOf(timelines.openPath(location));
    }

    /** Begins a call. {@code function} and {@code line}, the place of the call, are ids in {@link #definitions}. */
    public void enter(int location, long time, int function, int line) throws TraceException {
        enterPath(location, time, definitions.definePath(timelines.openPath(location), function, line));
    }

    /** Begins a call whose callers the tracer found by unwinding, so that they need not be open. */
    public void enterPath(int location, long time, int path) throws TraceException {
        if (timelines.depth(location) == MAX_DEPTH) {
            throw new TraceException(damage.position(), "calls nest deeper than " + Words.count(MAX_DEPTH));
        }
        advance(location, time);
        timelines.push(location, path);
    }

    /** Adds a whole call with no line and nothing in it. */
    public void call(int location, Function function, long from, long to) throws TraceException {
        enter(location, from, definitions.define(function), Definitions.NONE);
        leave(location, to, ANY);
    }

    /** Says which chare runs the call that has just begun. */
    public void setChare(int location, int chare) {
        timelines.setChare(location, chare);
    }

    /** Whether the location's innermost open call has recorded a message, a post or a collective. */
    public boolean hasRecord(int location) {
        int last = lastRecords.getInt(location);
        return last != Records.NONE && records.calls.get(last) >= timelines.open(location);
    }

    /** For a format with no records of posts and collectives: the call that has just begun stands for one. */
    public void recordWhatTheCallImplies(int location, long time) {
        if (role(location) == Role.IRECEIVE) {
            post(location, time);
        } else if (role(location) == Role.COLLECTIVE) {
            collective(location, time);
        }
    }

    /** Ends the innermost call of that function, or of {@link #ANY}, and any calls left open inside it. */
    public void leave(int location, long time, int function) {
        advance(location, time);
        int call = timelines.open(location);
        int inner = 0;
        while (call != Calls.NONE && function != ANY && definitions.functionOf(timelines.path(call)) != function) {
            call = ++inner < UNWIND_LIMIT ? timelines.parent(call) : Calls.NONE;
        }
        if (call == Calls.NONE) {
            damage.add(Damage.Kind.UNBALANCED_LEAVE);
            return;
        }
        for (; inner > 0; inner--) {
            damage.add(Damage.Kind.UNCLOSED_CALL);
            pop(location);
        }
        pop(location);
    }

    /** Says that the location's outermost call is a state, which needs no leave and holds until the trace ends. */
    public void lastsUntilTheEnd(int location) {
        lasting.set(location);
    }

    public void leaveAll(int location, long time) {
        advance(location, time);
        while (timelines.depth(location) > 0) {
            pop(location);
        }
    }

    /** Ends the calls of a location whose record stops inside them. They complete nothing. */
    public void abandon(int location, long time) {
        advance(location, time);
        if (timelines.depth(location) > 0) {
            timelines.markUnclosed(location);
        }
        while (timelines.depth(location) > 0) {
            timelines.pop(location);
        }
    }

    /** Records a send, and returns the record's id. */
    public int send(int location, long time, boolean blocking, int receiver, int communicator, int tag, long bytes) {
        int row = record(location, time, blocking ? Program.Kind.SEND : Program.Kind.ISEND);
        records.address(row, receiver, communicator, tag, bytes);
        return row;
    }

    /** Records the completion of a receive, and returns the record's id. */
    public int receive(int location, long time, int sender, int communicator, int tag, long bytes) {
        int row = record(location, time, Program.Kind.RECEIVE);
        records.address(row, sender, communicator, tag, bytes);
        return row;
    }

    /** Records that a receive was posted, and returns the record's id. */
    public int post(int location, long time) {
        return record(location, time, Program.Kind.POST);
    }

    /** The location's innermost open call, or {@link Calls#NONE}. */
    public int openCall(int location) {
        return timelines.open(location);
    }

    /** Gives the latest record its round, and its place in its rank's program. Either all records have them or none. */
    void placeLatest(int round, long place) {
        records.rounds.add(round);
        records.places.add(place);
    }

    /** Records that the rank takes part in a collective, and returns the record's id. */
    public int collective(int location, long time) {
        return record(location, time, Program.Kind.COLLECTIVE);
    }

    private int record(int location, long time, Program.Kind kind) {
        advance(location, time);
        int row = records.add(location, kind, timelines.open(location), timelines.now(location));
        lastRecords.set(location, row);
        return row;
    }

    void advance(int location, long time) {
        if (time < timelines.now(location)) {
            damage.add(Damage.Kind.UNSORTED_RECORD);
        } else {
            timelines.setNow(location, time);
        }
    }

    private void pop(int location) {
        Role role = role(location);
        int call = timelines.open(location);
        int last = lastRecords.getInt(location);
        if (role == Role.TEST
                && last != Records.NONE
                && records.kind(last) == Program.Kind.WAIT
                && records.path(last) == timelines.path(call)) {
            // A polling loop is one wait, which ends with its last test.
            records.calls.set(last, call);
            records.times.set(last, timelines.now(location));
        } else if (role.waits() || role == Role.SENDRECV) {
            record(location, timelines.now(location), Program.Kind.WAIT);
        }
        timelines.pop(location);
    }

    /** Matches and repairs what was read, and writes it as {@link Draft#write} does. */
    public void write(Path file, Path source, String format, String stamp, Progress progress) throws IOException {
        new Draft(this, progress.between(0, 0.6)).write(file, source, format, stamp, progress.between(0.6, 1));
    }

    void closeOpenCalls() {
        for (int location = 0; location < timelines.count(); location++) {
            if (isGrowing || lasting.get(location)) {
                timelines.setNow(location, Math.max(end, timelines.now(location)));
            }
            if (!isGrowing && timelines.depth(location) > (lasting.get(location) ? 1 : 0)) {
                timelines.markUnclosed(location);
            }
            while (timelines.depth(location) > 0) {
                if (!isGrowing && (timelines.depth(location) > 1 || !lasting.get(location))) {
                    damage.add(Damage.Kind.UNCLOSED_CALL, rankOf(location), timelines.now(location));
                }
                timelines.pop(location);
            }
        }
    }

    @Override
    public void close() {
        scratch.close();
    }
}
