package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The occurrences of all patterns, by their first round. An occurrence is the parts of a round that have the same
 * formula and call sites, or all the parts of a composite.
 */
public final class Occurrences {
    private final Trace trace;
    private final Steps steps;
    private final IntColumn ofMessage;
    /** The messages, part after part, and the parts occurrence after occurrence. */
    private final IntColumn messages;

    private final IntColumn firstMessageOfPart;
    private final IntColumn firstPart;
    private final IntColumn missing;
    private final IntColumn extra;
    private final IntColumn firstSteps;
    private final IntColumn lastSteps;
    private final IntColumn lowestRanks;
    private final IntColumn highestRanks;
    private final LongColumn starts;
    private final LongColumn ends;
    private final LongColumn bytes;

    Occurrences(Trace trace, Steps steps, Scratch scratch) {
        this.trace = trace;
        this.steps = steps;
        ofMessage = scratch.ints(trace.messages().count());
        messages = scratch.ints();
        firstMessageOfPart = scratch.ints();
        firstPart = scratch.ints();
        missing = scratch.ints();
        extra = scratch.ints();
        firstSteps = scratch.ints();
        lastSteps = scratch.ints();
        lowestRanks = scratch.ints();
        highestRanks = scratch.ints();
        starts = scratch.longs();
        ends = scratch.longs();
        bytes = scratch.longs();
        firstMessageOfPart.add(0);
        firstPart.add(0);
    }

    void add(List<Part> parts) {
        int occurrence = count();
        int missed = 0;
        int added = 0;
        for (Part part : parts) {
            for (int message : part.messages()) {
                messages.add(message);
                ofMessage.set(message, occurrence);
            }
            firstMessageOfPart.add(messages.size());
            missed += part.fit().missing();
            added += part.fit().extra();
        }
        firstPart.add(firstMessageOfPart.size() - 1);
        missing.add(missed);
        extra.add(added);
        measure(occurrence);
    }

    private void measure(int occurrence) {
        Messages all = trace.messages();
        IntSummaryStatistics stepRange = new IntSummaryStatistics();
        IntSummaryStatistics rankRange = new IntSummaryStatistics();
        LongSummaryStatistics timeRange = new LongSummaryStatistics();
        long size = Messages.UNKNOWN_SIZE;
        for (int message : messages(occurrence)) {
            stepRange.accept(steps.ofSend(message));
            stepRange.accept(steps.ofReceive(message));
            rankRange.accept(all.sender(message));
            rankRange.accept(all.receiver(message));
            timeRange.accept(all.sendTime(message));
            timeRange.accept(all.receiveTime(message));
            size = Messages.addSizes(size, all.bytes(message));
        }
        firstSteps.add(stepRange.getMin());
        lastSteps.add(stepRange.getMax());
        lowestRanks.add(rankRange.getMin());
        highestRanks.add(rankRange.getMax());
        starts.add(timeRange.getMin());
        ends.add(timeRange.getMax());
        bytes.add(size);
    }

    public int count() {
        return missing.size();
    }

    public int of(int message) {
        return ofMessage.get(message);
    }

    public int messageCount(int occurrence) {
        return firstMessageOfPart.get(firstPart.get(occurrence + 1))
                - firstMessageOfPart.get(firstPart.get(occurrence));
    }

    public int[] messages(int occurrence) {
        return messagesOfParts(firstPart.get(occurrence), firstPart.get(occurrence + 1));
    }

    /** The messages of each part. */
    List<int[]> parts(int occurrence) {
        return IntStream.range(firstPart.get(occurrence), firstPart.get(occurrence + 1))
                .mapToObj(part -> messagesOfParts(part, part + 1))
                .toList();
    }

    int[] part(int occurrence, int part) {
        return messagesOfParts(firstPart.get(occurrence) + part, firstPart.get(occurrence) + part + 1);
    }

    private int[] messagesOfParts(int from, int to) {
        int first = firstMessageOfPart.get(from);
        int[] ids = new int[firstMessageOfPart.get(to) - first];
        Arrays.setAll(ids, index -> messages.get(first + index));
        return ids;
    }

    public int missing(int occurrence) {
        return missing.get(occurrence);
    }

    public int extra(int occurrence) {
        return extra.get(occurrence);
    }

    public int firstStep(int occurrence) {
        return firstSteps.get(occurrence);
    }

    public int lastStep(int occurrence) {
        return lastSteps.get(occurrence);
    }

    public int lowestRank(int occurrence) {
        return lowestRanks.get(occurrence);
    }

    public int highestRank(int occurrence) {
        return highestRanks.get(occurrence);
    }

    /** The earliest time of a send or receive, by the clocks as recorded. */
    public long start(int occurrence) {
        return starts.get(occurrence);
    }

    public long end(int occurrence) {
        return ends.get(occurrence);
    }

    /** The sum of the known sizes, or {@link Messages#UNKNOWN_SIZE}. */
    public long bytes(int occurrence) {
        return bytes.get(occurrence);
    }
}
