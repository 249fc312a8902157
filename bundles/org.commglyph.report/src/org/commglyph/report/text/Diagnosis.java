package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.work.Progress;

/**
 * Why a run is slow, in words: from its delays, or as that is stored with it.
 *
 * @param listings the accounts, the findings, the efficiencies, and then the tables that they rest on
 */
public record Diagnosis(List<Listing> listings, List<String> remarks) {
    /** With no verdict, it is the stored one. */
    public static Diagnosis of(Run run, Optional<Verdict> verdict, Progress progress) {
        if (verdict.isEmpty()) {
            return new Diagnosis(
                    StoredListings.read(run, "diagnosis"),
                    run.trace().stored().list("diagnosis.remarks", String.class));
        }
        DelayListings all = new DelayListings(run, verdict.get().delays());
        return new Diagnosis(all.all(verdict.get(), progress), all.remarks());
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
