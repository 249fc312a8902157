package org.commglyph.analysis.compare;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/**
 * Where a landmark cuts a run. Each rank is cut at its own call, so that the same calls count however the ranks' clocks
 * and speeds differ. A rank with no such call is cut when the last other one has ended its own.
 */
final class Frontier {
    private final Trace trace;
    private final Calls calls;
    private final Extent extent;
    /** For each rank its call; none at all for a run's start or end. */
    private final int[] ofRank;

    private final boolean isStart;
    private final boolean isInit;
    private final Moment moment;

    Frontier(Entrant entrant, Landmark landmark, Synonyms synonyms) throws TraceException {
        trace = entrant.trace();
        calls = trace.calls();
        extent = entrant.delays().extent();
        boolean isWithinMpi = trace.habits().contains(Habit.WITHIN_MPI);
        isInit = landmark.equals(Landmark.INIT);
        boolean beginsAtInit = isInit && isWithinMpi;
        isStart = landmark.equals(Landmark.START) || beginsAtInit;
        if (isStart || landmark.equals(Landmark.END) || landmark.equals(Landmark.FINALIZE) && isWithinMpi) {
            ofRank = new int[0];
            moment = new Moment(
                    beginsAtInit ? extent.runStart() : edge(),
                    isStart ? 0 : entrant.run().steps().count());
            return;
        }
        BitSet paths = pathsOf(landmark, synonyms);
        ofRank = IntStream.range(0, trace.ranks())
                .map(rank -> find(rank, paths, landmark.turn()))
                .toArray();
        int[] ranks = IntStream.range(0, ofRank.length)
                .filter(rank -> ofRank[rank] != Calls.NONE)
                .toArray();
        if (ranks.length == 0) {
            long most = IntStream.range(0, ofRank.length)
                    .mapToLong(rank -> callsOn(rank, paths).count())
                    .max()
                    .orElse(0);
            throw new TraceException(
                    entrant.name(),
                    "has no landmark " + landmark.text() + ": "
                            + (most == 0
                                    ? "no rank calls " + landmark.function()
                                    : "a rank has at most " + Words.count(most, "call") + " of "
                                            + landmark.function()));
        }
        moment = new Moment(
                IntStream.of(ranks).mapToLong(this::timeOn).max().orElseThrow(),
                IntStream.of(ranks)
                        .map(rank -> stepAfter(entrant.run(), rank))
                        .max()
                        .orElseThrow());
    }

    /** The trace's start or end. */
    private long edge() {
        return isStart ? trace.summary().start() : trace.summary().end();
    }

    private BitSet pathsOf(Landmark landmark, Synonyms synonyms) {
        Definitions definitions = trace.definitions();
        BitSet paths = new BitSet();
        for (int path = 1; path < definitions.pathCount(); path++) {
            Function function = definitions.function(definitions.functionOf(path));
            paths.set(
                    path,
                    synonyms.answersTo(function, landmark.function())
                            || landmark.equals(Landmark.INIT) && function.isInit());
        }
        return paths;
    }

    private int firstOn(int rank) {
        return calls.first(trace.locations().first(rank));
    }

    /** Of its main thread. */
    private IntStream callsOn(int rank, BitSet paths) {
        int location = trace.locations().first(rank);
        return IntStream.range(
                        firstOn(rank),
                        calls.first(Math.min(location + 1, trace.locations().first(rank + 1))))
                .filter(call -> paths.get(calls.path(call)));
    }

    private int find(int rank, BitSet paths, int turn) {
        return (turn == Landmark.LAST
                        ? callsOn(rank, paths).max()
                        : callsOn(rank, paths).skip(turn - 1L).findFirst())
                .orElse(Calls.NONE);
    }

    /** The first call that follows one and all that it calls. */
    private int after(int call) {
        int next = call + 1;
        while (next < calls.count() && calls.parent(next) >= call) {
            next++;
        }
        return next;
    }

    private int stepAfter(Run run, int rank) {
        Actions actions = trace.actions();
        int end = after(ofRank[rank]);
        return IntStream.range(actions.first(rank), actions.first(rank + 1))
                .filter(action -> actions.call(action) >= firstOn(rank)
                        && actions.call(action) < end
                        && actions.takesStep(action))
                .map(action -> run.steps().ofAction(action) + 1)
                .max()
                .orElse(0);
    }

    Moment moment() {
        return moment;
    }

    /** How long before the last rank the first one passes it. */
    long spread() {
        return isInit
                ? 0
                : IntStream.range(0, ofRank.length)
                        .mapToLong(rank -> moment.time() - timeOn(rank))
                        .max()
                        .orElse(0);
    }

    /** From when a rank's time counts after it. Waiting for others to leave MPI_Init is start-up. */
    long beginOn(int rank) {
        return isInit ? moment.time() : timeOn(rank);
    }

    long timeOn(int rank) {
        return ofRank.length == 0 ? edge() : ofRank[rank] == Calls.NONE ? moment.time() : calls.end(ofRank[rank]);
    }

    /**
     * A location's first call that begins after it. Times alone cannot tell, since a simulator's calls may take none.
     */
    int callAfter(int location) {
        int rank = trace.locations().rank(location);
        return ofRank.length == 0
                ? calls.first(isStart ? location : location + 1)
                : ofRank[rank] != Calls.NONE && location == trace.locations().first(rank)
                        ? after(ofRank[rank])
                        : calls.firstFrom(location, timeOn(rank));
    }
}
