package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.delays.Place;
import org.commglyph.analysis.delays.WaitKind;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** A run's {@link Delays} as tables. */
public record DelayListings(Run run, Delays delays) {
    /** A table has at most so many lines. */
    private static final int LONGEST = 1000;

    public static final String ACCOUNTS = "Accounts";
    public static final String FINDINGS = "Findings";
    public static final String EFFICIENCY = "Efficiency";

    /** The accounts, the findings and the efficiencies are of the verdict's part. */
    public List<Listing> all(Verdict verdict, Progress progress) {
        AccountListings accounts = new AccountListings(run, delays);
        Stream<Listing> first = Stream.concat(
                Stream.of(
                        accounts.of(verdict.accounts()),
                        findings(verdict, verdict.findings()),
                        efficiency(verdict.efficiency(progress))),
                delays.hang().map(this::stuck).stream());
        return Stream.concat(
                        first,
                        Stream.of(
                                accounts.byRank(),
                                origins(),
                                waits("kind", totals -> totals.byKind, WaitKind::label),
                                waits(
                                        "pattern",
                                        totals -> totals.byPattern,
                                        pattern -> joined(pattern.formula().label(), pattern.sourceLabel())),
                                waits("call site", totals -> totals.bySite, Place::toString),
                                waits("rank", totals -> totals.byRank, run.trace()::labelOf),
                                waits("rank waited for", totals -> totals.byCause, run.trace()::labelOf),
                                pathByFunction(),
                                pathByRank()))
                .map(listing -> listing.first(LONGEST))
                .toList();
    }

    /** What was done to the clocks, and what the trace lacks. */
    public List<String> remarks() {
        return Stream.concat(Stream.of(run.trace().clocks().describe()), delays.limits().stream())
                .toList();
    }

    private Listing.Row line(int call, String... cells) {
        return new Listing.Row(
                List.of(cells),
                call == Calls.NONE ? Optional.empty() : Optional.of(new Item.Call(call)),
                delays.sourcesOf(call));
    }

    private static String joined(String name, String place) {
        return place.isEmpty() ? name : place.startsWith(name) ? place : name + " (" + place + ")";
    }

    private Listing lacking(String title) {
        return Listing.ofNote(title, String.join(" ", delays.limits()));
    }

    static Listing findings(Verdict verdict, List<Finding> shown) {
        Run run = verdict.structure().run();
        List<Listing.Row> lines = shown.stream()
                .map(each -> new Listing.Row(
                        List.of(
                                each.cost() < 0 ? "unknown" : Words.duration(verdict.gainOf(each)),
                                each.text() + " " + each.fact().advice()),
                        Item.of(run, each.where()),
                        each.where().sources()))
                .toList();
        return new Listing(
                FINDINGS,
                lines.isEmpty()
                        ? "Nothing stands out" + (!verdict.delays().knowsWaits() ? " in what the trace shows." : ".")
                        : (verdict.isWhole() ? "Of the whole run." : "Of this part.")
                                + " A cost is the time that the run loses.",
                "rl",
                List.of("Cost", "Finding"),
                lines);
    }

    private Listing stuck(Hang hang) {
        return new Listing(
                "Stuck at the end",
                hang.culprits().isEmpty() ? "" : "They are held up by " + Words.ranks(hang.culprits()) + ".",
                "llrl",
                List.of("Ranks", "In", "For", "Waiting for"),
                hang.stuck().stream()
                        .limit(LONGEST + 1L)
                        .map(each -> line(
                                each.calls().get(0),
                                Words.ranks(each.ranks()),
                                delays.placeOf(each.calls().get(0)).toString(),
                                Words.duration(each.nanos()),
                                each.waitingFor().isEmpty()
                                        ? "not recorded"
                                        : Words.ranks(each.waitingFor()) + (each.isInferred() ? ", inferred" : "")))
                        .toList());
    }

    /** Of the whole run or of a window. */
    private Listing efficiency(Optional<Efficiency> found) {
        return found.map(each -> new Listing(
                        EFFICIENCY,
                        "From " + Words.time(each.from()) + " to " + Words.time(each.to()) + ": "
                                + Words.duration(each.to() - each.from())
                                + (each.length() < each.to() - each.from()
                                        ? ", " + Words.duration(each.length()) + " without the tracer's pauses"
                                        : "")
                                + ", or " + Words.duration(each.ideal())
                                + " on an ideal network. A factor of 80% is acceptable.",
                        "lrl",
                        List.of("Factor", "Value", "Meaning"),
                        List.of(
                                line(
                                        Calls.NONE,
                                        "Parallel",
                                        (each.isUpperBound() ? "at most " : "") + Words.percent(each.parallel()),
                                        "load balance × communication"),
                                factor(
                                        "  Load balance",
                                        each.loadBalance(),
                                        "the mean compute time over the longest, which is that of "
                                                + run.trace().labelOf(each.busiestRank())),
                                factor("  Communication", each.communication(), "serialisation × transfer"),
                                factor(
                                        "    Serialisation",
                                        each.serialisation(),
                                        "the longest compute time over the length on an ideal network"),
                                factor(
                                        "    Transfer",
                                        each.transfer(),
                                        "the length on an ideal network over the real one"))))
                .orElse(
                        delays.totals().isEmpty()
                                ? lacking(EFFICIENCY)
                                : new Listing(
                                        EFFICIENCY,
                                        "No time between MPI_Init and MPI_Finalize is selected.",
                                        "",
                                        List.of(),
                                        List.of()));
    }

