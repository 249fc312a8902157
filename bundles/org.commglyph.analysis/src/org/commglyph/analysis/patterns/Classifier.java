package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;

/** Splits a round into its parts and names them. */
final class Classifier {
    /** Even/odd code sends in two turns. A longer chain of sends that each wait for the one before is a pipeline. */
    private static final int LONGEST_CHAIN = 2;

    private final Messages messages;
    private final Steps steps;
    private final int worldSize;

    Classifier(Trace trace, Steps steps) {
        this.steps = steps;
        messages = trace.messages();
        worldSize = trace.ranks();
    }

    /** Every message of the round is in exactly one of the parts. */
    List<Part> partsOf(int round) {
        List<int[]> strands = steps.rounds().strands(round);
        Part whole = name(join(strands));
        if (whole.fit().isNamed() || strands.size() == 1) {
            return List.of(whole);
        }
        List<Part> parts = strands.stream().map(this::name).toList();
        // Exceptions in several directions are no accident, but the edges of a shape that has no name here.
        boolean systematic = parts.size() > 2
                && parts.stream().filter(part -> part.fit().exceptions() > 0).count() > 1;
        Predicate<Part> stands =
                part -> part.fit().isNamed() && !(systematic && part.fit().exceptions() > 0);
        List<Part> named = new ArrayList<>(parts.stream().filter(stands).toList());
        int[] rest =
                join(parts.stream().filter(stands.negate()).map(Part::messages).toList());
        if (rest.length > 0) {
            named.add(new Part(Fit.IRREGULAR, rest));
        }
        return named;
    }

    private static int[] join(List<int[]> strands) {
        return strands.size() == 1
                ? strands.get(0)
                : strands.stream().flatMapToInt(IntStream::of).toArray();
    }

    private Part name(int[] ids) {
        Fit fit = ShiftFinder.find(Pairs.of(ids, messages), worldSize);
        return new Part(fit.isNamed() && isPipeline(ids) ? Fit.IRREGULAR : fit, ids);
    }

    private boolean isPipeline(int[] ids) {
        long[] byStep = new long[ids.length];
        Arrays.setAll(byStep, index -> PairIds.pack(steps.ofSend(ids[index]), ids[index]));
        Arrays.sort(byStep);
        if ((byStep[ids.length - 1] >> 32) - (byStep[0] >> 32) < 2 * LONGEST_CHAIN) {
            return false;
        }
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
}
