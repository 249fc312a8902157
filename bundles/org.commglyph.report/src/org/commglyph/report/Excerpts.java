package org.commglyph.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.commglyph.analysis.source.Passage;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.display.page.HtmlPage;
import org.commglyph.display.table.Listing;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Provenance;

/** The passages of source code that a page's tables lead to. */
public final class Excerpts {
    private static final int MOST = 30;
    /** An excerpt has so many lines before its own and after. */
    private static final int CONTEXT = 4;

    private final Optional<SourceFinder> finder;
    private final Map<CallSite, Optional<Passage>> passages = new HashMap<>();
    private final Interned<Passage> excerpts = new Interned<>();

    /** Without a finder there are none. */
    public Excerpts(Optional<SourceFinder> finder) {
        this.finder = finder;
    }

    /** The page goes to other people, so it has only source files that are found beyond doubt. */
    public OptionalInt numberOf(Listing.Row line) {
        Optional<Passage> passage = line.link().sources().stream()
                .findFirst()
                .flatMap(site -> passages.computeIfAbsent(
                        site,
                        any -> finder.map(sources -> sources.findWithinRoots(site))
                                .filter(found -> found.size() == 1)
                                .map(found -> found.get(0))));
        return passage
                .filter(found ->
                        excerpts.values().size() < MOST || excerpts.values().contains(found))
                .stream()
                .mapToInt(excerpts::idOf)
                .findFirst();
    }

    /** If the trace names no source, it says how its tracer records that. */
    public void addTo(HtmlPage page, Provenance provenance) {
        if (finder.isEmpty()) {
            return;
        }
        page.section("Source");
        page.paragraph(
                !excerpts.values().isEmpty()
                        ? ""
                        : passages.isEmpty()
                                ? Tracers.adviceFor(provenance)
                                : "None of the files that the trace names is in the source folders, or several fit.");
        for (Passage passage : excerpts.values()) {
            List<String> text = passage.text();
            int first = Math.max(1, passage.line() - CONTEXT);
            page.excerptHeading(excerpts.idOf(passage), passage.file().getFileName() + ":" + passage.line());
            page.lines(
                    IntStream.rangeClosed(first, Math.min(text.size(), passage.line() + CONTEXT))
                            .mapToObj(line -> "%5d  %s".formatted(line, text.get(line - 1)))
                            .toList(),
                    passage.line() - first);
        }
    }
}
