package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.PairIds;

/**
 * A rank that makes its call from another place, such as inside a timer's region, falls out of its round. This puts
 * such messages back where a formula misses them at the same steps, and passes all candidates on in order.
 */
final class Strays implements Joiner {
    private static final int WINDOW = 32;

    /** A candidate, and the steps from its first send to its last receive. */
    private record Placed(Candidate candidate, int firstStep, int lastStep) {
        boolean overlaps(Placed other) {
            return other.firstStep <= lastStep && other.lastStep >= firstStep;
        }
    }

    private final Messages messages;
    private final Steps steps;
    private final Joiner next;
    private final List<Placed> window = new ArrayList<>();

    Strays(Messages messages, Steps steps, Joiner next) {
        this.messages = messages;
        this.steps = steps;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        if (candidate.isExact() && window.isEmpty()) {
            next.add(candidate);
            return;
        }
        int firstStep = Integer.MAX_VALUE;
        int lastStep = Integer.MIN_VALUE;
        for (int id : candidate.messages()) {
            firstStep = Math.min(firstStep, steps.ofSend(id));
            lastStep = Math.max(lastStep, steps.ofReceive(id));
        }
        window.add(new Placed(candidate, firstStep, lastStep));
        if (window.size() > WINDOW) {
            passOldest();
            // An exact candidate neither misses a message nor strays.
            while (!window.isEmpty() && window.get(0).candidate.isExact()) {
                next.add(window.remove(0).candidate);
            }
        }
    }

    @Override
    public void finish() {
        while (!window.isEmpty()) {
            passOldest();
        }
        next.finish();
    }

    private void passOldest() {
        for (int other = 1; other < window.size(); other++) {
            Placed oldest = window.get(0);
            Placed later = window.get(other);
            Optional<Placed> joined =
                    oldest.overlaps(later) ? join(oldest, later).or(() -> join(later, oldest)) : Optional.empty();
            if (joined.isPresent()) {
                window.set(0, joined.get());
                window.remove(other--);
            }
        }
        next.add(window.remove(0).candidate);
    }

    private Optional<Placed> join(Placed host, Placed stray) {
        if (stray.candidate.isNamed() || stray.candidate.size() > host.candidate.missing()) {
            return Optional.empty();
        }
        IntArrayList left = IntArrayList.of(stray.candidate.messages().clone());
        List<Part> filled =
                host.candidate.parts().stream().map(part -> fill(part, left)).toList();
        return left.isEmpty()
                ? Optional.of(
                        new Placed(new Candidate(host.candidate.formula(), filled), host.firstStep, host.lastStep))
                : Optional.empty();
    }

    /** Moves the strays that a part misses into it. */
    private Part fill(Part part, IntArrayList strays) {
        if (!(part.fit().formula() instanceof Direct formula) || part.fit().missing() == 0) {
            return part;
        }
        Pairs present = Pairs.of(part.messages(), messages);
        LongOpenHashSet taken = new LongOpenHashSet();
        IntArrayList ids = new IntArrayList(part.messages());
        IntArrayList others = new IntArrayList();
        for (int id : strays.toIntArray()) {
            int sender = messages.sender(id);
            int receiver = messages.receiver(id);
            boolean isMissed = formula.describes(sender, receiver)
                    && !present.contains(sender, receiver)
                    && taken.add(PairIds.pack(sender, receiver));
            (isMissed ? ids : others).add(id);
        }
        strays.clear();
        strays.addAll(others);
        return Part.of(formula, ids.toIntArray(), messages);
    }
}
