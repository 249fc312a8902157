package org.commglyph.ui.source;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.codemining.AbstractCodeMiningProvider;
import org.eclipse.jface.text.codemining.ICodeMining;
import org.eclipse.jface.text.codemining.LineEndCodeMining;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.events.MouseEvent;
import org.eclipse.ui.PlatformUI;

/** Writes each {@link PatternMark} at the end of its line, as a link to the chart. */
@NonNullByDefault({})
public final class PatternMinings extends AbstractCodeMiningProvider {
    @Override
    public CompletableFuture<List<? extends ICodeMining>> provideCodeMinings(
            ITextViewer viewer, IProgressMonitor monitor) {
        List<ICodeMining> minings = new ArrayList<>();
        if (viewer instanceof ISourceViewer source && source.getAnnotationModel() != null) {
            for (Annotation mark : SourceEditors.annotations(source.getAnnotationModel(), PatternMark.TYPE)) {
                Position place = source.getAnnotationModel().getPosition(mark);
                try {
                    if (place != null) {
                        minings.add(mining(
                                (PatternMark) mark,
                                source.getDocument(),
                                source.getDocument().getLineOfOffset(place.getOffset())));
                    }
                } catch (BadLocationException e) {
                    // The text is being edited, and that asks again.
                }
            }
        }
        return CompletableFuture.completedFuture(minings);
    }

    private ICodeMining mining(PatternMark mark, IDocument document, int line) throws BadLocationException {
        LineEndCodeMining mining = new LineEndCodeMining(document, line, this) {
            @Override
            public Consumer<MouseEvent> getAction() {
                return click -> mark.showOccurrences(
                        PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage());
            }
        };
        mining.setLabel("  " + mark.shortText());
        return mining;
    }
}
