package org.commglyph.chart.digest;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.DelayOrigin;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.profile.Clusters;
import org.commglyph.analysis.profile.Extremes;
import org.commglyph.analysis.profile.Profile;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.Chart;
import org.commglyph.chart.KeptOverviews;
import org.commglyph.chart.plot.KeptPlots;
import org.commglyph.chart.report.Diagnosis;
import org.commglyph.chart.report.Synopsis;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Census;
import org.commglyph.trace.build.Detail;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.work.Progress;

/** Reduces a run to a digest. */
public final class Digester {
    /** At most so many ranks are kept because a finding names them. */
    private static final int NAMED = 5;

    private Digester() {}

    /**
     * Keeps at most {@code ranks} in full. The census is of the trace as it was read, also where the run's ranks are
     * chares.
     */
    public static Digest of(Census census, Run run, Verdict verdict, int ranks, Progress progress) {
        Digest digest = new Digest();
        digest.put("census", census);
        Scope whole = new Scope(
                run,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                Filter.NONE,
                (task, done) -> progress.at("Writing the digest", 0.5));
        Detail detail = new Detail(
                run.trace(), telling(whole, verdict).distinct().limit(ranks).toList());
        run.addTo(digest, detail);
        Synopsis.of(run, Optional.of(verdict)).addTo(digest, detail);
        Diagnosis.of(run, Optional.of(verdict), Progress.NONE).addTo(digest, detail);
        KeptOverviews.addTo(digest, new Chart(run), progress.between(0, 0.5));
        KeptPlots.addTo(digest, detail, whole, verdict.delays());
        return digest;
    }

    /** The most extreme rank, the clusters' exemplars, the ranks of the findings, and then the other extremes. */
    private static Stream<Integer> telling(Scope whole, Verdict verdict) {
        Profile profile = whole.profile();
        if (profile.places().findAny().isEmpty()) {
            return IntStream.range(0, whole.places()).boxed();
        }
        Clusters clusters = new Clusters(profile);
        List<Integer> extremes = new Extremes(profile, clusters::distance, true).places();
        Stream<Integer> named = Stream.concat(
                        verdict.findings().stream()
                                .map(finding -> finding.where().call())
                                .filter(call -> call != Calls.NONE)
                                .map(whole.trace()::rankOf),
                        verdict.delays().origins().stream().map(DelayOrigin::rank))
                .distinct()
                .limit(NAMED);
        return Stream.of(
                        extremes.stream().limit(1),
                        clusters.all().stream().map(Clusters.Cluster::exemplar),
                        named,
                        extremes.stream())
                .flatMap(some -> some);
    }
}
