package org.commglyph.ui.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.jobs.Submissions;
import org.commglyph.jobs.show.TimeGraph;
import org.commglyph.tmf.JobLogTrace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.ui.dialogs.JobOptionsDialog;

/** Some logs, and how they are to be read. */
record Loading(List<JobLogTrace> traces, JobOptionsDialog.Options options) {
    /** @param failure why there are no logs and no graph; else empty */
    record Result(List<Submissions> logs, Optional<TimeGraph> graph, String failure) {}

    Optional<Result> run(Progress progress) {
        try {
            List<Submissions> logs = new ArrayList<>();
            for (JobLogTrace trace : traces) {
                Progress own = progress.of(logs.size(), traces.size());
                logs.add(new Submissions(
                        trace.load(options.hints(), own.between(0, 0.8)), options.rules(), own.between(0.8, 1)));
            }
            return Optional.of(new Result(logs, Optional.of(new TimeGraph(logs.get(0))), ""));
        } catch (TraceException e) {
            return Optional.of(new Result(List.of(), Optional.empty(), e.getMessage() + ". See Options."));
        }
    }
}
