package org.commglyph.order.families;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Sorts sends and collectives into families: those that are probably one act of the program, each on its own rank.
 *
 * <p>Where all ranks that use a label in an epoch use it equally often, their k-th sends are a family. Otherwise some
 * ranks skip a direction, and the k-th sends of each of its {@link Directions} are. Families are numbered by first
 * appearance in rank order. A rank that skips or adds a send in a loop would stay out of step, which
 * {@link Lapses} mends.
 *
 * <p>The order among a rank's threads is an accident. So where other threads than the main one send, labels know only
 * the call's own site, only collectives end an epoch, and the threads' {@link Sharing} of a label counts. A
 * program that states its rounds has those as families.
 */
public final class Families {
    public static final int NONE = -1;

    private final Program program;
    private final Definitions definitions;
    private final Labels labels;
    private final IntColumn ofAction;
    private final IntColumn epochs;
    private final boolean isThreaded;
    private final Sequences sequences;
    private final Optional<Lapses> lapses;

    /** The sends whose order on their rank is an accident. */
    private final BitSet unordered = new BitSet();

    /** Of a program whose receives are not yet known. */
    public Families(Program program, Definitions definitions, Scratch scratch) {
        this(program, definitions, Optional.empty(), scratch);
    }

    public Families(Trace trace, Scratch scratch) {
        this(trace.actions(), trace.definitions(), Optional.of(trace), scratch);
    }

    private Families(Program program, Definitions definitions, Optional<Trace> trace, Scratch scratch) {
        this.program = program;
        this.definitions = definitions;
        Optional<Threads> threads = trace.map(Threads::new).filter(Threads::workersSend);
        isThreaded = threads.isPresent();
        Milestones landmarks = new Milestones(program, definitions, !isThreaded, scratch);
        IntColumn epochOfAction = landmarks.epochs(scratch);
        IntColumn epochOfSend = threads.filter(some -> some.overrun(epochOfAction))
                        .isPresent()
                ? scratch.ints(program.count(), action -> program.kind(action).sends() ? 0 : epochOfAction.get(action))
                : epochOfAction;
        labels =
                new Labels(program, isThreaded ? sites(definitions, scratch)::get : path -> path, epochOfSend, scratch);
        ofAction = scratch.ints(program.count());
        epochs = scratch.ints();
        sequences = threads.flatMap(some -> divide(trace.orElseThrow(), some, epochOfSend, scratch))
                .orElseGet(() -> new Sequences(program, scratch));
        Tally series = findSeries(landmarks, epochOfSend, scratch);
        lapses =
                trace.filter(some -> !some.isByChare()).flatMap(some -> findLapses(some, series, epochOfSend, scratch));
        number(series, epochOfSend, scratch);
    }

    /** Divides the labels among the threads. Returns their sequences, if each communicates on its own. */
    private Optional<Sequences> divide(Trace trace, Threads threads, IntColumn epochOfSend, Scratch scratch) {
        PairIds series = new PairIds();
        Sharing sharing =
                new Sharing(trace, threads, send -> series.idOf(epochOfSend.get(send), labels.of(send)), scratch);
        labels.divide(sharing::shareOf);
        unordered.or(sharing.unordered());
        return sharing.hasTasks() || !threads.completeTheirOwn()
                ? Optional.empty()
                : Optional.of(new Sequences(program, threads::of, scratch));
    }

    /** Only an epoch in which a rank sends to another twice can hold a loop. */
    private Optional<Lapses> findLapses(Trace trace, Tally series, IntColumn epochOfSend, Scratch scratch) {
        BitSet looping = new BitSet();
        IntColumn latestTo = scratch.ints(program.ranks(), rank -> NONE);
        for (int rank = 0; rank < program.ranks(); rank++) {
            for (int first = program.first(rank), send = first, end = program.first(rank + 1); send < end; send++) {
                if (program.kind(send).sends() && !series.isOnce(ofAction.get(send))) {
                    int latest = latestTo.get(program.receiver(send));
                    if (latest >= first && epochOfSend.get(latest) == epochOfSend.get(send)) {
                        looping.set(epochOfSend.get(send));
                    }
                    latestTo.set(program.receiver(send), send);
                }
            }
        }
        if (looping.isEmpty()) {
            return Optional.empty();
        }
        Channels channels = new Channels(
                trace,
                Optional.of(sequences).filter(own -> !isThreaded || own.areThreads()),
                series.size(),
                action -> program.kind(action).sends() && looping.get(epochOfSend.get(action))
                        ? ofAction.get(action)
                        : NONE,
                scratch);
        return Optional.of(new Lapses(channels, program.count(), scratch));
    }

    /** For each path, an id of its function and site. */
    private static IntColumn sites(Definitions definitions, Scratch scratch) {
        Interned<List<Object>> sites = new Interned<>();
        return scratch.ints(
                definitions.pathCount(),
                path -> sites.idOf(List.of(definitions.functionOf(path), definitions.siteOf(path))));
    }

