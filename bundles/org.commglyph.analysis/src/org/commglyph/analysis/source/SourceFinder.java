package org.commglyph.analysis.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.work.Progress;

/** Looks for a call site under some folders. Paths are compared by whole segments, from their ends. */
public final class SourceFinder {
    private static final int MOST_FILES = 200_000;

    private static final Pattern SOURCE_FILE =
            Pattern.compile("(?i).*\\.(c|cc|ci|cpp|cxx|cu|h|hh|hpp|hxx|f|for|f77|f90|f95|f03|f08|py)");

    /** A folder, and how many levels of it to search. */
    public record Root(Path folder, int depth) {
        private static final int DEEPEST = 32;

        public static Root whole(Path folder) {
            return new Root(folder, DEEPEST);
        }
    }

    private final List<Root> roots;
    private final List<Mapping> mappings;
    private final Progress progress;
    private final Map<Root, List<Path>> listings = new HashMap<>();

    /** The first mapping that gives a file decides. Among the roots, earlier ones win a tie. */
    public SourceFinder(List<Mapping> mappings, List<Root> roots, Progress progress) {
        this.mappings = mappings;
        this.roots = roots;
        this.progress = progress;
    }

    /** Whether a file is in C, C++, Fortran or Python, by its name. */
    public static boolean isSource(String name) {
        return SOURCE_FILE.matcher(name).matches();
    }

    /** The line of the call, or else the caller's definition. Several results are equally good. */
    public List<Passage> find(CallSite site) {
        return find(site, true);
    }

    private List<Passage> find(CallSite site, boolean takesRecordedPath) {
        Optional<Path> mapped = mapped(site).findFirst();
        List<Path> files = mapped.map(List::of).orElseGet(() -> files(site.file(), takesRecordedPath));
        List<Passage> found = within(files, site);
        // Lines mean nothing in another file than the one that the trace names.
        CallSite byName = new CallSite(Function.named(site.caller().name(), SourceLine.UNKNOWN), SourceLine.UNKNOWN);
        boolean searches = mapped.isEmpty()
                && (site.file().isEmpty() || !files.isEmpty())
                && site.call().line() == 0
                && !site.caller().identifier().isEmpty();
        for (Iterator<Root> root = roots.iterator(); searches && found.isEmpty() && root.hasNext(); ) {
            found = within(list(root.next(), SourceFinder::isSource), byName);
        }
        return found.isEmpty()
                ? files.stream().map(file -> new Passage(file, 1, "", 0, 0)).toList()
                : found;
    }

    /** As {@link #find}, but only source files under the roots, whatever path the trace names. */
    public List<Passage> findWithinRoots(CallSite site) {
        return find(site, false).stream()
                .filter(found -> isSource(String.valueOf(found.file().getFileName())))
                .toList();
    }

    /** A site's passage, if it is in this file and in no other. */
    public Optional<Passage> findIn(Path file, CallSite site) {
        List<Passage> found = mayBeIn(site, file) ? find(site) : List.of();
        try {
            return found.size() == 1 && Files.isSameFile(found.get(0).file(), file)
                    ? Optional.of(found.get(0))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** As far as that file alone tells, which spares a search. */
    private boolean mayBeIn(CallSite site, Path file) {
        return mapped(site).anyMatch(file::equals)
                || commonEnd(file, segments(site.file())) > 0
                || site.file().isEmpty()
                        && isSource(String.valueOf(file.getFileName()))
                        && !within(List.of(file), site).isEmpty();
    }

    private Stream<Path> mapped(CallSite site) {
        return mappings.stream().flatMap(mapping -> mapping.apply(site).stream());
    }

    private List<Passage> within(List<Path> files, CallSite site) {
        return files.stream()
                .flatMap(file -> {
                    progress.at("Reading " + file, 0);
                    return new SourceText(file).find(site).stream();
                })
                .toList();
    }

    static List<String> segments(String recorded) {
        return Stream.of(recorded.split("[/\\\\]"))
                .filter(segment -> !segment.matches("\\.{0,2}"))
                .toList();
    }

    private List<Path> files(String recorded, boolean takesRecordedPath) {
        List<String> segments = segments(recorded);
        List<Path> best = List.of();
        int bestLength = 0;
        for (Root root : roots) {
            List<Path> found = segments.isEmpty() ? List.of() : list(root, segments.get(segments.size() - 1)::equals);
            int longest = found.stream()
                    .mapToInt(file -> commonEnd(file, segments))
                    .max()
                    .orElse(0);
            if (longest > bestLength) {
                bestLength = longest;
                best = found.stream()
                        .filter(file -> commonEnd(file, segments) == longest)
                        .toList();
            }
            if (bestLength == segments.size()) {
                return best;
            }
        }
        File asRecorded = new File(recorded);
        return takesRecordedPath && asRecorded.isAbsolute() && asRecorded.isFile()
                ? List.of(asRecorded.toPath())
                : best;
    }

    static int commonEnd(Path file, List<String> segments) {
        int common = 0;
        while (common < Math.min(segments.size(), file.getNameCount())
                && file.getName(file.getNameCount() - 1 - common)
                        .toString()
                        .equals(segments.get(segments.size() - 1 - common))) {
            common++;
        }
        return common;
    }

    private List<Path> list(Root root, Predicate<String> name) {
        return listings.computeIfAbsent(root, this::list).stream()
                .filter(file -> name.test(String.valueOf(file.getFileName())))
                .toList();
    }

    /** Level by level, so that a limit on the number of files spares the nearest. Skips hidden folders. */
    private List<Path> list(Root root) {
        List<Path> found = new ArrayList<>();
        List<File> level = List.of(root.folder().toAbsolutePath().normalize().toFile());
        int seen = 0;
        for (int depth = 0; depth < root.depth() && seen < MOST_FILES; depth++) {
            List<File> next = new ArrayList<>();
            for (File folder : level) {
                progress.at("Searching " + folder, (double) seen / MOST_FILES);
                File[] children = seen < MOST_FILES ? folder.listFiles() : null;
                for (File child : children == null ? new File[0] : children) {
                    seen++;
                    if (child.isFile()) {
                        found.add(child.toPath());
                    } else if (!child.getName().startsWith(".")
                            && Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS)) {
                        next.add(child);
                    }
                }
            }
            level = next;
        }
        return found.stream().sorted().toList();
    }
}
