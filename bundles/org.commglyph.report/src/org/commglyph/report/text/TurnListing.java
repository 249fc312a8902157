package org.commglyph.report.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** What an iteration of the main loop is made of, or with no such loop the longest phase: for one rank, on average. */
final class TurnListing {
    private static final int MOST_OPERATIONS = 6;
    private static final int MOST_PLACES = 3;

    /** Computing with a smaller share of the time has no line. */
    private static final double LEAST = 0.02;

    /** An operation with this share has a line of its own. */
    private static final double MUCH = 0.1;

    private static final int WIDEST_SOURCE = 32;

    private final Verdict verdict;
    private final PhaseCosts costs;
    private final Breakdown breakdown;

    private record Row(long nanos, Listing.Row line) {}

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
                .filter(each -> costs.turns() < 3
                        || costs.timesOf(each) > 1
                        || isLarge(costs.of(each).time()))
                .sorted(Comparator.<Operation>comparingLong(
                                each -> -costs.of(each).time())
                        .thenComparingLong(each -> -costs.of(each).bytes()))
                .toList();
        // Where they do not fit, those of one label share a line.
        Map<Object, List<Operation>> byLine = new LinkedHashMap<>();
        for (Operation each : used) {
            boolean shares = used.size() > MOST_OPERATIONS && timeOf(List.of(each)) < MUCH * breakdown.total();
            byLine.computeIfAbsent(shares ? each.label() : each.index(), any -> new ArrayList<>())
                    .add(each);
        }
        List<List<Operation>> shown = byLine.values().stream()
                .sorted(Comparator.comparingLong(alike -> -timeOf(alike)))
                .limit(MOST_OPERATIONS)
                .toList();
        List<Work.Part> places = verdict.delays().work().partsOf(costs).stream()
                .limit(MOST_PLACES)
                .filter(part -> isLarge(part.nanos()))
                .toList();
        long computing = breakdown.of(Account.COMPUTING)
                - places.stream().mapToLong(Work.Part::nanos).sum();
        long rest = breakdown.total()
                - breakdown.of(Account.COMPUTING)
                - shown.stream().mapToLong(this::timeOf).sum();
        int more = used.size() - shown.stream().mapToInt(List::size).sum();
        List<Row> rows = new ArrayList<>();
        shown.forEach(alike -> rows.add(row(alike)));
        places.forEach(part -> rows.add(row("Computing " + part.brief(), part.nanos(), part.sources())));
        rows.sort(Comparator.comparingLong(row -> -row.nanos));
        String elsewhere = places.isEmpty() ? "Computing" : "Computing elsewhere";
        String others = more > 0 ? Words.count(more, "more operation") + ", and the rest" : nameOfRest(rest);
        Stream.of(row(elsewhere, computing, List.of()), row(others, rest, List.of()))
                .filter(row -> isLarge(row.nanos) || more > 0 && row.nanos == rest)
                .forEach(rows::add);
        String title = !costs.phase().isLoop()
                ? "In " + costs.phase()
                : costs.turns() == 1 ? "In iteration " + costs.iterationOf(0) : "In a mean iteration";
        String whose = ", for the mean " + (verdict.structure().run().trace().isCharm() ? "processor" : "rank");
        List<String> headings = List.of(title + whose, "Times", "Bytes", "Time", "Share", "Waiting", "Source");
        List<Listing.Row> lines = rows.stream().map(Row::line).toList();
        return new Listing("Operations and computing", "", "lrrrrrl", headings, lines);
    }

    private String nameOfRest(long rest) {
        Trace trace = verdict.structure().run().trace();
        OperationCost other = costs.ofOtherCalls();
        if (trace.habits().contains(Habit.EXCERPTS)
                && 2 * (breakdown.of(Account.TRACER) + breakdown.of(Account.NOT_TRACED)) > rest) {
            return "Not recorded";
        }
        return trace.isCharm()
                ? "Idle, or in the runtime"
                : 2 * costs.waitingAtEnd() > rest
                        ? verdict.delays().hang().isPresent() ? "Stuck at the end" : "Waiting for the last rank to end"
                        : 2 * other.time() > rest
                                ? "Other calls, such as "
                                        + trace.function(other.longestCall()).name()
                                : "The rest";
    }

    private boolean isLarge(long nanos) {
        return nanos > 0 && nanos >= LEAST * breakdown.total();
    }

    private long each(long sum) {
        return Math.round((double) sum / breakdown.ranks() / costs.turns());
    }

    private String share(long nanos) {
        return Words.percent(breakdown.shareOf(nanos));
    }

    private Row row(String name, long nanos, List<CallSite> sources) {
        List<String> cells =
                List.of(name, "", "", Words.duration(each(nanos)), share(nanos), "", placeOf(name, sources));
        return new Row(nanos, new Listing.Row(cells, Link.toCode(sources, 0)));
    }

    /** The function need not stand twice. */
    private static String placeOf(String name, List<CallSite> sources) {
        return sources.size() == 1
                        && !sources.get(0).call().isKnown()
                        && name.endsWith(" " + sources.get(0).caller().shortName())
                ? sources.get(0).caller().definition().toString()
                : briefly(sources);
    }

    /** A line says enough where its function's name is long. */
    private static String briefly(List<CallSite> sources) {
        String label = CallSite.labelOf(sources);
        return label.length() <= WIDEST_SOURCE || !sources.get(0).call().isKnown()
                ? label
                : CallSite.labelOf(sources.stream()
                        .map(site -> new CallSite(Function.NONE, site.call()))
                        .distinct()
                        .toList());
    }

    private long sum(List<Operation> alike, ToLongFunction<OperationCost> figure) {
        return alike.stream()
                .map(costs::of)
                .mapToLong(figure)
                .reduce(Messages::addSizes)
                .orElseThrow();
    }

    private long timeOf(List<Operation> alike) {
        return sum(alike, OperationCost::time);
    }

    private Row row(List<Operation> alike) {
        Operation first = alike.get(0);
        long time = timeOf(alike);
        long bytes = sum(alike, OperationCost::bytes);
        List<CallSite> sources = alike.stream()
                .flatMap(each -> each.sources().stream())
                .distinct()
                .toList();
        IntStream neighbours = alike.stream().mapToInt(each -> each.volume().neighbours());
        String degree = first.kind() == OperationKind.UNSTRUCTURED_HALO && !first.isCollective()
                ? "up to " + Words.count(neighbours.max().orElseThrow(), "neighbour")
                : "";
        List<String> cells = List.of(
                Formula.join(first.label(), degree),
                times(alike),
                bytes < 0 ? "" : (sum(alike, OperationCost::unsized) > 0 ? "≥ " : "") + Words.bytes(each(bytes)),
                time > 0 ? Words.duration(each(time)) : "",
                time > 0 ? share(time) : "",
                time > 0 && verdict.knowsEfficiency() ? Words.duration(each(sum(alike, OperationCost::waiting))) : "",
                briefly(sources));
        return new Row(time, new Listing.Row(cells, Link.to(Item.Glyph.whole(verdict.structure(), first), sources)));
    }

    /** "6", "mostly 6", "2–3", "5 every 10th", "2, +1 every 10th", "3 in all". */
    private String times(List<Operation> alike) {
        int[] counts = IntStream.range(0, costs.turns())
                .map(turn -> alike.stream()
                        .mapToInt(each -> costs.timesIn(turn, each))
                        .sum())
                .toArray();
        IntSummaryStatistics all = IntStream.of(counts).summaryStatistics();
        int[] more = IntStream.range(0, counts.length)
                .filter(turn -> counts[turn] > all.getMin())
                .toArray();
        boolean isEven = (more.length > 2 || more.length == 2 && (more[1] - more[0]) % 5 == 0)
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
        int[] sorted = IntStream.of(counts).sorted().toArray();
        int few = counts.length / 8;
        return sorted[few] > 0 && sorted[few] == sorted[counts.length - 1 - few] && more.length > 0
                ? "mostly " + Words.count(sorted[few])
                : all.getMin() == 0 && more.length > 0 && 2 * more.length < counts.length
                        ? Words.count(all.getSum()) + " in all"
                        : all.getMax() == 0 ? "" : Words.range(all.getMin(), all.getMax());
    }
}
