package org.commglyph.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.Links;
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
        List<Listing> all = new ArrayList<>();
        all.add(accounts.of(verdict.accounts()));
        all.add(findings(verdict, verdict.findings()));
        all.add(efficiency(verdict.efficiency(progress)));
        delays.hang().map(this::stuck).ifPresent(all::add);
        all.add(accounts.byRank());
        all.add(origins());
        all.add(waits("kind", totals -> totals.byKind, WaitKind::label));
        all.add(waits(
                "pattern",
                totals -> totals.byPattern,
                own -> joined(own.formula().label(), own.sourceLabel())));
        all.add(waits("call site", totals -> totals.bySite, Place::toString));
        all.add(waits("rank", totals -> totals.byRank, run.trace()::labelOf));
        all.add(waits("rank waited for", totals -> totals.byCause, run.trace()::labelOf));
        all.add(pathByFunction());
        all.add(pathByRank());
        return all.stream().map(listing -> listing.first(LONGEST)).toList();
    }

    /** What was done to the clocks, and what the trace lacks. */
    public List<String> remarks() {
        return Stream.concat(Stream.of(run.trace().clocks().describe()), delays.limits().stream())
                .toList();
    }

    /** One more than a table shows, so that it can tell of the rest. */
    private static <T> Columns<T> firstOf(List<T> all) {
        return new Columns<>(() -> all.stream().limit(LONGEST + 1L));
    }

    private static String joined(String name, String place) {
        return place.isEmpty() ? name : place.startsWith(name) ? place : name + " (" + place + ")";
    }

    private Listing lacking(String title) {
        return Listing.ofNote(title, String.join(" ", delays.limits()));
    }

    static Listing findings(Verdict verdict, List<Finding> shown) {
        Run run = verdict.structure().run();
        String note = shown.isEmpty()
                ? "Nothing stands out" + (!verdict.delays().knowsWaits() ? " in what the trace shows." : ".")
                : (verdict.isWhole() ? "Of the whole run." : "Of this part.")
                        + " A cost is the time that the run loses.";
        return Columns.of(shown)
                .figure("Cost", each -> each.cost() < 0 ? "unknown" : Words.duration(verdict.gainOf(each)))
                .text("Finding", each -> each.text() + " " + each.fact().advice())
                .linkedTo(
                        each -> Link.to(Item.of(run, each.where()), each.where().sources()))
                .titled(FINDINGS, note);
    }

    private Listing stuck(Hang hang) {
        String note = hang.culprits().isEmpty() ? "" : "They are held up by " + Words.ranks(hang.culprits()) + ".";
        return firstOf(hang.stuck())
                .text("Ranks", each -> Words.ranks(each.ranks()))
                .text("In", each -> delays.placeOf(each.calls().get(0)).toString())
                .figure("For", each -> Words.duration(each.nanos()))
                .text(
                        "Waiting for",
                        each -> each.waitingFor().isEmpty()
                                ? "not recorded"
                                : Words.ranks(each.waitingFor()) + (each.isInferred() ? ", inferred" : ""))
                .linkedTo(each -> Links.toCall(delays, each.calls().get(0)))
                .titled("Stuck at the end", note);
    }

    /** Of the whole run or of a window. */
    private Listing efficiency(Optional<Efficiency> found) {
        if (found.isEmpty()) {
            return delays.totals().isEmpty()
                    ? lacking(EFFICIENCY)
                    : Listing.ofNote(EFFICIENCY, "No time between MPI_Init and MPI_Finalize is selected.");
        }
        Efficiency all = found.get();
        long nanos = all.to() - all.from();
        String note = "From " + Words.time(all.from()) + " to " + Words.time(all.to()) + ": " + Words.duration(nanos)
                + (all.length() < nanos ? ", " + Words.duration(all.length()) + " without the tracer's pauses" : "")
                + ", or " + Words.duration(all.ideal()) + " on an ideal network. A factor of 80% is acceptable.";
        String parallel = (all.isUpperBound() ? "at most " : "") + Words.percent(all.parallel());
        String balance = "the mean compute time over the longest, which is that of "
                + run.trace().labelOf(all.busiestRank());
        String serialisation = "the longest compute time over the length on an ideal network";
        List<Listing.Row> lines = List.of(
                new Listing.Row(List.of("Parallel", parallel, "load balance × communication")),
                factor("  Load balance", all.loadBalance(), balance),
                factor("  Communication", all.communication(), "serialisation × transfer"),
                factor("    Serialisation", all.serialisation(), serialisation),
                factor("    Transfer", all.transfer(), "the length on an ideal network over the real one"));
        return new Listing(EFFICIENCY, note, "lrl", List.of("Factor", "Value", "Meaning"), lines);
    }

    private static Listing.Row factor(String name, double share, String meaning) {
        return new Listing.Row(List.of(name, Words.percent(share), meaning));
    }

    private Listing origins() {
        String note = run.steps().count() == 0
                ? "The trace has no operations to compare."
                : delays.origins().isEmpty()
                        ? "No rank falls behind the others."
                        : "Where a rank falls behind the quickest of its step by itself.";
        return firstOf(delays.origins())
                .figure("Delay", each -> Words.duration(each.delay()))
                .figure("Rank", each -> run.trace().nameOf(each.rank()))
                .figure("Step", each -> Integer.toString(each.step()))
                .text("Place", each -> (delays.isWithinCall(each) ? "in " : "before ") + delays.placeOf(each.call()))
                .linkedTo(each -> Links.toCall(delays, each.call()))
                .titled("Origins of delay", note);
    }

    private <T> Listing waits(
            String by, Function<WaitTotals, List<WaitTotals.Total<T>>> list, Function<T, String> name) {
        long atEnd = delays.accounts().map(Accounts::waitingAtEnd).orElse(0L);
        String apart = atEnd == 0 ? "." : ", apart from " + Words.duration(atEnd) + " at the end.";
        if (delays.totals().isEmpty()) {
            return lacking("Waiting by " + by);
        }
        WaitTotals totals = delays.totals().get();
        String note = totals.total() == 0
                ? "No call waits for another rank"
                : "The ranks wait for " + Words.duration(totals.total()) + " in all";
        return firstOf(list.apply(totals))
                .text(Words.capital(by), each -> name.apply(each.of()))
                .figure("Waiting", each -> Words.duration(each.nanos()))
                .figure("Share", each -> Words.percent(totals.shareOf(each.nanos())))
                .figure("Calls", each -> Words.count(each.count()))
                .figure("Longest", each -> Words.duration(each.worst().nanos()))
                .text("Longest on", each -> run.trace().labelOf(each.worst().rank()))
                .text("Caused by", each -> delays.causeOf(each.worst()))
                .linkedTo(each -> Links.toCall(delays, each.worst().call()))
                .titled("Waiting by " + by, note + apart);
    }

    private Listing pathByFunction() {
        String title = "Critical path by function";
        return delays.criticalPath()
                .map(path -> firstOf(path.functions())
                        .text("Function", each -> each.function().label())
                        .figure("On the path", each -> Words.duration(each.nanos()))
                        .figure("Share", each -> Words.percent((double) each.nanos() / path.length()))
                        .figure("Mean", each -> Words.duration(each.mean()))
                        .figure("Imbalance", each -> Words.duration(each.imbalance()))
                        .linkedTo(each -> Links.toDefinition(each.function()))
                        .titled(
                                title,
                                "It is " + Words.duration(path.length()) + " long. Of that, "
                                        + Words.duration(path.imbalance())
                                        + " is imbalance: time beyond the mean of all ranks."))
                .orElse(lacking(title));
    }

    private Listing pathByRank() {
        String title = "Critical path by rank";
        return delays.criticalPath()
                .map(path -> firstOf(path.ranks())
                        .text("Rank", each -> run.trace().labelOf(each.rank()))
                        .figure("On the path", each -> Words.duration(each.nanos()))
                        .figure("Share", each -> Words.percent((double) each.nanos() / path.length()))
                        .linkedTo(each -> Links.toCall(
                                delays,
                                delays.callAt(each.rank(), each.longest().to())))
                        .titled(title, ""))
                .orElse(lacking(title));
    }
}
