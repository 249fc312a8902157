package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Messages;

/**
 * Joins consecutive rounds from one call, in which each rank sends to one other after another, until it has met all.
 */
final class AllToAlls implements Joiner {
    private final Messages messages;
    private final Sources sources;
    private final Namer namer;
    private final Joiner next;
    private final List<Candidate> turns = new ArrayList<>();

    /** The ranks that the first sender has met. It stands for all, until the turns are checked together. */
    private IntSet met = new IntOpenHashSet();

    AllToAlls(Messages messages, Sources sources, Namer namer, Joiner next) {
        this.messages = messages;
        this.sources = sources;
        this.namer = namer;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        int first = candidate.firstMessage();
        if (!turns.isEmpty()
                && (candidate.size() != turns.get(0).size()
                        || sources.pathOf(candidate) != sources.pathOf(turns.get(0))
                        || messages.sender(first)
                                != messages.sender(turns.get(0).firstMessage())
                        || met.contains(messages.receiver(first)))) {
            pass();
        }
        if (candidate.size() < TeamFinder.SMALLEST) {
            next.add(candidate);
        } else {
            turns.add(candidate);
            met.add(messages.receiver(first));
        }
    }

    @Override
    public void finish() {
        pass();
        next.finish();
    }

    private void pass() {
        turns.stream().limit(1).forEach(turn -> met.add(messages.sender(turn.firstMessage())));
        Optional<Candidate> joined =
                met.size() >= TeamFinder.SMALLEST && turns.get(0).size() % met.size() == 0
                        ? Optional.of(namer.name(Candidate.messagesOf(turns)))
                                .filter(all -> all.isExact() && all.formula().kind() == Kind.ALL_TO_ALL)
                        : Optional.empty();
        joined.map(List::of).orElse(turns).forEach(next::add);
        turns.clear();
        met = new IntOpenHashSet();
    }
}
