package org.commglyph.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.analysis.program.Structure;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.HangPlot;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.text.Words;

/**
 * A run on one screen, as its author would tell it.
 *
 * @param headline its ranks, grid, length and efficiency
 * @param listings its phases, what an iteration is made of, and last the findings
 * @param limits what the trace lacks, a sentence each
 */
public record Synopsis(String headline, List<Listing> listings, List<String> limits) {
    private static final String SECTION = "synopsis";

    /** Besides the first, a finding with a cost needs this share of all ranks' time. */
    private static final double WORTH_A_LINE = 0.01;

    private static final int HANG_LINES = 6;

    /** With no verdict, it is the one that came with the trace. */
    public static Synopsis of(Run run, Optional<Verdict> verdict) {
        return verdict.map(Synopsis::of).orElseGet(() -> read(run, run.trace().stored()));
    }

    public static Synopsis read(Run run, Sections stored) {
        return new Synopsis(
                stored.get(SECTION + ".headline", String.class),
                StoredListings.read(run, stored, SECTION),
                stored.list(SECTION + ".limits", String.class));
    }

    public static Synopsis of(Verdict verdict) {
        List<Finding> findings = verdict.findings().stream()
                .filter(each -> each == verdict.findings().get(0)
                        || each.cost() < 0
                        || verdict.accounts().orElseThrow().shareOf(each.cost()) >= WORTH_A_LINE)
                .toList();
        Delays delays = verdict.delays();
        boolean hasTurns = !verdict.structure().run().trace().habits().contains(Habit.ONLY_UNFINISHED);
        List<Listing> listings = new ArrayList<>();
        verdict.costs()
                .filter(any -> hasTurns)
                .ifPresent(costs -> listings.addAll(List.of(
                        new PhaseListing(verdict, costs).toListing(), new TurnListing(verdict, costs).toListing())));
        delays.hang()
                .filter(hang -> verdict.isWhole() && (!hasTurns || hang.stuck().size() > Hang.SPELT_OUT))
                .ifPresent(
                        hang -> listings.add(HangPlot.listingOf(delays, hang, hasTurns ? HANG_LINES : 3 * HANG_LINES)));
        listings.add(DelayListings.findings(verdict, findings));
        return new Synopsis(headlineOf(verdict), listings, delays.limits());
    }

    /** "16 ranks", "64 chares on 8 processors". */
    public static String ranksOf(Trace trace) {
        int chares = trace.definitions().processors().map(ChareArray::first).orElse(0);
        return chares == 0
                ? Words.count(trace.ranks(), "rank")
                : Words.count(chares, "chare") + " on " + Words.count(trace.ranks() - chares, "processor");
    }

    private static String headlineOf(Verdict verdict) {
        Structure structure = verdict.structure();
        Trace trace = structure.run().trace();
        String ranks = ranksOf(trace)
                + structure.grid().map(grid -> seatingOf(trace, grid)).orElse("");
        if (verdict.accounts().isEmpty()) {
            return ranks;
        }
        Accounts all = verdict.accounts().get();
        String ofWhole = verdict.isWhole()
                ? ""
                : " of " + Words.duration(structure.extent().length());
        double share = (double) all.of(Account.COMPUTING) / Math.max(1, all.total() - all.of(Account.TRACER));
        String efficiency = "efficiency " + (verdict.delays().isUpperBound() ? "at most " : "") + Words.percent(share);
        return Formula.join(
                ranks,
                Words.duration(all.to() - all.from()) + ofWhole,
                verdict.knowsEfficiency() ? efficiency : "",
                verdict.delays()
                        .exposure(all)
                        .map(found -> Words.percent(found.share()) + " of communication exposed")
                        .orElse(""));
    }

    /** " on a 4×4 torus", ", 15 of them in a ring", " as data 4". */
    private static String seatingOf(Trace trace, ProcessGrid grid) {
        Optional<Declared> layout = grid.seating().layout();
        if (layout.isPresent()) {
            return " as " + layout.get().layout()
                    + layout.get()
                            .schedule()
                            .map(own -> " (" + own.name() + ", " + Words.count(own.microbatches()) + " microbatches)")
                            .orElse("");
        }
        if (grid.seating().groups() > 1) {
            return " in " + Words.count(grid.seating().groups(), "group") + ", each on "
                    + Words.withArticle(grid.label());
        }
        int seated = grid.seating().size();
        return (seated < trace.ranks() && !trace.isByChare() ? ", " + Words.count(seated) + " of them" : "")
                + (trace.isByChare() ? ", as " : grid.axes() == 1 ? " in " : " on ")
                + Words.withArticle(grid.label());
    }

    public void store(BiConsumer<String, Object> sections, IntUnaryOperator calls) {
        sections.accept(SECTION, StoredListings.of(listings, calls));
        sections.accept(SECTION + ".headline", headline);
        sections.accept(SECTION + ".limits", limits);
    }
}
