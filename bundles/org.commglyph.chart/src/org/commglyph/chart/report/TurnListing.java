package org.commglyph.chart.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Operation;
import org.commglyph.chart.Item;
import org.commglyph.chart.plot.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;

/** What an iteration of the main loop is made of, or with no such loop the longest phase: for one rank, on average. */
final class TurnListing {
    private static final int MOST_OPERATIONS = 6;
    private static final int MOST_PLACES = 3;

    /** Computing with a smaller share of the time has no line. */
    private static final double LEAST = 0.02;

    private final Verdict verdict;
    private final PhaseCosts costs;
    private final Breakdown breakdown;

    private record Row(long nanos, Listing.Line line) {}

    TurnListing(Verdict verdict, Costs all) {
        this.verdict = verdict;
        costs = all.ofMainLoop()
                .orElseGet(() -> Collections.max(
                        all.all(),
                        Comparator.comparingLong(each -> each.breakdown().length())));
        breakdown = costs.breakdown();
    }

    Listing toListing() {
        List<Operation> used = verdict.structure().operations().stream()
                .filter(each -> costs.timesOf(each) > 0 || costs.of(each).messages() > 0)
                .sorted(Comparator.<Operation>comparingLong(
                                each -> -costs.of(each).time())
                        .thenComparingLong(each -> -costs.of(each).bytes()))
                .toList();
        List<Operation> shown = used.subList(0, Math.min(MOST_OPERATIONS, used.size()));
        List<Work.Part> places = verdict.delays().work().partsOf(costs.work()).stream()
                .limit(MOST_PLACES)
                .filter(part -> isLarge(part.nanos()))
                .toList();
        long computing = breakdown.of(Account.COMPUTING)
                - places.stream().mapToLong(Work.Part::nanos).sum();
        long rest = breakdown.length() * breakdown.ranks()
                - breakdown.of(Account.COMPUTING)
                - shown.stream().mapToLong(each -> costs.of(each).time()).sum();
        int more = used.size() - shown.size();
        Stream<Row> rows = Stream.concat(
                Stream.concat(
                                shown.stream().map(this::row),
                                places.stream()
                                        .map(part -> row("Computing " + part.brief(), part.nanos(), part.sources())))
                        .sorted(Comparator.comparingLong(row -> -row.nanos)),
                Stream.of(
                                row(places.isEmpty() ? "Computing" : "Computing elsewhere", computing, List.of()),
                                row(
                                        more > 0
                                                ? Words.count(more, "more operation") + ", and the rest"
                                                : verdict.structure()
                                                                .run()
                                                                .trace()
                                                                .isCharm()
                                                        ? "Idle, or in the runtime"
                                                        : "The rest",
                                        rest,
                                        List.of()))
                        .filter(row -> isLarge(row.nanos) || more > 0 && row.nanos == rest));
        String title = costs.phase().isLoop() ? "In an iteration" : "In " + costs.phase();
        return new Listing(
                title,
                "Bytes and times are those of the mean rank.",
                "lrrrrrl",
                List.of(title + ", on one rank", "Times", "Bytes", "Time", "Share", "Waiting", "Source"),
                rows.map(Row::line).toList());
    }

    private boolean isLarge(long nanos) {
        return nanos > 0 && nanos >= LEAST * breakdown.length() * breakdown.ranks();
    }

    private long each(long sum) {
        return Math.round((double) sum / breakdown.ranks() / costs.turns());
    }

    private String share(long nanos) {
        return Words.percent((double) nanos / breakdown.length() / breakdown.ranks());
    }

    private Row row(String name, long nanos, List<CallSite> sources) {
        return new Row(
                nanos,
                new Listing.Line(
                        List.of(name, "", "", Words.duration(each(nanos)), share(nanos), "", CallSite.labelOf(sources)),
                        Optional.empty(),
                        sources));
    }

    private Row row(Operation operation) {
        OperationCost cost = costs.of(operation);
        boolean hasCalls = cost.time() > 0;
        return new Row(
                cost.time(),
                new Listing.Line(
                        List.of(
                                operation.label(),
                                times(operation),
                                cost.bytes() < 0 ? "" : Words.bytes(each(cost.bytes())),
                                hasCalls ? Words.duration(each(cost.time())) : "",
                                hasCalls ? share(cost.time()) : "",
                                hasCalls
                                        ? Words.duration(each(cost.of(Account.WAITING) + cost.of(Account.POLLING)))
                                        : "",
                                operation.sourceLabel()),
                        operation.patterns().stream()
                                .findFirst()
                                .map(pattern ->
                                        Item.Glyph.whole(verdict.structure().run(), pattern)),
                        operation.sources()));
    }

    /** "6", "2–3", "5 every 10th", "2, +1 every 10th", "3 in all". */
    private String times(Operation operation) {
        int[] counts = IntStream.range(0, costs.turns())
                .map(turn -> costs.timesIn(turn, operation))
                .toArray();
        IntSummaryStatistics all = IntStream.of(counts).summaryStatistics();
        int[] more = IntStream.range(0, counts.length)
                .filter(turn -> counts[turn] > all.getMin())
                .toArray();
        boolean isEven = more.length > 1
                && more[1] > more[0] + 1
                && more[0] <= more[1] - more[0]
                && counts.length - more[more.length - 1] <= more[1] - more[0] + 1
                && IntStream.range(1, more.length)
                        .allMatch(
                                at -> more[at] - more[at - 1] == more[1] - more[0] && counts[more[at]] == all.getMax());
        if (isEven) {
            return (all.getMin() > 0 ? all.getMin() + ", +" : "") + (all.getMax() - all.getMin()) + " every "
                    + Words.ordinal(more[1] - more[0]);
        }
        return all.getMin() == 0 && more.length > 0 && 2 * more.length < counts.length
                ? Words.count(all.getSum()) + " in all"
                : Words.range(all.getMin(), all.getMax());
    }
}
