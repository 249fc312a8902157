package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commglyph.order.steps.Collectives;
import org.commglyph.order.steps.Steps;
import org.commglyph.order.steps.Traffic;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;

/**
 * The occurrences of all patterns, in no order. An occurrence is the parts of a round that have the same formula and
 * call sites, all the parts of a composite, or a collective.
 */
public final class Occurrences {
    private static final int NONE = -1;

    private final Trace trace;
    private final Steps steps;
    private final IntColumn partOfMessage;
    private final IntColumn ofPart;
    private final LongColumn bytesOfPart;
    /** The messages, part after part, and the parts occurrence after occurrence. */
    private final IntColumn messages;

    private final IntColumn firstMessageOfPart;
    private final IntColumn firstPart;
    private final IntColumn counts;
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

    /** The two give each column by its name: from a store, or a new one that {@link #begin} prepares. */
    Occurrences(Trace trace, Steps steps, Function<String, IntColumn> ints, Function<String, LongColumn> longs) {
        this.trace = trace;
        this.steps = steps;
        partOfMessage = ints.apply("messages.part");
        ofPart = ints.apply("parts.occurrence");
        bytesOfPart = longs.apply("parts.bytes");
        messages = ints.apply("parts.messages");
        firstMessageOfPart = ints.apply("parts.firstMessage");
        firstPart = ints.apply("occurrences.firstPart");
        counts = ints.apply("occurrences.messages");
        acts = ints.apply("occurrences.act");
        missing = ints.apply("occurrences.missing");
        extra = ints.apply("occurrences.extra");
        firstSteps = ints.apply("occurrences.firstStep");
        lastSteps = ints.apply("occurrences.lastStep");
        lowestRanks = ints.apply("occurrences.lowestRank");
        highestRanks = ints.apply("occurrences.highestRank");
        starts = longs.apply("occurrences.start");
        ends = longs.apply("occurrences.end");
        bytes = longs.apply("occurrences.bytes");
    }

    void begin() {
        partOfMessage.allocate(trace.messages().count());
        firstMessageOfPart.add(0);
        firstPart.add(0);
    }

    /** Its times and bytes are unknown until {@link #measureMessages}. */
    void add(List<Part> parts) {
        int missed = 0;
        int added = 0;
        Extent extent = new Extent();
        Traffic traffic = steps.traffic();
        for (Part part : parts) {
            int id = ofPart.add(count());
            for (int message : part.messages()) {
                messages.add(message);
                extent.cover(traffic.sender(message), steps.ofSend(message));
                extent.cover(traffic.receiver(message), steps.ofReceive(message));
                partOfMessage.set(message, id);
            }
            bytesOfPart.add(Messages.UNKNOWN_SIZE);
            firstMessageOfPart.add(messages.size());
            missed += part.fit().missing();
            added += part.fit().extra();
        }
        append(NONE, missed, added, extent);
    }

    /** Takes the messages in the order of the store, which is much quicker than round by round. */
    void measureMessages() {
        for (int message = 0; message < partOfMessage.size(); message++) {
            measure(message, trace.messages());
        }
        for (int part = 0; part < ofPart.size(); part++) {
            bytes.set(ofPart.get(part), Messages.addSizes(bytes.get(ofPart.get(part)), bytesOfPart.get(part)));
        }
    }

    private void measure(int message, Messages all) {
        int part = partOfMessage.get(message);
        int occurrence = ofPart.get(part);
        long sent = all.sendTime(message);
        long received = all.receiveTime(message);
        starts.set(occurrence, Math.min(starts.get(occurrence), Math.min(sent, received)));
        ends.set(occurrence, Math.max(ends.get(occurrence), Math.max(sent, received)));
        bytesOfPart.set(part, Messages.addSizes(bytesOfPart.get(part), all.bytes(message)));
    }

    /** {@code act} is one of {@link Steps#collectives}. */
    void addCollective(int act, Collectives.Act calls) {
        Extent extent = new Extent();
        extent.cover(calls.lowestRank(), calls.firstStep());
        extent.cover(calls.highestRank(), calls.lastStep());
        append(act, 0, 0, extent);
        starts.set(count() - 1, calls.start());
        ends.set(count() - 1, calls.end());
        bytes.set(count() - 1, calls.bytes());
    }

    private static final class Extent {
        final IntSummaryStatistics ranks = new IntSummaryStatistics();
        final IntSummaryStatistics steps = new IntSummaryStatistics();

        void cover(int rank, int step) {
            ranks.accept(rank);
            steps.accept(step);
        }
    }

    private void append(int act, int missed, int added, Extent extent) {
        firstPart.add(firstMessageOfPart.size() - 1);
        counts.add(messages.size() - firstMessageOfPart.get(firstPart.get(count())));
        acts.add(act);
        missing.add(missed);
        extra.add(added);
        firstSteps.add(extent.steps.getMin());
        lastSteps.add(extent.steps.getMax());
        lowestRanks.add(extent.ranks.getMin());
        highestRanks.add(extent.ranks.getMax());
        starts.add(Long.MAX_VALUE);
        ends.add(Long.MIN_VALUE);
        bytes.add(Messages.UNKNOWN_SIZE);
    }

    /** A collective's number in {@link Steps#collectives}; negative for any other occurrence. */
    public int act(int occurrence) {
        return acts.get(occurrence);
    }

    long bytes(int occurrence, int part) {
        return bytesOfPart.get(firstPart.get(occurrence) + part);
    }

    public int count() {
        return missing.size();
    }

    public int of(int message) {
        return ofPart.get(partOfMessage.get(message));
    }

    /** Of several together. {@code bytes} is unknown only if all theirs are. */
    public record Sum(long messages, long bytes, long missing, long extra) {}

    public Sum sumOf(int... some) {
        return new Sum(
                IntStream.of(some).mapToLong(this::messageCount).sum(),
                IntStream.of(some).mapToLong(this::bytes).reduce(Messages.UNKNOWN_SIZE, Messages::addSizes),
                IntStream.of(some).mapToLong(this::missing).sum(),
                IntStream.of(some).mapToLong(this::extra).sum());
    }

    public int messageCount(int occurrence) {
        return counts.get(occurrence);
    }

    /** A collective has none. */
    public int firstMessage(int occurrence) {
        return messages.get(firstMessageOfPart.get(firstPart.get(occurrence)));
    }

    /** None where the trace is abridged. */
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
