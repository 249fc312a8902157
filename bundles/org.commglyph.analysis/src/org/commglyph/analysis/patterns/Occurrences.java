package org.commglyph.analysis.patterns;

import java.io.Serializable;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The occurrences of all patterns, in no order. An occurrence is the parts of a round that have the same formula and
 * call sites, all the parts of a composite, or a collective.
 */
public final class Occurrences implements Serializable {
    private static final int NONE = -1;

    private final Trace trace;
    private final Steps steps;
    private final IntColumn ofMessage;
    /** The messages, part after part, and the parts occurrence after occurrence. */
    private final IntColumn messages;

    private final IntColumn firstMessageOfPart;
    private final IntColumn firstPart;
    private final IntColumn acts;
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
        acts = scratch.ints();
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
        Extent extent = new Extent();
        Messages all = trace.messages();
        for (Part part : parts) {
            for (int message : part.messages()) {
                extent.cover(all.sender(message), steps.ofSend(message), all.sendTime(message), all.bytes(message));
                extent.cover(
                        all.receiver(message),
                        steps.ofReceive(message),
                        all.receiveTime(message),
                        Messages.UNKNOWN_SIZE);
            }
        }
        append(NONE, missed, added, extent);
    }

    /** {@code act} is one of {@link Steps#collectives}. */
    void addCollective(int act) {
        Actions actions = trace.actions();
        Extent extent = new Extent();
        for (int action : steps.collectives().actions(act)) {
            int call = actions.call(action);
            int rank = actions.rank(action);
            long start =
                    call == Calls.NONE ? trace.summary().start() : trace.calls().start(call);
            extent.cover(rank, steps.ofAction(action), start, actions.contribution(action));
            extent.times.accept(call == Calls.NONE ? start : trace.calls().end(call));
        }
        append(act, 0, 0, extent);
    }

    private static final class Extent {
        final IntSummaryStatistics ranks = new IntSummaryStatistics();
        final IntSummaryStatistics steps = new IntSummaryStatistics();
        final LongSummaryStatistics times = new LongSummaryStatistics();
        long bytes = Messages.UNKNOWN_SIZE;

        void cover(int rank, int step, long time, long size) {
            ranks.accept(rank);
            steps.accept(step);
            times.accept(time);
            bytes = Messages.addSizes(bytes, size);
        }
    }

    private void append(int act, int missed, int added, Extent extent) {
        firstPart.add(firstMessageOfPart.size() - 1);
        acts.add(act);
        missing.add(missed);
        extra.add(added);
        firstSteps.add(extent.steps.getMin());
        lastSteps.add(extent.steps.getMax());
        lowestRanks.add(extent.ranks.getMin());
        highestRanks.add(extent.ranks.getMax());
        starts.add(extent.times.getMin());
        ends.add(extent.times.getMax());
        bytes.add(extent.bytes);
    }

    /** The actions of a collective; none for messages. */
    public int[] collectiveCalls(int occurrence) {
        return acts.get(occurrence) == NONE ? new int[0] : steps.collectives().actions(acts.get(occurrence));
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
