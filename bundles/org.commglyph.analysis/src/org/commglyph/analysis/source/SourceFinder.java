package org.commglyph.analysis.source;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Progress;

/** Looks for a call site under some folders. Paths are compared by whole segments, from their ends. */
public final class SourceFinder {
    private static final int MOST_FILES = 200_000;
    private static final long LARGEST_SOURCE = 8 << 20;
    /** A tracer may give a function's opening brace, which is at most this many lines below its name. */
    private static final int LONGEST_SIGNATURE = 12;

    private static final Pattern SOURCE_FILE =
            Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|cu|h|hh|hpp|f|for|f77|f90|f95|f03|f08)");

    /** A folder, and how many levels of it to search. */
    public record Root(Path folder, int depth) {}

    private final List<Root> roots;
    private final Progress progress;

    /** Earlier roots win a tie. */
    public SourceFinder(List<Root> roots, Progress progress) {
        this.roots = roots;
        this.progress = progress;
    }

    /** The line of the call, or else the caller's definition. Several results are equally good. */
    public List<Passage> find(CallSite site) {
        List<Path> files = site.file().isEmpty() ? List.of() : files(site.file());
        if (site.call().line() > 0) {
            return files.stream()
                    .map(file -> new Passage(file, site.call().line(), ""))
                    .toList();
        }
        String name = identifier(site.caller().name());
        int line = site.caller().definition().line();
        List<Passage> named = files.stream()
                .flatMap(file -> near(file, line, name).or(() -> definition(file, name)).stream())
                .toList();
        for (Iterator<Root> root = roots.iterator(); named.isEmpty() && root.hasNext() && !name.isEmpty(); ) {
            named = list(root.next(), SOURCE_FILE.asMatchPredicate()).stream()
                    .flatMap(file -> definition(file, name).stream())
                    .toList();
        }
        return named.isEmpty()
                ? files.stream()
                        .map(file -> new Passage(file, Math.max(1, line), ""))
                        .toList()
                : named;
    }

    private List<Path> files(String recorded) {
        List<String> segments = Stream.of(recorded.split("[/\\\\]"))
                .filter(segment -> !segment.matches("\\.{0,2}"))
                .toList();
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
        return asRecorded.isAbsolute() && asRecorded.isFile() ? List.of(asRecorded.toPath()) : best;
    }

    private static int commonEnd(Path file, List<String> segments) {
        int common = 0;
        while (common < Math.min(segments.size(), file.getNameCount())
                && file.getName(file.getNameCount() - 1 - common)
                        .toString()
                        .equals(segments.get(segments.size() - 1 - common))) {
            common++;
        }
        return common;
    }

    /** Level by level, so that a limit on the number of files spares the nearest. Skips hidden folders. */
    private List<Path> list(Root root, Predicate<String> name) {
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
                    if (name.test(child.getName()) && child.isFile()) {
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

    /** "solve" of "void ns::Grid::solve(int)", and of Fortran's "solve_". */
    private static String identifier(String function) {
        Matcher last = Pattern.compile("(\\w+?)_{0,2}\\s*(<[^(]*>)?$").matcher(function.replaceFirst("(?s)\\(.*", ""));
        return last.find() ? last.group(1) : "";
    }

    private static Optional<Passage> near(Path file, int line, String name) {
        List<String> lines = lines(file);
        Pattern word = Pattern.compile("(?i)\\b" + name + "_{0,2}\\b");
        for (int at = Math.min(line, lines.size());
                at > Math.max(0, line - LONGEST_SIGNATURE) && !name.isEmpty();
                at--) {
            Matcher found = word.matcher(lines.get(at - 1));
            if (found.find()) {
                return Optional.of(new Passage(file, at, found.group()));
            }
        }
        return Optional.empty();
    }

    /** In C a definition is unindented and is no declaration; in Fortran it follows a keyword. */
    private static Optional<Passage> definition(Path file, String name) {
        Pattern c = Pattern.compile("^(?![\\s/*#!])(?:[^=(;]*[\\s*&:])?(" + name + ")\\s*\\((?![^{]*;\\s*$)");
        Pattern fortran = Pattern.compile(
                "(?i)^(?!\\s*end|[c*!]\\s)[^!]*\\b(?:subroutine|function|program)\\s+(" + name + ")\\b");
        Pattern pattern = file.toString().matches("(?i).*\\.f\\w{0,2}") ? fortran : c;
        List<String> lines = name.isEmpty() ? List.of() : lines(file);
        for (int at = 0; at < lines.size(); at++) {
            Matcher found = pattern.matcher(lines.get(at));
            if (found.find()) {
                return Optional.of(new Passage(file, at + 1, found.group(1)));
            }
        }
        return Optional.empty();
    }

    private static List<String> lines(Path file) {
        try {
            return Files.size(file) > LARGEST_SOURCE
                    ? List.of()
                    : Files.readAllLines(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return List.of();
        }
    }
}
