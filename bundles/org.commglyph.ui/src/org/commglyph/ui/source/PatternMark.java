package org.commglyph.ui.source;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.source.Sites;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Item;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.MoveSignal;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;

/** The marker on a line that communicates. */
public final class PatternMark extends Annotation {
    public static final String TYPE = "org.commglyph.ui.pattern";

    private final Shared<Chart> chart;
    private final String run;
    private final List<Sites.Use> uses;
    private final Optional<WaitTotals> waiting;
    private int shown;

    /** The pattern with the most bytes comes first. {@code run} is empty, or names one of an experiment's. */
    PatternMark(Shared<Chart> chart, String run, List<Sites.Use> uses) {
        super(TYPE, false, null);
        this.chart = chart;
        this.run = run;
        waiting = chart.use(Chart::delays)
                .flatMap(delays -> delays)
                .flatMap(Delays::totals)
                .filter(totals -> totals.total() > 0);
        this.uses = uses.stream()
                .sorted(Comparator.comparingLong(use -> -use.pattern().bytes()))
                .toList();
        setText(this.uses.stream().map(this::label).distinct().collect(Collectors.joining("\n")));
    }

    private String label(Sites.Use use) {
        return Words.printable((run.isEmpty() ? "" : run + ": ")
                        + (use.side() == Sites.Side.SEND ? "" : "receives ")
                        + use.pattern().costLabel())
                + waiting.map(totals -> ", " + Words.percent(totals.shareOf(totals.of(use.pattern()))) + " of waiting")
                        .orElse("");
    }

    /** For the end of the line. */
    String shortText() {
        long others = getText().lines().count() - 1;
        return label(uses.get(0)) + (others == 0 ? "" : "; " + Words.count(others, "more pattern"));
    }

    /** Shows all occurrences of its pattern, and each time again those of its next. */
    void showOccurrences(IWorkbenchPage page) {
        Pattern pattern = uses.get(shown++ % uses.size()).pattern();
        try {
            page.showView(MoveSignal.VIEW);
        } catch (PartInitException e) {
            Platform.getLog(PatternMark.class).log(e.getStatus());
        }
        TmfSignalManager.dispatchSignal(new MoveSignal(this, chart, to -> {
            Item.Glyph all = Item.Glyph.whole(to.run(), pattern);
            to.zoomTo(all.occurrences());
            to.explorer().show(all);
        }));
    }
}
