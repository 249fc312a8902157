package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.order.steps.Collectives;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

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
    private final LongColumn bytes;
    /** A slab's have no times. */
    private IntToLongFunction starts = any -> 0;

    private IntToLongFunction ends = any -> 0;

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

        bytes = longs.apply("occurrences.bytes");
    }

    void begin() {
        partOfMessage.allocate(trace.messages().count());
        firstMessageOfPart.add(0);
        firstPart.add(0);
    }

    /** Takes their times from a store, or else finds them once they are asked for. */
    void time(Sections stored, Scratch scratch) {
        if (stored.has("occurrences.start")) {
            starts = stored.longs("occurrences.start")::get;
            ends = stored.longs("occurrences.end")::get;
        } else {
            LongColumn both = scratch.lazyLongs(Capacity.of(count(), 2, "occurrence"), this::findTimes);
            starts = occurrence -> both.get(2 * occurrence);
            ends = occurrence -> both.get(2 * occurrence + 1);
        }
    }

    /** A page of starts and ends in turn. An occurrence may have millions of messages, so all cores share it. */
    private void findTimes(int from, long[] into, int first, int count) {
        Workers.forRanks(count / 2, "", Progress.NONE, at -> {
            LongSummaryStatistics times = timesOf(from / 2 + at);
            into[first + 2 * at] = times.getMin();
            into[first + 2 * at + 1] = times.getMax();
        });
    }

    private LongSummaryStatistics timesOf(int occurrence) {
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (int message : messages(occurrence)) {
            times.accept(trace.messages().sendTime(message));
            times.accept(trace.messages().receiveTime(message));
        }
        if (act(occurrence) >= 0) {
            steps.collectives().actions(act(occurrence)).forEach(action -> {
                times.accept(trace.startOf(action));
                times.accept(trace.endOf(action));
            });
        }
        return times;
    }

    void add(List<Part> parts) {
        int missed = 0;
        int added = 0;
        Extent extent = new Extent();
        Messages all = trace.messages();
        long total = Messages.UNKNOWN_SIZE;
        for (Part part : parts) {
            int id = ofPart.add(count());
            long size = Messages.UNKNOWN_SIZE;
            for (int message : part.messages()) {
                messages.add(message);
                extent.cover(all.sender(message), steps.ofSend(message));
                extent.cover(all.receiver(message), steps.ofReceive(message));
                partOfMessage.set(message, id);
                size = Messages.addSizes(size, all.bytes(message));
            }
            bytesOfPart.add(size);
            total = Messages.addSizes(total, size);
            firstMessageOfPart.add(messages.size());
            missed += part.fit().missing();
            added += part.fit().extra();
        }
        append(NONE, missed, added, extent, total);
    }

    /** {@code act} is one of {@link Steps#collectives}. */
    void addCollective(int act, Collectives.Act calls) {
        Extent extent = new Extent();
        extent.cover(calls.lowestRank(), calls.firstStep());
        extent.cover(calls.highestRank(), calls.lastStep());
        append(act, 0, 0, extent, calls.bytes());
    }

    private static final class Extent {
        final IntSummaryStatistics ranks = new IntSummaryStatistics();
        final IntSummaryStatistics steps = new IntSummaryStatistics();

        void cover(int rank, int step) {
            ranks.accept(rank);
            steps.accept(step);
        }
    }

    private void append(int act, int missed, int added, Extent extent, long size) {
        firstPart.add(firstMessageOfPart.size() - 1);
        counts.add(messages.size() - firstMessageOfPart.get(firstPart.get(count())));
        acts.add(act);
        missing.add(missed);
        extra.add(added);
        firstSteps.add(extent.steps.getMin());
        lastSteps.add(extent.steps.getMax());
        lowestRanks.add(extent.ranks.getMin());
        highestRanks.add(extent.ranks.getMax());
        bytes.add(size);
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

    /** The earliest time of a send or receive. */
    public long start(int occurrence) {
        return starts.applyAsLong(occurrence);
    }

    public long end(int occurrence) {
        return ends.applyAsLong(occurrence);
    }

    /** The sum of the known sizes, or {@link Messages#UNKNOWN_SIZE}. */
    public long bytes(int occurrence) {
        return bytes.get(occurrence);
    }
}
