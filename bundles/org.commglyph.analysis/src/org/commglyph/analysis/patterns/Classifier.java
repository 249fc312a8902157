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
    private final GridFinder grids;

    Classifier(Trace trace, Steps steps) {
        this.steps = steps;
        messages = trace.messages();
        worldSize = trace.ranks();
        grids = new GridFinder(worldSize);
    }

    /** Every message of the round is in exactly one of the findings. */
    List<Finding> findingsOf(int round) {
        List<int[]> strands = steps.rounds().strands(round);
        int[] all = join(strands);
        Finding whole = name(all);
        if (whole.formula().kind() != Kind.IRREGULAR || strands.size() == 1) {
            return List.of(whole);
        }
        List<Finding> each = strands.stream().map(this::name).toList();
        // Exceptions in several directions are no accident, but the edges of a shape that has no name here.
        boolean systematic = each.size() > 2
                && each.stream().filter(finding -> finding.exceptions() > 0).count() > 1;
        Predicate<Finding> stands =
                finding -> finding.formula().kind() != Kind.IRREGULAR && !(systematic && finding.exceptions() > 0);
        List<Finding> named = new ArrayList<>(each.stream().filter(stands).toList());
        int[] rest = join(
                each.stream().filter(stands.negate()).map(Finding::messages).toList());
        if (rest.length > 0) {
            named.add(Finding.of(new Part(Fit.IRREGULAR, rest)));
        }
        return named;
    }

    private static int[] join(List<int[]> strands) {
        return strands.size() == 1
                ? strands.get(0)
                : strands.stream().flatMapToInt(IntStream::of).toArray();
    }

    private Finding name(int[] ids) {
        Part part = new Part(DirectFinder.find(Pairs.of(ids, messages), worldSize), ids);
        Finding best = part.fit().isExact()
                ? Finding.of(part)
                : grids.find(ids, messages)
                        .filter(onGrid -> !part.fit().isNamed()
                                || onGrid.exceptions() < part.fit().exceptions())
                        .orElse(Finding.of(part));
        Kind kind = best.formula().kind();
        // Ranks that wait in turn are what a tree is, but make anything else a pipeline.
        if (kind == Kind.IRREGULAR || kind == Kind.TREE || kind == Kind.ALL_TO_ALL || !isPipeline(ids)) {
            return best;
        }
        boolean sweeps =
                best.parts().stream().allMatch(each -> each.fit().formula().kind() == Kind.OFFSET);
        return sweeps ? Wavefronts.along(best.parts()) : Finding.of(new Part(Fit.IRREGULAR, ids));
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