    private Listing.Row factor(String name, double share, String meaning) {
        return line(Calls.NONE, name, Words.percent(share), meaning);
    }

    private Listing origins() {
        List<Listing.Row> lines = delays.origins().stream()
                .map(each -> line(
                        each.call(),
                        Words.duration(each.delay()),
                        run.trace().nameOf(each.rank()),
                        Integer.toString(each.step()),
                        (delays.isWithinCall(each) ? "in " : "before ") + delays.placeOf(each.call())))
                .toList();
        return new Listing(
                "Origins of delay",
                run.steps().count() == 0
                        ? "The trace has no operations to compare."
                        : lines.isEmpty()
                                ? "No rank falls behind the others."
                                : "Where a rank falls behind the quickest of its step by itself.",
                "rrrl",
                List.of("Delay", "Rank", "Step", "Place"),
                lines);
    }

    private <T> Listing waits(
            String by,
            java.util.function.Function<WaitTotals, List<WaitTotals.Total<T>>> list,
            java.util.function.Function<T, String> name) {
        String title = "Waiting by " + by;
        Trace trace = run.trace();
        long atEnd = delays.accounts().map(Accounts::waitingAtEnd).orElse(0L);
        String apart = atEnd == 0 ? "." : ", apart from " + Words.duration(atEnd) + " at the end.";
        return delays.totals()
                .map(totals -> new Listing(
                        title,
                        totals.total() == 0
                                ? "No call waits for another rank" + apart
                                : "The ranks wait for " + Words.duration(totals.total()) + " in all" + apart,
                        "lrrrrll",
                        List.of(
                                Character.toUpperCase(by.charAt(0)) + by.substring(1),
                                "Waiting",
                                "Share",
                                "Calls",
                                "Longest",
                                "Longest on",
                                "Caused by"),
                        list.apply(totals).stream()
                                .limit(LONGEST + 1L)
                                .map(each -> line(
                                        each.worst().call(),
                                        name.apply(each.of()),
                                        Words.duration(each.nanos()),
                                        Words.percent(totals.shareOf(each.nanos())),
                                        Words.count(each.count()),
                                        Words.duration(each.worst().nanos()),
                                        trace.labelOf(each.worst().rank()),
                                        delays.causeOf(each.worst())))
                                .toList()))
                .orElse(lacking(title));
    }

    private Listing pathByFunction() {
        String title = "Critical path by function";
        return delays.criticalPath()
                .map(path -> new Listing(
                        title,
                        "It is " + Words.duration(path.length()) + " long. Of that, " + Words.duration(path.imbalance())
                                + " is imbalance: time beyond the mean of all ranks.",
                        "lrrrr",
                        List.of("Function", "On the path", "Share", "Mean", "Imbalance"),
                        path.functions().stream()
                                .limit(LONGEST + 1L)
                                .map(each -> new Listing.Row(
                                        List.of(
                                                each.function().label(),
                                                Words.duration(each.nanos()),
                                                Words.percent((double) each.nanos() / path.length()),
                                                Words.duration(each.mean()),
                                                Words.duration(each.imbalance())),
                                        Optional.empty(),
                                        Stream.of(new CallSite(each.function(), SourceLine.UNKNOWN))
                                                .filter(site -> site.isKnown()
                                                        && each.function().isUseful())
                                                .toList()))
                                .toList()))
                .orElse(lacking(title));
    }

    private Listing pathByRank() {
        String title = "Critical path by rank";
        return delays.criticalPath()
                .map(path -> new Listing(
                        title,
                        "",
                        "lrr",
                        List.of("Rank", "On the path", "Share"),
                        path.ranks().stream()
                                .limit(LONGEST + 1L)
                                .map(each -> line(
                                        delays.callAt(
                                                each.rank(), each.longest().to()),
                                        run.trace().labelOf(each.rank()),
                                        Words.duration(each.nanos()),
                                        Words.percent((double) each.nanos() / path.length())))
                                .toList()))
                .orElse(lacking(title));
    }
}
