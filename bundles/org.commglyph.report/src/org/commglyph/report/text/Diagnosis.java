package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.work.Progress;

/**
 * Why a run is slow, in words: from its delays, or as that is stored with it.
 *
 * @param listings the accounts, the findings, the efficiencies, and then the tables that they rest on
 */
public record Diagnosis(List<Listing> listings, List<String> remarks) {
    public static Diagnosis of(Verdict verdict, Progress progress) {
        DelayListings all = new DelayListings(verdict.structure().run(), verdict.delays());
        return new Diagnosis(all.all(verdict, progress), all.remarks());
    }

    public static Diagnosis read(Run run, Sections stored) {
        return new Diagnosis(
                StoredListings.read(run, stored, "diagnosis"), stored.list("diagnosis.remarks", String.class));
    }

    /** With no verdict, it is the one that came with the trace. */
    public static Diagnosis of(Run run, Optional<Verdict> verdict, Progress progress) {
        return verdict.map(own -> of(own, progress))
                .orElseGet(() -> read(run, run.trace().stored()));
    }

    /** Those up to the efficiencies. */
    public List<Listing> overview() {
        return listings.stream().filter(Diagnosis::isOverview).toList();
    }

    /** The tables that those rest on. */
    public List<Listing> details() {
        return listings.stream().filter(listing -> !isOverview(listing)).toList();
    }

    private static boolean isOverview(Listing listing) {
        return List.of(DelayListings.ACCOUNTS, DelayListings.FINDINGS, DelayListings.EFFICIENCY)
                .contains(listing.title());
    }

    public void store(BiConsumer<String, Object> sections, IntUnaryOperator calls) {
        sections.accept("diagnosis", StoredListings.of(listings, calls));
        sections.accept("diagnosis.remarks", remarks);
    }
}
