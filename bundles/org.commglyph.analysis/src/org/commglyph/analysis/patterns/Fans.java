package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * A rank that serves the others one after another makes as many rounds, and other rounds may come between. This holds
 * back what could be such rounds, and at the end finds the fans among them along each rank's program.
 */
final class Fans implements Joiner {
    private static final int FEWEST_RAYS = 3;

    /** A rank's messages of one call and direction, until a partner repeats. */
    private record Turn(IntArrayList messages, IntSet partners) {}

    private final Trace trace;
    private final Messages messages;
    private final Namer namer;
    private final Joiner next;
    private final IntColumn held;
    private final IntColumn endsOfCandidates;
    private final BitSet free = new BitSet();

    Fans(Trace trace, Namer namer, Scratch scratch, Joiner next) {
        this.trace = trace;
        this.namer = namer;
        this.next = next;
        messages = trace.messages();
        held = scratch.ints();
        endsOfCandidates = scratch.ints();
    }

    @Override
    public void add(Candidate candidate) {
        boolean isOpen = !candidate.isNamed() || isFan(candidate) && !candidate.isExact();
        if (!isOpen || TeamFinder.hub(candidate.messages(), messages).isEmpty()) {
            next.add(candidate);
            return;
        }
        for (int message : candidate.messages()) {
            held.add(message);
            free.set(message);
        }
        endsOfCandidates.add(held.size());
    }

    @Override
    public void finish() {
        // A tag may be the partner's number, or tell a header from its data. A chare's is the method that it calls.
        for (boolean byTag : new boolean[] {trace.isByChare(), true}) {
            for (int rank = 0; rank < trace.ranks() && !free.isEmpty(); rank++) {
                search(rank, byTag);
            }
        }
        for (int candidate = 0, start = 0;
                candidate < endsOfCandidates.size();
                start = endsOfCandidates.get(candidate++)) {
            int[] rest = IntStream.range(start, endsOfCandidates.get(candidate))
                    .map(held::get)
                    .filter(free::get)
                    .toArray();
            if (rest.length > 0 && !passIfFan(rest)) {
                next.add(Candidate.irregular(rest));
            }
        }
        next.finish();
    }

    private void search(int rank, boolean byTag) {
        Actions actions = trace.actions();
        Map<List<Integer>, Turn> turns = new LinkedHashMap<>();
        for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
            boolean sends = actions.kind(action).sends();
            if ((sends || actions.kind(action) == Program.Kind.RECEIVE) && free.get(actions.message(action))) {
                int message = actions.message(action);
                int partner = sends ? messages.receiver(message) : messages.sender(message);
                Turn turn = turns.computeIfAbsent(
                        List.of(sends ? 1 : 0, actions.path(action), byTag ? messages.tag(message) : 0),
                        any -> new Turn(new IntArrayList(), new IntOpenHashSet()));
                if (turn.partners.contains(partner)) {
                    close(turn);
                }
                turn.messages.add(message);
                turn.partners.add(partner);
            }
        }
        turns.values().forEach(this::close);
    }

    private void close(Turn turn) {
        passIfFan(turn.messages.intStream().filter(free::get).toArray());
        turn.messages.clear();
        turn.partners.clear();
    }

    private boolean passIfFan(int[] ids) {
        Candidate candidate = ids.length < FEWEST_RAYS ? Candidate.irregular(ids) : namer.name(ids);
        if (isFan(candidate)) {
            IntStream.of(ids).forEach(free::clear);
            next.add(candidate);
        }
        return isFan(candidate);
    }

    static boolean isFan(Candidate candidate) {
        return candidate.formula().kind() == Kind.ONE_TO_ALL
                || candidate.formula().kind() == Kind.ALL_TO_ONE;
    }
}
