package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.ChareArray;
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

    /** With no verdict, it is the stored one. */
    public static Synopsis of(Run run, Optional<Verdict> verdict) {
        Sections stored = run.trace().stored();
        return verdict.map(Synopsis::of)
                .orElseGet(() -> new Synopsis(
                        stored.get(SECTION + ".headline", String.class),
                        StoredListings.read(run, SECTION),
                        stored.list(SECTION + ".limits", String.class)));
    }

    private static Synopsis of(Verdict verdict) {
        List<Finding> findings = verdict.findings().stream()
                .filter(each -> each == verdict.findings().get(0)
                        || each.cost() < 0
                        || verdict.accounts().orElseThrow().shareOf(each.cost()) >= WORTH_A_LINE)
                .toList();
        return new Synopsis(
                headlineOf(verdict),
                Stream.concat(
                                verdict.costs().stream()
                                        .flatMap(costs -> Stream.of(
                                                new PhaseListing(verdict, costs).toListing(),
                                                new TurnListing(verdict, costs).toListing())),
                                Stream.of(DelayListings.findings(verdict, findings)))
                        .toList(),
                verdict.delays().limits());
    }

    /** "16 ranks", "64 chares on 8 processors". */
    public static String ranksOf(Trace trace) {
        int chares = trace.definitions().processors().map(ChareArray::first).orElse(0);
        return chares == 0
                ? Words.count(trace.ranks(), "rank")
                : Words.count(chares, "chare") + " on " + Words.count(trace.ranks() - chares, "processor");
    }

    private static String headlineOf(Verdict verdict) {
        Trace trace = verdict.structure().run().trace();
        return Formula.join(
                ranksOf(trace)
                        + verdict.structure()
                                .grid()
                                .map(grid -> (grid.seating().size() < trace.ranks() && !trace.isByChare()
                                                ? ", "
                                                        + Words.count(
                                                                grid.seating().size()) + " of them"
                                                : "")
                                        + (trace.isByChare() ? ", as " : grid.axes() == 1 ? " in " : " on ")
                                        + Words.withArticle(grid.label()))
                                .orElse(""),
                verdict.accounts()
                        .map(all -> Words.duration(all.to() - all.from())
                                + (verdict.isWhole()
                                        ? ""
                                        : " of "
                                                + Words.duration(verdict.structure()
                                                        .extent()
                                                        .length())))
                        .orElse(""),
                verdict.accounts()
                        .filter(any -> verdict.knowsEfficiency())
                        .map(all -> "efficiency "
                                + (verdict.delays().isUpperBound() ? "at most " : "")
                                + Words.percent((double) all.of(Account.COMPUTING)
                                        / Math.max(1, all.total() - all.of(Account.TRACER))))
                        .orElse(""));
    }

    public void store(BiConsumer<String, Object> sections, IntUnaryOperator calls) {
        sections.accept(SECTION, StoredListings.of(listings, calls));
        sections.accept(SECTION + ".headline", headline);
        sections.accept(SECTION + ".limits", limits);
    }
}
