package org.commglyph.ui.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commglyph.analysis.source.Passage;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** Shows passages in text editors. A path from a trace is never handed to any other editor or program. */
final class SourceEditors {
    static final String REGION = "org.commglyph.ui.region";

    /** A selection that reached the end of the line would hide the marker's text there. */
    private static final List<Pattern> CALLS = List.of(
            Pattern.compile("(?i)\\bp?mpi_\\w+(?=\\s*\\()"), Pattern.compile("\\b(?!(if|for|while)\\b)[\\w.]+(?=\\()"));

    private SourceEditors() {}

    static void show(IWorkbenchPage page, Passage passage) {
        Shell shell = page.getWorkbenchWindow().getShell();
        try {
            ITextEditor editor = open(page, passage.file());
            IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
            IRegion line = RecordedLines.of(document, passage);
            String text = document.get(line.getOffset(), line.getLength());
            String wanted = passage.name().isEmpty() || !text.contains(passage.name())
                    ? CALLS.stream()
                            .flatMap(call -> call.matcher(text).results())
                            .map(MatchResult::group)
                            .findFirst()
                            .orElse(text.strip())
                    : passage.name();
            Map<Annotation, Position> region = new HashMap<>();
            if (passage.firstLine() > 0 && passage.lastLine() <= document.getNumberOfLines()) {
                int start = document.getLineOffset(passage.firstLine() - 1);
                int length = document.getLineOffset(passage.lastLine() - 1)
                        + document.getLineLength(passage.lastLine() - 1)
                        - start;
                region.put(new Annotation(REGION, false, null), new Position(start, length));
                editor.setHighlightRange(start, length, false);
            } else {
                editor.resetHighlightRange();
            }
            replace(editor, REGION, region);
            editor.selectAndReveal(line.getOffset() + text.indexOf(wanted), wanted.length());
        } catch (BadLocationException e) {
            MessageDialog.openWarning(
                    shell,
                    SourceOpener.TITLE,
                    ViewActions.plain(passage.file() + " has no line " + passage.line()
                            + ". It may have changed since the run."));
        } catch (PartInitException e) {
            MessageDialog.openError(
                    shell, SourceOpener.TITLE, ViewActions.plain(passage.file() + ": " + e.getMessage()));
        }
    }

    /** The user's editor for the language if that is a text editor of the workbench; else the plain one. */
    private static ITextEditor open(IWorkbenchPage page, Path file) throws PartInitException {
        String name = String.valueOf(file.getFileName());
        IEditorDescriptor own = PlatformUI.getWorkbench()
                .getEditorRegistry()
                .getDefaultEditor(name, Platform.getContentTypeManager().findContentTypeFor(name));
        boolean takesOwn = SourceFinder.isSource(name) && own != null && own.isInternal();
        for (String id : List.of(
                takesOwn && own != null ? own.getId() : EditorsUI.DEFAULT_TEXT_EDITOR_ID,
                EditorsUI.DEFAULT_TEXT_EDITOR_ID)) {
            IEditorPart part = IDE.openEditor(page, file.toUri(), id, true);
            Optional<ITextEditor> editor = textEditorOf(part);
            if (editor.isPresent()) {
                return editor.get();
            }
            page.closeEditor(part, true);
        }
        throw new PartInitException("no text editor opens it");
    }

    static Optional<ITextEditor> textEditorOf(@Nullable Object part) {
        return Optional.ofNullable(Adapters.adapt(part, ITextEditor.class));
    }

    static Optional<Path> fileOf(ITextEditor editor) {
        return editor.getEditorInput() instanceof IURIEditorInput input
                        && input.getURI() != null
                        && "file".equals(input.getURI().getScheme())
                ? Optional.of(Path.of(input.getURI()))
                : Optional.empty();
    }

    /** Empty once the editor has closed. */
    static Optional<IAnnotationModel> modelOf(ITextEditor editor) {
        return Optional.ofNullable(editor.getDocumentProvider())
                .flatMap(provider -> Optional.ofNullable(provider.getAnnotationModel(editor.getEditorInput())));
    }

    static List<Annotation> annotations(IAnnotationModel model, String type) {
        List<Annotation> found = new ArrayList<>();
        model.getAnnotationIterator().forEachRemaining(found::add);
        found.removeIf(each -> !type.equals(each.getType()));
        return found;
    }

    /** Makes these the editor's only annotations of a type. */
    static void replace(ITextEditor editor, String type, Map<Annotation, Position> fresh) {
        modelOf(editor).ifPresent(model -> {
            annotations(model, type).forEach(model::removeAnnotation);
            fresh.forEach(model::addAnnotation);
        });
    }
}
