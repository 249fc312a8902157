package org.commglyph.analysis.delays;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/** What a trace lacks for the delays, and what that does to the figures. */
final class Limits {
    /** A doubt about less of the ranks' time changes no figure. */
    private static final double NOTABLE = 0.01;

    /** Gaps of at least so many nanoseconds are compared, on so many ranks. */
    private static final long LONG_GAP = 1_000_000;

    private static final int SAMPLE = 64;

    /** Gaps end together if their ends differ by at most this share of their length. */
    private static final double TOGETHER = 0.005;

    /** Simulated computing is equally long but for rounding, in nanoseconds. */
    private static final long ROUNDING = 1000;
    /** Gaps also end together by chance, so they must be more of the time than that. */
    private static final double SUSPECT = 5 * NOTABLE;

    private final Trace trace;
    private final Extent extent;
    private final Meetings meetings;
    private final boolean hidesPolls;
    private final boolean hidesCollectives;

    private record Gap(long from, long to) {
        long length() {
            return to - from;
        }
    }

    Limits(Trace trace, Extent extent, CallFacts facts, Meetings meetings, PollingLoops loops) {
        this.trace = trace;
        this.extent = extent;
        this.meetings = meetings;
        hidesPolls = trace.summary().count(Damage.Kind.UNRECORDED_WAIT) > 0
                || loops.doubtful()
                        > NOTABLE * extent.length() * extent.active().count();
        hidesCollectives = trace.habits().contains(Habit.SILENT_COLLECTIVES) && gapsEndTogether(facts);
    }

    /** @param isUpperBound whether what counts as computing may hide waiting */
    @Stored("Limits")
    record Found(boolean isUpperBound, List<String> sentences) {}

    Found found() {
        return new Found(hidesPolls || hidesCollectives, sentences());
    }

    /** Ranks that come back to MPI together, after gaps of different lengths, have probably met on the way. */
    private boolean gapsEndTogether(CallFacts facts) {
        int[] ranks = extent.active().limit(SAMPLE).toArray();
        List<Gap> gaps = new ArrayList<>();
        for (int rank : ranks) {
            int location = trace.locations().first(rank);
            long since = extent.begin(rank);
            for (int call = facts.calls.first(location); call < facts.calls.first(location + 1); call++) {
                if (facts.role(call).isMpi()) {
                    if (facts.calls.start(call) - since >= LONG_GAP) {
                        gaps.add(new Gap(since, facts.calls.start(call)));
                    }
                    since = Math.max(since, facts.calls.end(call));
                }
            }
        }
        gaps.sort(Comparator.comparingLong(Gap::to));
        double suspect = 0;
        for (int first = 0, end = 0; first < gaps.size(); first = end) {
            LongSummaryStatistics lengths = new LongSummaryStatistics();
            for (;
                    end < gaps.size()
                            && gaps.get(end).to - gaps.get(first).to
                                    <= TOGETHER * gaps.get(end).length();
                    end++) {
                lengths.accept(gaps.get(end).length());
            }
            boolean haveMet = 2 * lengths.getCount() >= ranks.length && lengths.getMax() - lengths.getMin() > ROUNDING;
            suspect += haveMet ? lengths.getSum() : 0;
        }
        return suspect > SUSPECT * extent.length() * ranks.length;
    }

    private List<String> sentences() {
        Summary summary = trace.summary();
        Map<String, Boolean> holds = new LinkedHashMap<>();
        holds.put(
                "Some time outside MPI may be a wait or a poll that the tracer does not record,"
                        + " so the efficiency is at most as shown.",
                hidesPolls);
        holds.put(
                "The ranks come back to MPI together after long gaps, as if from a collective call that "
                        + summary.provenance().tracer() + " does not record. So the efficiency is at most as shown.",
                hidesCollectives);
        holds.put(
                summary.provenance().tracer()
                        + " records no call for some waits. They were inferred from gaps that end as a message"
                        + " comes, and the computing within those is an estimate.",
                summary.count(Damage.Kind.INFERRED_WAIT) > 0);
        holds.put(
                "The ranks leave MPI_Init up to " + Words.duration(extent.startUp())
                        + " apart. Waiting and efficiencies count from the last.",
                extent.startUp() > extent.length() / 100.0);
        holds.put(
                "Some calls have no recorded end, so their ranks' times are uncertain.",
                summary.count(Damage.Kind.UNCLOSED_CALL) > 0);
        holds.put(
                "Some roots of collectives are not recorded, so late broadcasts and early reduces"
                        + " cannot be told apart there.",
                meetings.lack(Meetings.Lack.ROOTS));
        holds.put(
                "Communicators are not recorded, so ranks that are in a collective at one time are taken to meet.",
                meetings.lack(Meetings.Lack.COMMUNICATORS));
        holds.put(
                "Some non-blocking collectives have no recorded end, so waiting for them cannot be explained.",
                meetings.lack(Meetings.Lack.COMPLETIONS));
        holds.put(
                "Some messages are missing or lack an end, so waiting for them is inferred or cannot be explained.",
                Stream.of(
                                Damage.Kind.UNRECORDED_MESSAGES,
                                Damage.Kind.UNMATCHED_RECEIVE,
                                Damage.Kind.INFERRED_SEND,
                                Damage.Kind.UNMATCHED_SEND)
                        .anyMatch(kind -> summary.count(kind) > 0));
        holds.put(
                "Some receives or their senders were inferred, so waiting for them may be missed or misplaced.",
                summary.count(Damage.Kind.INFERRED_RECEIVE) + summary.count(Damage.Kind.INFERRED_SOURCE) > 0);
        holds.put(
                "Some messages have no size, and are replayed as small ones.",
                IntStream.range(0, trace.messages().count())
                        .anyMatch(message -> trace.messages().bytes(message) < 0));
        holds.put(
                "Accounts and efficiencies are those of the main threads.",
                trace.locations().threads()
                        > Accounts.ranksOf(trace, (int) extent.active().count()));
        return holds.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }
}
