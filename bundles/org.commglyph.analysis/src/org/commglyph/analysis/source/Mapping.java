package org.commglyph.analysis.source;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.trace.CallSite;

/**
 * Where a file or a folder that a trace names is on this machine.
 *
 * @param trace the one trace that it holds for; empty for all
 * @param recorded the beginning of a recorded path, or for a function with no file its name and "()"
 */
public record Mapping(String trace, String recorded, String local) {
    /**
     * What a user's choice of a file teaches. A bare name may be another program's, so it holds for its trace alone.
     */
    public static Mapping learn(String trace, CallSite site, Path chosen) {
        String recorded = keyOf(site);
        List<String> segments = SourceFinder.segments(recorded);
        int common = SourceFinder.commonEnd(chosen, segments);
        if (!recorded.matches("(?s)([A-Za-z]:)?[/\\\\].*") || common == segments.size()) {
            return new Mapping(trace, recorded, chosen.toString());
        }
        return new Mapping(
                "",
                (recorded.matches("(?s)[/\\\\].*") ? "/" : "")
                        + String.join("/", segments.subList(0, segments.size() - common)),
                chosen.resolve("../".repeat(common)).normalize().toString());
    }

    private static String keyOf(CallSite site) {
        return site.file().isEmpty() ? site.caller().name() + "()" : site.file();
    }

    public boolean holdsFor(String path) {
        return trace.isEmpty() || trace.equals(path);
    }

    /** The site's file, if this mapping is about it and the file exists. */
    Optional<Path> apply(CallSite site) {
        List<String> start = SourceFinder.segments(recorded);
        List<String> segments = SourceFinder.segments(
                site.file().isEmpty() && recorded.equals(site.caller().recordedName() + "()") ? recorded : keyOf(site));
        if (start.size() > segments.size() || !segments.subList(0, start.size()).equals(start)) {
            return Optional.empty();
        }
        File file = new File(local, String.join("/", segments.subList(start.size(), segments.size())));
        return file.isFile() ? Optional.of(file.toPath()) : Optional.empty();
    }
}
