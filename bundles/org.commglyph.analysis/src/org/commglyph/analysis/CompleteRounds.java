package org.commglyph.analysis;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;

/**
 * Finds what is settled in a trace that still grows. A rank may yet add to the round of its last move and to any
 * later one, so a round is complete once all ranks are past it.
 */
public final class CompleteRounds {
    /** A rank that has sat out more than so many steps, and half of all steps and of the time, is not waited for. */
    private static final int PATIENCE = 100;

    private CompleteRounds() {}

    /** All actions but the sends, receives and collectives of rounds that may not be complete. */
    public static BitSet actionsOf(Trace trace) {
        try (Run run = Run.of(trace, OptionalInt.empty(), Progress.NONE)) {
            Occurrences occurrences = run.patterns().occurrences();
            Actions actions = trace.actions();
            BitSet complete = new BitSet();
            complete.set(0, actions.count());
            BitSet open = open(run);
            IntStream.range(0, actions.count())
                    .filter(action ->
                            actions.kind(action).hasMessage() && open.get(occurrences.of(actions.message(action))))
                    .forEach(complete::clear);
            open.stream()
                    .filter(each -> occurrences.act(each) >= 0)
                    .flatMap(each -> run.steps().collectives().actions(occurrences.act(each)))
                    .forEach(complete::clear);
            return complete;
        }
    }

    /**
     * The occurrences that some rank is not past, that have a rank's last move, or that have a message under way.
     */
    private static BitSet open(Run run) {
        Trace trace = run.trace();
        Moves moves = run.steps().moves();
        Occurrences occurrences = run.patterns().occurrences();
        int first = firstOpenStep(trace, run.steps());
        BitSet open = new BitSet();
        BitSet last = new BitSet();
        IntStream.range(0, awaited(trace))
                .filter(rank -> moves.first(rank) < moves.first(rank + 1))
                .map(rank -> moves.first(rank + 1) - 1)
                .forEach(move -> {
                    last.set(moves.firstAction(move));
                    moves.forEachMessage(move, message -> open.set(occurrences.of(message)));
                });
        IntStream.range(0, trace.messages().count())
                .filter(message -> trace.messages().evidence(message) == Messages.Evidence.UNRECEIVED)
                .map(occurrences::of)
                .forEach(open::set);
        IntStream.range(0, occurrences.count())
                .filter(each -> occurrences.lastStep(each) >= first
                        || occurrences.act(each) >= 0
                                && run.steps()
                                        .collectives()
                                        .actions(occurrences.act(each))
                                        .anyMatch(last::get))
                .forEach(open::set);
        return open;
    }

    /** The ranks below this count. Where there are chares, the processors do not. */
    private static int awaited(Trace trace) {
        return trace.definitions().processors().map(ChareArray::first).orElse(trace.ranks());
    }

    private static int firstOpenStep(Trace trace, Steps steps) {
        Moves moves = steps.moves();
        long middle = trace.summary().start()
                + (trace.summary().end() - trace.summary().start()) / 2;
        int first = steps.count();
        for (int rank = 0; rank < awaited(trace); rank++) {
            int last = moves.first(rank + 1) - 1;
            int step = last < moves.first(rank) ? 0 : steps.of(last);
            int call = last < moves.first(rank) ? Calls.NONE : trace.actions().call(moves.firstAction(last));
            boolean sitsOut = steps.count() - step > Math.max(PATIENCE, steps.count() / 2)
                    && (call == Calls.NONE || trace.calls().start(call) < middle);
            first = sitsOut ? first : Math.min(first, step);
        }
        return first;
    }
}
