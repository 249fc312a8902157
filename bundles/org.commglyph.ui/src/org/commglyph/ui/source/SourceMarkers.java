package org.commglyph.ui.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.commglyph.analysis.source.Passage;
import org.commglyph.analysis.source.Sites;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.chart.Chart;
import org.commglyph.explore.LineNote;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.tmf.StageChangedSignal;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.ISourceViewerExtension5;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.texteditor.ITextEditor;

/** Keeps a {@link PatternMark} on each line of the open source files that communicates in the active trace. */
public final class SourceMarkers implements IPartListener2 {
    private final Job finder = Job.createSystem("Marking source files", (ICoreRunnable) this::find);
    /** What the job is to do. It is set on the UI thread. */
    private volatile Optional<Request> request = Optional.empty();

    private record Request(ParallelTrace trace, String run, Shared<Chart> chart, Map<ITextEditor, Path> files) {}

    private SourceMarkers() {}

    /** For as long as the workbench runs. */
    public static void install() {
        SourceMarkers markers = new SourceMarkers();
        ActiveTrace.subscribe(markers);
        Settings.node().addPreferenceChangeListener(event -> ActiveTrace.later(markers::refresh));
        markers.refresh();
    }

    @TmfSignalHandler
    public void signalled(TmfSignal signal) {
        // Not for each report of the delays' progress.
        boolean isProgress = signal.getSource() instanceof CommunicationAnalysis analysis
                && analysis.stage() instanceof Stage.Ready
                && analysis.delayStage() instanceof Stage.Working working
                && working.done() > 0;
        if (ActiveTrace.mayChangeWith(signal) || signal instanceof StageChangedSignal && !isProgress) {
            ActiveTrace.later(this::refresh);
        }
    }

    @Override
    public void partOpened(@Nullable IWorkbenchPartReference part) {
        ActiveTrace.later(this::refresh);
    }

    @Override
    public void partInputChanged(@Nullable IWorkbenchPartReference part) {
        ActiveTrace.later(this::refresh);
    }

    private void refresh() {
        Map<ITextEditor, Path> files = new HashMap<>();
        for (IWorkbenchWindow window : PlatformUI.getWorkbench().getWorkbenchWindows()) {
            window.getPartService().addPartListener(this);
            Stream.of(window.getPages())
                    .flatMap(page -> Stream.of(page.getEditorReferences()))
                    .flatMap(reference -> SourceEditors.textEditorOf(reference.getEditor(false)).stream())
                    .forEach(editor -> SourceEditors.fileOf(editor).ifPresent(file -> files.put(editor, file)));
        }
        Optional<Shared<Chart>> before = request.map(Request::chart);
        request = ActiveTrace.get()
                .flatMap(trace -> ActiveTrace.chartOf(trace)
                        .map(chart ->
                                new Request(trace, ActiveTrace.all().size() > 1 ? trace.getName() : "", chart, files)));
        if (!before.equals(request.map(Request::chart))) {
            for (ITextEditor editor : files.keySet()) {
                SourceEditors.replace(editor, SourceEditors.REGION, Map.of());
                mark(editor, Map.of());
            }
        }
        if (request.isPresent() && !files.isEmpty()) {
            finder.cancel();
            finder.schedule();
        }
    }

    private void find(@Nullable IProgressMonitor monitor) {
        request.ifPresent(asked -> {
            Map<CallSite, List<Sites.Use>> uses =
                    asked.chart.use(chart -> chart.sites().uses()).orElse(Map.of());
            asked.files.forEach((editor, file) -> {
                // A file that the user has opened from anywhere counts, unless another one fits the trace as well.
                SourceFinder sources = Finders.of(asked.trace, monitor, new SourceFinder.Root(file.resolve(".."), 1));
                Map<Passage, List<Sites.Use>> lines = new TreeMap<>(Comparator.comparingInt(Passage::line));
                uses.forEach((site, own) -> sources.findIn(file, site)
                        .ifPresent(line -> lines.computeIfAbsent(line, any -> new ArrayList<>())
                                .addAll(own)));
                Map<Passage, PatternMark> marks = new HashMap<>();
                lines.forEach((line, own) -> asked.chart
                        .use(chart -> LineNote.of(chart, own))
                        .ifPresent(note -> marks.put(line, new PatternMark(asked.chart, asked.run, note))));
                ActiveTrace.later(
                        () -> request.filter(latest -> latest == asked).ifPresent(latest -> mark(editor, marks)));
            });
        });
    }

    private static void mark(ITextEditor editor, Map<Passage, PatternMark> marks) {
        if (SourceEditors.modelOf(editor).isEmpty()) {
            return;
        }
        IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
        Map<Annotation, Position> placed = new HashMap<>();
        marks.forEach((line, mark) -> {
            try {
                IRegion text = RecordedLines.of(document, line);
                placed.put(mark, new Position(text.getOffset(), text.getLength()));
            } catch (BadLocationException e) {
                // The file has been shortened since the run.
            }
        });
        SourceEditors.replace(editor, PatternMark.TYPE, placed);
        if (editor.getAdapter(ITextViewer.class) instanceof ISourceViewerExtension5 viewer) {
            viewer.updateCodeMinings();
        }
    }
}
