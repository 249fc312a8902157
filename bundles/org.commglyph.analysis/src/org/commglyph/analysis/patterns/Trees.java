package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/** Joins consecutive candidates that are the levels of a tree, or the turns of a fan in each of several teams. */
final class Trees implements Joiner {
    /** More than any tree has. The limit keeps a trace of tiny rounds linear. */
    private static final int MOST_LEVELS = 48;

    private static final int TRIES = 3;

    private final Messages messages;
    private final int worldSize;
    private final Namer namer;
    private final Joiner next;

    /** Together they have no more messages than a tree of all ranks, unless there is only one. */
    private final List<Candidate> levels = new ArrayList<>();

    private int size;

    Trees(Trace trace, Namer namer, Joiner next) {
        messages = trace.messages();
        worldSize = trace.ranks();
        this.namer = namer;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        while (!levels.isEmpty() && (size + candidate.size() >= worldSize || levels.size() == MOST_LEVELS)) {
            passOldest();
        }
        levels.add(candidate);
        size += candidate.size();
    }

    @Override
    public void finish() {
        while (!levels.isEmpty()) {
            passOldest();
        }
        next.finish();
    }

    /** Passes on the largest tree that begins with the oldest candidate, or else that candidate. */
    private void passOldest() {
        IntArrayList counts = levels.size() > 1 ? forests() : new IntArrayList();
        for (int tries = 0; tries < TRIES && !counts.isEmpty(); tries++) {
            int count = counts.popInt();
            Candidate joined = namer.name(Candidate.messagesOf(levels.subList(0, count)));
            Kind kind = joined.formula().kind();
            // A single fan may run on past these candidates, and is left to Fans.
            boolean isFans = Fans.isFan(joined) && count < MOST_LEVELS;
            if ((kind == Kind.TREE || isFans) && joined.parts().get(0).fit().extra() == 0) {
                pass(joined, count);
                return;
            }
        }
        pass(levels.get(0), 1);
    }

    private void pass(Candidate candidate, int count) {
        levels.subList(0, count).clear();
        size -= candidate.size();
        next.add(candidate);
    }

    /** The numbers of levels whose ranks and messages could be those of equal trees, and are not one star. */
    private IntArrayList forests() {
        IntArrayList counts = new IntArrayList();
        Int2IntOpenHashMap degrees = new Int2IntOpenHashMap();
        int edges = 0;
        int busiest = 0;
        for (int level = 0; level < levels.size(); level++) {
            for (int message : levels.get(level).messages()) {
                edges++;
                busiest = Math.max(
                        busiest,
                        1
                                + Math.max(
                                        degrees.addTo(messages.sender(message), 1),
                                        degrees.addTo(messages.receiver(message), 1)));
            }
            int trees = degrees.size() - edges;
            boolean areEqual =
                    trees > 0 && degrees.size() % trees == 0 && degrees.size() / trees >= TeamFinder.SMALLEST;
            if (level > 0
                    && busiest < edges
                    && (areEqual || trees > 0 && Fit.tolerates(worldSize - 1L - edges, edges))) {
                counts.add(level + 1);
            }
        }
        return counts;
    }
}
