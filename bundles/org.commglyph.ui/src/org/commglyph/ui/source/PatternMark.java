package org.commglyph.ui.source;

import java.util.stream.Collectors;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.LineNote;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.MoveSignal;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.ui.IWorkbenchPage;

/** The marker on a line that communicates. */
public final class PatternMark extends Annotation {
    public static final String TYPE = "org.commglyph.ui.pattern";

    private final Shared<Chart> chart;
    private final String run;
    private final LineNote note;
    private int shown;

    /** {@code run} is empty, or names one of an experiment's. */
    PatternMark(Shared<Chart> chart, String run, LineNote note) {
        super(TYPE, false, null);
        this.chart = chart;
        this.run = run;
        this.note = note;
        setText(note.lines().stream().map(this::label).collect(Collectors.joining("\n")));
    }

    private String label(String text) {
        return Words.printable((run.isEmpty() ? "" : run + ": ") + text);
    }

    /** For the end of the line. */
    String shortText() {
        return label(note.brief());
    }

    /** Shows all occurrences of its operation, and each time again those of its next. */
    void showOccurrences(IWorkbenchPage page) {
        LineNote.Subject subject = note.subjects().get(shown++ % note.subjects().size());
        SafeRunner.run(() -> page.showView(MoveSignal.VIEW));
        TmfSignalManager.dispatchSignal(new MoveSignal(this, chart, to -> {
            Item.Glyph all = subject.glyphIn(to.explorer().chart());
            to.zoomTo(all.occurrences());
            to.explorer().show(all);
        }));
    }
}
