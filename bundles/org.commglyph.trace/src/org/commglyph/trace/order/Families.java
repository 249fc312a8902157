package org.commglyph.trace.order;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Sorts sends and collectives into families: those that are probably one act of the program, each on its own rank.
 *
 * <p>Where all ranks that use a label in an epoch use it equally often, their k-th sends are a family. Otherwise some
 * ranks skip a direction, and the k-th sends with the same displacement are. Families are numbered by first appearance
 * in rank order.
 */
public final class Families {
    public static final int NONE = -1;

    private final Program program;
    private final Definitions definitions;
    private final Labels labels;
    private final IntColumn ofAction;
    private final IntColumn epochs;

    public Families(Program program, Definitions definitions, Scratch scratch) {
        this.program = program;
        this.definitions = definitions;
        Landmarks landmarks = new Landmarks(program, definitions, scratch);
        IntColumn epochOfAction = landmarks.epochs(scratch);
        labels = new Labels(program, epochOfAction, scratch);
        ofAction = scratch.ints(program.count());
        epochs = scratch.ints();

        number(findSeries(landmarks, epochOfAction, scratch), epochOfAction, scratch);
    }

    /** A series is one label in one epoch. Puts each action's in {@link #ofAction}. */
    private Tally findSeries(Landmarks landmarks, IntColumn epochOfAction, Scratch scratch) {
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
        PairIds directions = new PairIds();
        PairIds families = new PairIds();
        Tally tally = new Tally(scratch);
        for (int rank = 0; rank < program.ranks(); rank++) {
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                int id = ofAction.get(action);
                if (id == NONE) {
                    continue;
                }
                boolean byDisplacement = program.kind(action).sends() && !series.isEven(id);
                int direction = directions.idOf(id, byDisplacement ? program.receiver(action) - rank : 0);
                int family = families.idOf(direction, tally.count(direction, rank));
                ofAction.set(action, family);
                if (family == epochs.size()) {
                    epochs.add(epochOfAction.get(action));
                }
            }
        }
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
