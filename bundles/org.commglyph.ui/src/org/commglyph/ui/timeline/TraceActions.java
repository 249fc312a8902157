package org.commglyph.ui.timeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.explore.Explorer;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.export.Excerpt;
import org.commglyph.formats.export.ExportFormat;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.ui.dialogs.SaveDialog;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.part.FileEditorInput;

/** The Communication view's menu entries that concern the trace itself: its export, and the unit of its times. */
public record TraceActions(CommunicationView view) {
    private static final List<SaveDialog.Type<ExportFormat>> TYPES = List.of(
            type(ExportFormat.CSV, "CSV in pj_dump's layout"),
            type(ExportFormat.PAJE, "Paje"),
            type(ExportFormat.CHROME, "Chrome trace JSON for Perfetto"));

    private static SaveDialog.Type<ExportFormat> type(ExportFormat format, String label) {
        return new SaveDialog.Type<>(format, label, format.extension());
    }

    void contribute(IMenuManager menu) {

        menu.add(ViewActions.push("Export Trace...", () -> askAndExport(false)));
        menu.add(ViewActions.push("Export Visible Window...", () -> askAndExport(true)));
        menu.add(ViewActions.menu("Time &Unit", this::listUnits));
    }

    private void listUnits(IMenuManager menu) {
        Optional<ParallelTrace> trace = view.trace().filter(ParallelTrace::needsTimeUnit);
        if (trace.isEmpty()) {
            menu.add(ViewActions.remark("The Trace States Its Own"));
            return;
        }
        Optional<TimeUnit> chosen = trace.get().timeUnit();
        String read = view.exploration()
                .ask(explorer -> " (" + explorer.trace().summary().provenance().timeUnit() + ")")
                .filter(any -> chosen.isEmpty())
                .orElse("");
        menu.add(ViewActions.radio("The Producer's" + read, chosen.isEmpty(), () -> reopen(Optional.empty())));
        for (TimeUnit unit : TimeUnit.values()) {
            menu.add(ViewActions.radio(
                    unit.symbol(), chosen.equals(Optional.of(unit)), () -> reopen(Optional.of(unit))));
        }
    }

    /** Remembers the unit with the trace, and opens that again. */
    public void reopen(Optional<TimeUnit> unit) {
        view.trace()
                .ifPresent(trace -> SafeRunner.run(() -> {
                    trace.setTimeUnit(unit);
                    IWorkbenchPage page = view.getSite().getPage();
                    if (TmfProjectRegistry.findElement(trace.getResource(), true) instanceof TmfTraceElement element) {
                        page.closeEditor(page.findEditor(new FileEditorInput(element.getBookmarksFile())), false);
                        TmfOpenTraceHelper.openFromElement(element);
                    }
                }));
    }

    private void askAndExport(boolean onlyVisible) {
        if (view.canvas().picture().isEmpty()) {
            MessageDialog.openInformation(view.getSite().getShell(), "Export", "There is no trace to export yet.");
            return;
        }
        new SaveDialog<>(view.getSite().getShell(), "Export", "export", TYPES)
                .ask((format, file) -> export(format, file, onlyVisible));
    }

    /** Starts the export as a job, and returns that. */
    public Job export(ExportFormat format, Path file, boolean onlyVisible) {
        Viewport viewport = view.canvas().viewport();
        Look look = view.exploration().ask(Explorer::look).orElseThrow();
        Path trace = Path.of(view.trace().orElseThrow().getPath());
        Shared<Chart> shared = view.chart().orElseThrow();
        Job job = Job.create("Exporting " + file.getFileName(), (IJobFunction) monitor -> shared.use(chart -> {
                    try {
                        Excerpt excerpt =
                                onlyVisible ? visible(chart, viewport, look) : whole(chart.trace(), look.filter());
                        format.write(excerpt, TraceSource.at(trace), file, Monitors.cancelledBy(monitor));
                        return Status.OK_STATUS;
                    } catch (IOException | UncheckedIOException e) {
                        return Status.error(e.getMessage());
                    }
                })
                .orElse(Status.CANCEL_STATUS));
        job.setUser(true);
        job.schedule();
        return job;
    }

    private static Excerpt whole(Trace trace, Filter filter) {
        Excerpt all = Excerpt.whole(trace);
        return filter.isOn()
                ? new Excerpt(trace, all.window(), Optional.empty(), kept(trace, filter, filter.ranks()::contains))
                : all;
    }

    /** Whole iterations come with the messages that they send, as in the command. */
    private static Excerpt visible(Chart chart, Viewport viewport, Look look) {
        Trace trace = chart.trace();
        Window time = chart.windowOf(viewport.axis(), viewport.time());
        BitSet ranks = new BitSet();
        look.rows().within(viewport.rows()).map(look.rows()::rank).forEach(ranks::set);
        return new Excerpt(
                trace,
                time,
                chart.partOf(time).map(part -> part.messagesIn(trace)),
                kept(trace, look.filter(), ranks::get));
    }

    private static Excerpt.Kept kept(Trace trace, Filter filter, IntPredicate ranks) {
        Sieve sieve = new Sieve(trace, filter);
        return new Excerpt.Kept(ranks, sieve::passesPath, sieve::passesMessage);
    }
}
