package org.commglyph.ui.view;

import java.util.function.Function;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Stage;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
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
        GridLayoutFactory.fillDefaults().margins(16, 8).spacing(0, 10).applyTo(this);
        GridDataFactory.fillDefaults().grab(true, true).align(SWT.FILL, SWT.END).applyTo(text);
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

    void show(@Nullable CommunicationAnalysis analysis, Function<CommunicationAnalysis, Stage> stageOf) {
        Stage stage = analysis == null ? null : stageOf.apply(analysis);
        bar.setVisible(stage instanceof Stage.Working);
        button.setVisible(analysis != null);
        if (analysis == null) {
            text.setText(hint);
        } else if (stage instanceof Stage.Working working) {
            bar.setSelection((int) (working.done() * TICKS));
            offer(working.task() + "…", "Cancel", analysis::stop);
        } else if (stage instanceof Stage.Failed failed) {
            offer(failed.reason(), "Try Again", analysis::restart);
        } else {
            offer("The analysis was cancelled.", "Run Again", analysis::restart);
        }
        layout();
    }

    private void offer(String message, String label, Runnable offered) {
        text.setText(LegacyActionTools.escapeMnemonics(message));
        button.setText(label);
        action = offered;
    }
}
