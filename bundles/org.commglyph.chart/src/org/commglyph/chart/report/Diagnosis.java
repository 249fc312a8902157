package org.commglyph.chart.report;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.chart.plot.Listing;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.work.Progress;

/**
 * Why a run is slow, in words: from its delays, or as a digest keeps them.
 *
 * @param listings the accounts, the findings, the efficiencies, and then the tables that they rest on
 */
public record Diagnosis(List<Listing> listings, List<String> remarks) {
    /** It needs a verdict, unless the run is a digest's. */
    public static Diagnosis of(Run run, Optional<Verdict> verdict, Progress progress) {
        return run.trace()
                .digest()
                .map(digest -> new Diagnosis(
                        KeptListings.read(digest, "diagnosis", run), digest.list("diagnosis.remarks", String.class)))
                .orElseGet(() -> {
                    DelayListings all =
                            new DelayListings(run, verdict.orElseThrow().delays());
                    return new Diagnosis(all.all(verdict.orElseThrow(), progress), all.remarks());
                });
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

    public void addTo(Digest digest, Detail detail) {
        digest.put("diagnosis.remarks", remarks);
        KeptListings.write(listings, digest, "diagnosis", detail);
    }
}
