package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.Explorer;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;

/** Works ahead for a chart: the overviews of its look, and what its menus will ask for. */
final class Summariser extends Job {
    /** The picture that is waited for goes first. */
    private static final int DELAY_MILLIS = 200;

    private record Request(Shared<Chart> chart, Look look) {}

    private volatile Optional<Request> request = Optional.empty();
    private volatile TimeAxis axis = TimeAxis.LOGICAL;

    Summariser(Exploration exploration) {
        super("Summing up the timeline");
        setSystem(true);
        exploration.addListener(() -> {
            axis = exploration.ask(Explorer::axis).orElse(axis);
            Optional<Request> wanted = exploration
                    .chart()
                    .flatMap(chart -> exploration.ask(
                            explorer -> new Request(chart, explorer.look().ofBackdrop())));
            if (!wanted.equals(request)) {
                request = wanted;
                cancel();
                schedule(DELAY_MILLIS);
            }
        });
    }

    @Override
    protected IStatus run(@Nullable IProgressMonitor monitor) {
        Progress progress = Monitors.cancelledBy(monitor);
        request.ifPresent(asked -> asked.chart.use(chart -> {
            Stream.concat(Stream.of(axis), Stream.of(TimeAxis.values()))
                    .forEach(each -> chart.summarise(each, asked.look, progress));
            return List.of(chart.sites(), chart.groupings());
        }));
        return Status.OK_STATUS;
    }
}
