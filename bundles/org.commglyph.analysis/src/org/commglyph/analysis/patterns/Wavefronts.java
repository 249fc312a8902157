package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Chain;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Ends;
import org.commglyph.trace.store.PairIds;

/**
 * Joins pipelines that run at the same time along different axes into one sweep. Along a short axis a pipeline looks
 * like an offset whose sends take several steps.
 */
final class Wavefronts implements Joiner {
    /** Even/odd code sends in two turns. A longer chain of sends that each wait for the one before is a pipeline. */
    private static final int LONGEST_CHAIN = 2;

    static final int MOST_AXES = 4;

    private final Ends messages;
    private final Steps steps;
    private final Sources sources;
    private final Joiner next;
    private final List<Candidate> sweep = new ArrayList<>();
    private int lastStep;

    Wavefronts(Ends messages, Steps steps, Sources sources, Joiner next) {
        this.messages = messages;
        this.sources = sources;
        this.steps = steps;
        this.next = next;
    }

    private static IntSummaryStatistics sendSteps(int[] ids, Steps steps) {
        IntSummaryStatistics sends = new IntSummaryStatistics();
        for (int id : ids) {
            sends.accept(steps.ofSend(id));
        }
        return sends;
    }

    static boolean isPipeline(int[] ids, Ends messages, Steps steps) {
        IntSummaryStatistics sends = sendSteps(ids, steps);
        if (sends.getMax() - sends.getMin() < 2 * LONGEST_CHAIN) {
            return false;
        }
        if (steps.isThreaded() && !allWait(ids, messages, steps)) {
            return false;
        }
        long[] byStep = new long[ids.length];
        Arrays.setAll(byStep, index -> PairIds.pack(steps.ofSend(ids[index]), ids[index]));
        Arrays.sort(byStep);
        Int2IntOpenHashMap receivedAt = new Int2IntOpenHashMap();
        Int2IntOpenHashMap chains = new Int2IntOpenHashMap();
        for (long entry : byStep) {
            int message = (int) entry;
            int sender = messages.sender(message);
            int chain = 1 + (receivedAt.get(sender) < steps.ofSend(message) ? chains.get(sender) : 0);
            if (chain > LONGEST_CHAIN) {
                return true;
            }
            chains.put(messages.receiver(message), chain);
            receivedAt.put(messages.receiver(message), steps.ofReceive(message));
        }
        return false;
    }

    /** Whether every rank receives before it sends. Among threads, some do so by accident. */
    private static boolean allWait(int[] ids, Ends messages, Steps steps) {

        Int2IntOpenHashMap receivedAt = new Int2IntOpenHashMap();
        IntStream.of(ids).forEach(id -> receivedAt.mergeInt(messages.receiver(id), steps.ofReceive(id), Math::min));
        return IntStream.of(ids).allMatch(id -> receivedAt.get(messages.sender(id)) <= steps.ofSend(id));
    }

    static Candidate along(List<Part> offsets) {
        List<Part> parts = offsets.stream()
                .sorted(Comparator.comparingInt(Wavefronts::reach))
                .toList();
        return new Candidate(
                new Chain(
                        Kind.WAVEFRONT,
                        parts.stream()
                                .map(part -> (Direct) part.fit().formula())
                                .toList()),
                parts);
    }

    private static int reach(Part offset) {
        return Math.abs(offset.fit().formula().shift().orElseThrow().stride());
    }

    @Override
    public void add(Candidate candidate) {
        Kind kind = candidate.formula().kind();
        IntSummaryStatistics sends = sendSteps(candidate.messages(), steps);
        // An extra message takes a step of its own in any offset.
        boolean isStaggered = sends.getMin() < sends.getMax()
                && candidate.parts().get(0).fit().extra() == 0;
        if (kind != Kind.WAVEFRONT && !(kind == Kind.OFFSET && isStaggered)) {
            passSweep();
            next.add(candidate);
            return;
        }
        if (sends.getMin() > lastStep
                || sweep.stream().anyMatch(other -> !sources.shareAFile(other, candidate))
                || parts().anyMatch(one -> candidate.parts().stream().anyMatch(other -> reach(one) == reach(other)))) {
            passSweep();
        }
        lastStep = Math.max(sweep.isEmpty() ? 0 : lastStep, sends.getMax());
        sweep.add(candidate);
    }

    private Stream<Part> parts() {
        return sweep.stream().flatMap(candidate -> candidate.parts().stream());
    }

    @Override
    public void finish() {
        passSweep();
        next.finish();
    }

    private void passSweep() {
        if (sweep.size() > 1
                && parts().count() <= MOST_AXES
                && (sweep.stream().anyMatch(each -> each.formula().kind() == Kind.WAVEFRONT)
                        || isPipeline(Candidate.messagesOf(sweep), messages, steps))) {
            next.add(along(parts().toList()));
        } else {
            sweep.forEach(next::add);
        }
        sweep.clear();
    }
}