    /** A series is one label in one epoch. Puts each action's in {@link #ofAction}. */
    private Tally findSeries(Milestones landmarks, IntColumn epochOfAction, Scratch scratch) {
        PairIds series = new PairIds();
        PairIds collectives = new PairIds();
        Tally tally = new Tally(scratch);
        for (int rank = 0; rank < program.ranks(); rank++) {
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                Program.Kind kind = program.kind(action);
                int id = NONE;
                if (kind.sends() || kind == Program.Kind.COLLECTIVE) {
                    int label = kind.sends()
                            ? labels.of(action)
                            : ~collectiveLabel(action, landmarks.contains(action), collectives);
                    id = series.idOf(epochOfAction.get(action), label);
                    tally.count(id, rank);
                }
                ofAction.set(action, id);
            }
        }
        return tally;
    }

    /** Without a communicator, only the call path tells which ranks call a collective together. */
    private int collectiveLabel(int action, boolean landmark, PairIds collectives) {
        int communicator = program.communicator(action);
        int path = program.path(action);
        if (landmark) {
            return collectives.idOf(NONE, definitions.functionOf(path));
        }
        return collectives.idOf(communicator, communicator == Definitions.UNKNOWN_COMMUNICATOR ? path : NONE);
    }

    private void number(Tally series, IntColumn epochOfAction, Scratch scratch) {
        IntPredicate isSplit = action ->
                program.kind(action).sends() && (unordered.get(action) || !series.isEven(ofAction.get(action)));
        Directions split = new Directions(
                program, action -> isSplit.test(action) ? ofAction.get(action) : NONE, isThreaded, scratch);
        PairIds directions = new PairIds();
        PairIds families = new PairIds();
        Tally tally = new Tally(scratch);
        for (int rank = 0; rank < program.ranks(); rank++) {
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                int id = ofAction.get(action);
                if (id == NONE) {
                    continue;
                }
                int direction = directions.idOf(id, isSplit.test(action) ? split.of(id, rank, action) : 0);
                int given = givenFamily(action);
                int family = given == NONE
                        ? families.idOf(direction, tally.count(direction, rank))
                        : families.idOf(NONE, given);
                ofAction.set(action, family);
                if (family == epochs.size()) {
                    epochs.add(epochOfAction.get(action));
                }
            }
        }
    }

    /** A number for the family of a send that is not found by counting; else {@link #NONE}. */
    private int givenFamily(int action) {
        return lapses.isPresent() && lapses.get().mends(action) ? lapses.get().familyOf(action) : program.round(action);
    }

    /** False if two sends are of different turns of a loop, where a lapse or threads may have put them side by side. */
    public boolean mayShareATurn(int one, int other) {
        return lapses.isEmpty()
                || !(isThreaded || lapses.get().mends(one) || lapses.get().mends(other))
                || lapses.get().mayShareATurn(one, other);
    }

    /** The first send of each channel that skips or adds some in turns that cannot be told. */
    public int[] unplacedLapses() {
        return lapses.map(Lapses::unplaced).orElse(new int[0]);
    }

    public Sequences sequences() {
        return sequences;
    }

    public boolean isThreaded() {
        return isThreaded;
    }

    public Labels labels() {
        return labels;
    }

    public int count() {
        return epochs.size();
    }

    /** The family of a send or a collective; {@link #NONE} for other actions. */
    public int of(int action) {
        return ofAction.get(action);
    }

    /** Puts a send into another family, or into a new one whose id is {@link #count}. */
    public void move(int send, int family) {
        if (family == count()) {
            epochs.add(epochs.get(of(send)));
        }
        ofAction.set(send, family);
    }

    /** The sends in the order that the senders' programs imply, without a look at any receive. */
    public IntColumn sendsInOrder(Scratch scratch) {
        Digraph graph = new Digraph(count(), scratch);
        int lastEpoch = 0;
        for (int rank = 0; rank < program.ranks(); rank++) {
            int previous = NONE;
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                if (of(action) != NONE) {
                    graph.link(previous == NONE ? of(action) : previous, of(action));
                    previous = of(action);
                    lastEpoch = Math.max(lastEpoch, epochs.get(previous));
                }
            }
        }
        Digraph.Components components = graph.components();
        IntColumn depths = scratch.ints(components.count());
        for (int component = 0; component < components.count(); component++) {
            int next = depths.get(component) + 1;
            components.forEachSuccessor(component, successor -> depths.raise(successor, next));
        }
        IntUnaryOperator depth = action -> program.kind(action).sends() ? depths.get(components.of(of(action))) : NONE;
        return Buckets.sort(program.count(), components.count(), depth, scratch)
                .thenBy(lastEpoch + 1, send -> epochs.get(of(send)), scratch)
                .items();
    }
}
