package org.commglyph.ui.source;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.commglyph.analysis.source.Passage;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;

/** Where a file's lines are now, after the edits since we first saw its document. */
final class RecordedLines {
    private static final Map<IDocument, List<Position>> STARTS = new WeakHashMap<>();

    private RecordedLines() {}

    /** From now on the document moves each line's position with its edits. */
    static List<Position> follow(IDocument document) {
        return STARTS.computeIfAbsent(
                document,
                any -> IntStream.range(0, document.getNumberOfLines())
                        .mapToObj(line -> {
                            try {
                                Position place =
                                        new Position(document.getLineOffset(line), document.getLineLength(line));
                                document.addPosition(place);
                                return place;
                            } catch (BadLocationException e) {
                                throw new IllegalStateException("a document lacks one of its own lines", e);
                            }
                        })
                        .toList());
    }

    /** A line that was found by a function's name is of the file as it is. */
    static IRegion of(IDocument document, Passage passage) throws BadLocationException {
        List<Position> lines = follow(document);
        boolean isFollowed = passage.name().isEmpty()
                && passage.line() <= lines.size()
                && !lines.get(passage.line() - 1).isDeleted();
        return isFollowed
                ? document.getLineInformationOfOffset(
                        lines.get(passage.line() - 1).getOffset())
                : document.getLineInformation(passage.line() - 1);
    }
}
