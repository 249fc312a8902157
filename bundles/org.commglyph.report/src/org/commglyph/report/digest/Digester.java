package org.commglyph.report.digest;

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
import org.commglyph.chart.StoredOverviews;
import org.commglyph.chart.cells.Stragglers;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.formats.digest.Detail;
import org.commglyph.formats.digest.Digest;
import org.commglyph.formats.digest.NumberTable;
import org.commglyph.report.plot.StoredPlots;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Census;
import org.commglyph.trace.Window;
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
        Scope whole = new Scope(run, Window.ALL, Filter.NONE, (task, done) -> progress.at("Writing the digest", 0.5));
        Detail detail = new Detail(
                run.trace(), telling(whole, verdict).distinct().limit(ranks).toList());
        detail.addTo(digest);
        new RunPacking(run, detail, digest).write();
        digest.put(Stragglers.SECTION, verdict.delays().stragglers());
        Synopsis.of(run, Optional.of(verdict)).store(digest::put, detail::call);
        Diagnosis.of(run, Optional.of(verdict), Progress.NONE).store(digest::put, detail::call);
        for (TimeAxis axis : TimeAxis.values()) {
            NumberTable keys = new NumberTable(3);
            StoredOverviews.store(
                    new Chart(run),
                    axis,
                    digest::put,
                    digest::putBytes,
                    keys::add,
                    progress.between(0, 0.5).of(axis.ordinal(), 2));
            digest.putTable(StoredOverviews.sectionOf(axis) + ".keys", keys);
        }
        StoredPlots.store(digest::put, detail::call, whole, verdict.delays());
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
