package org.commglyph.ui.view;

import java.util.Optional;
import java.util.function.Function;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Stage;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;

/** What a view shows in place of an analysis that is missing, running, cancelled or failed. */
final class Notice extends Composite {
    private static final int TICKS = 1000;

    private final Label text = new Label(this, SWT.WRAP | SWT.CENTER);
    private final ProgressBar bar = new ProgressBar(this, SWT.SMOOTH);
    private final Button button = new Button(this, SWT.PUSH);
    private Runnable action = () -> {};

    private final String hint;

    /** {@code hint} is what it says with no trace. */
    Notice(Composite parent, String hint) {
        super(parent, SWT.NONE);
        this.hint = hint;
        Grids.columns(1).margins(16, 8).spacing(0, 10).applyTo(this);
        Grids.fill().align(SWT.FILL, SWT.END).applyTo(text);
        GridDataFactory.swtDefaults()
                .align(SWT.CENTER, SWT.CENTER)
                .hint(280, SWT.DEFAULT)
                .applyTo(bar);
        GridDataFactory.swtDefaults()
                .grab(false, true)
                .align(SWT.CENTER, SWT.BEGINNING)
                .applyTo(button);
        bar.setMaximum(TICKS);
        button.addListener(SWT.Selection, event -> action.run());
    }

    void show(Optional<CommunicationAnalysis> analysis, Function<CommunicationAnalysis, Stage> stageOf) {
        Stage stage = analysis.isEmpty() ? null : stageOf.apply(analysis.get());
        bar.setVisible(stage instanceof Stage.Working);
        button.setVisible(analysis.isPresent());
        if (analysis.isEmpty()) {
            text.setText(hint);
        } else if (stage instanceof Stage.Working working) {
            bar.setSelection((int) (working.done() * TICKS));
            offer(working.task() + "…", "Cancel", analysis.get()::stop);
        } else if (stage instanceof Stage.Failed failed) {
            offer(failed.reason(), "Try Again", analysis.get()::restart);
        } else {
            offer("The analysis was cancelled.", "Run Again", analysis.get()::restart);
        }
        layout();
    }

    private void offer(String message, String label, Runnable offered) {
        text.setText(LegacyActionTools.escapeMnemonics(message));
        button.setText(label);
        action = offered;
    }
}
