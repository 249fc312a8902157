package org.commglyph.ui.source;

import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;

/** The command that goes from the marked line at the caret to the chart. */
public final class ShowOccurrences extends AbstractHandler {

    private static Optional<PatternMark> markAtCaret(ITextEditor editor) {
        return SourceEditors.modelOf(editor)
                .flatMap(model -> SourceEditors.annotations(model, PatternMark.TYPE).stream()
                        .filter(mark -> editor.getSelectionProvider().getSelection() instanceof ITextSelection caret
                                && caret.getOffset() >= model.getPosition(mark).getOffset()
                                && caret.getOffset()
                                        <= model.getPosition(mark).getOffset()
                                                + model.getPosition(mark).getLength())
                        .map(PatternMark.class::cast)
                        .findFirst());
    }

    @Override
    public @Nullable Object execute(@Nullable ExecutionEvent event) {
        SourceEditors.textEditorOf(HandlerUtil.getActiveEditor(event))
                .ifPresent(editor -> markAtCaret(editor)
                        .ifPresentOrElse(
                                mark -> mark.showOccurrences(editor.getSite().getPage()),
                                () -> editor.getEditorSite()
                                        .getActionBars()
                                        .getStatusLineManager()
                                        .setMessage("Put the caret on a line with a pattern's marker first.")));
        return null;
    }
}
