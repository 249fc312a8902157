package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.order.steps.Traffic;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Sorts the messages into pieces, the least that an operation is made of. What the messages of a piece are like is
 * judged on a sample of the ranks, so that it takes no longer for a million.
 */
final class Pieces {
    private static final int SAMPLED_RANKS = 128;

    /** Of one piece and rank, so many sends and receives are sampled. */
    private static final int SAMPLED_ACTIONS = 1024;

    /** The messages of one call path in one pattern. */
    static final class Piece {
        final int id;
        final int path;
        final Pattern pattern;
        final Purpose purpose;
        /** The size of their communicators. */
        final int among;

        /** Without lines: whether they go to one partner at a time, and not to several at once. */
        final boolean isPairwise;

        /** The sampled ranks' sends and receives, ascending. */
        final IntArrayList sampled = new IntArrayList();

        /** One of its messages. */
        int first;

        long messages;
        int firstStep = Integer.MAX_VALUE;
        int lastStep;

        Piece(int id, int path, Pattern pattern, Purpose purpose, int among, boolean isPairwise) {
            this.purpose = purpose;
            this.among = among;
            this.id = id;
            this.path = path;
            this.pattern = pattern;
            this.isPairwise = isPairwise;
        }
    }

    final Run run;
    final Scratch scratch;
    final List<Piece> all = new ArrayList<>();

    /** The sampled ranks, ascending. The first and the last are among them, since they lie on a grid's edges. */
    final int[] sample;

    private final Actions actions;
    private final IntColumn ofMessage;
    private final Interned<List<CallSite>> places = new Interned<>();
    private final Int2IntOpenHashMap placeOfPath = new Int2IntOpenHashMap();

    /** It fills {@code ofMessage}. */
    Pieces(Run run, ProcessGrid.Seating seating, IntColumn ofMessage, Scratch scratch, Progress progress) {
        this.ofMessage = ofMessage;
        this.run = run;
        this.scratch = scratch;
        actions = run.trace().actions();
        sample = sampleOf(run.trace().ranks(), seating);
        BitSet pairwise = run.patterns().mayMixPhases() ? pairwiseMessages() : new BitSet();
        Traffic traffic = run.steps().traffic();
        int messages = run.trace().messages().count();
        PairIds ids = new PairIds();
        PairIds calls = new PairIds();
        Definitions definitions = run.trace().definitions();
        boolean isCharm = run.trace().isCharm();
        int purposes = Purpose.values().length;
        ofMessage.reserve(messages);
        for (int message = 0; message < messages; message++) {
            progress.count("Finding operations", message, messages);
            Pattern pattern = run.patterns().ofMessage(message);
            Purpose purpose = isCharm ? run.trace().purposeOf(message) : Purpose.PROGRAM;
            int sort = pattern.index() * purposes + purpose.ordinal();
            int among = definitions
                    .communicator(run.trace().messages().communicator(message))
                    .size();
            int call = calls.idOf(traffic.path(message), among);
            int id = ids.idOf(call, pairwise.get(message) ? ~sort : sort);
            if (id == all.size()) {
                all.add(new Piece(id, traffic.path(message), pattern, purpose, among, pairwise.get(message)));
            }
            Piece piece = all.get(id);
            piece.first = piece.messages++ == 0 ? message : piece.first;
            piece.firstStep = Math.min(piece.firstStep, run.steps().ofSend(message));
            piece.lastStep = Math.max(piece.lastStep, run.steps().ofSend(message));
            ofMessage.set(message, id);
        }
        IntStream.of(sample).forEach(this::sample);
    }

    private static int[] sampleOf(int ranks, ProcessGrid.Seating seating) {
        return ranks <= SAMPLED_RANKS
                ? IntStream.range(0, ranks).toArray()
                : IntStream.concat(
                                IntStream.of(seating.first(), seating.first() + seating.size() - 1),
                                new Random(1).ints(SAMPLED_RANKS, 0, ranks))
                        .sorted()
                        .distinct()
                        .toArray();
    }

    private void sample(int rank) {
        Int2IntOpenHashMap taken = new Int2IntOpenHashMap();
        for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
            if (actions.kind(action).hasMessage() && taken.addTo(of(actions.message(action)), 1) < SAMPLED_ACTIONS) {
                all.get(of(actions.message(action))).sampled.add(action);
            }
        }
    }

    /** A burst is a rank's sends in a row. One with one partner between two with several belongs with those. */
    private BitSet pairwiseMessages() {
        BitSet pairwise = new BitSet();
        for (int rank = 0; rank < actions.ranks(); rank++) {
            int last = actions.first(rank + 1);
            int lone = Actions.NONE;
            boolean wasWide = false;
            for (int first = actions.first(rank); first < last; first++) {
                if (actions.kind(first).sends()) {
                    int end = first + 1;
                    boolean isWide = false;
                    for (; end < last && actions.kind(end).sends(); end++) {
                        isWide |= actions.receiver(end) != actions.receiver(first);
                    }
                    for (int send = first; send < end; send++) {
                        pairwise.set(actions.message(send), !isWide);
                    }
                    if (isWide && lone != Actions.NONE) {
                        pairwise.clear(actions.message(lone));
                    }
                    lone = wasWide && !isWide ? first : Actions.NONE;
                    wasWide = isWide;
                    first = end;
                }
            }
        }
        return pairwise;
    }

    /** The same for the paths that have one site, and one caller outside any wrapper. */
    int placeOf(int path) {
        return placeOfPath.computeIfAbsent(
                path,
                any -> places.idOf(List.of(
                        Sends.siteOf(run, path), run.trace().definitions().siteOf(path))));
    }

    /** A message's piece, as an index into {@link #all}. */
    int of(int message) {
        return ofMessage.get(message);
    }
}
