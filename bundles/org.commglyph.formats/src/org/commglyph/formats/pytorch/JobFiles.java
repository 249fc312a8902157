package org.commglyph.formats.pytorch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Siblings;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The files of one job: those in a folder and in its folders, or those beside a file.
 *
 * @param dumps by their ranks; one may be empty
 */
record JobFiles(List<Path> profiles, SortedMap<Integer, Path> dumps) {
    private static final int MOST_FILES = 1 << 20;
    /** What comes before the last number of a name, and that. */
    private static final Pattern NUMBERED = Pattern.compile("(?s)(.*?)(\\d+)\\D*");

    /** What a file holds. Of two dumps of one rank the pickle is read, since only it has frames. */
    enum Content {
        PROFILE,
        PICKLE,
        JSON_DUMP,
        OTHER;

        static Content of(Head head) {
            boolean isPickle = head.bytes().length > 0 && (head.bytes()[0] & 0xff) == Pickle.PROTOCOL;
            String text = isPickle
                    ? new String(head.bytes(), StandardCharsets.ISO_8859_1)
                    : head.text().stripLeading();
            if (text.startsWith("[") && text.contains("\"CPU functions\"")
                    || text.startsWith("{")
                            && (Strings.CS.containsAny(text, "\"distributedInfo\"", "\"deviceProperties\"")
                                    || text.contains("\"traceEvents\"")
                                            && Strings.CS.containsAny(text, "\"schemaVersion\"", "\"cpu_op\""))) {
                return PROFILE;
            }
            boolean isDump =
                    (isPickle || text.startsWith("{")) && Strings.CS.containsAny(text, "pg_config", "profiling_name");
            return !isDump ? OTHER : isPickle ? PICKLE : JSON_DUMP;
        }

        private static Content of(Path file) {
            try {
                return of(new Head(Input.head(file)));
            } catch (IOException e) {
                return OTHER;
            }
        }
    }

    static JobFiles at(Path entry) throws IOException {
        Path folder =
                Files.isDirectory(entry) ? entry : entry.resolveSibling(".").normalize();
        List<Path> children = childrenOf(folder);
        Map<Content, List<Path>> own = byContent(children);
        Map<Content, List<Path>> below = new EnumMap<>(Content.class);
        for (Path child : children) {
            if (Files.isDirectory(entry) && Files.isDirectory(child) && Files.isReadable(child)) {
                byContent(childrenOf(child))
                        .forEach((content, files) -> below.computeIfAbsent(content, any -> new ArrayList<>())
                                .addAll(files));
            }
        }
        Map<Content, List<Path>> ofDumps =
                own.containsKey(Content.PICKLE) || own.containsKey(Content.JSON_DUMP) ? own : below;
        SortedMap<Integer, Path> dumps = byRank(ofDumps.getOrDefault(Content.JSON_DUMP, List.of()), entry);
        dumps.putAll(byRank(ofDumps.getOrDefault(Content.PICKLE, List.of()), entry));
        // A file that is named like the dumps is one, although it is empty or damaged.
        Set<String> patterns = dumps.values().stream().map(JobFiles::patternOf).collect(Collectors.toSet());
        for (Path file : ofDumps.getOrDefault(Content.OTHER, List.of())) {
            if (patterns.contains(patternOf(file))) {
                dumps.putIfAbsent(rankOf(file), file);
            }
        }
        return new JobFiles(own.getOrDefault(Content.PROFILE, below.getOrDefault(Content.PROFILE, List.of())), dumps);
    }

    private static List<Path> childrenOf(Path folder) throws IOException {
        try (Stream<Path> list = Files.list(folder)) {
            return list.limit(MOST_FILES).sorted().toList();
        }
    }

    /** A compressed copy beside its original is left out. */
    private static Map<Content, List<Path>> byContent(List<Path> paths) {
        Set<Path> all = new HashSet<>(paths);
        List<Path> files = paths.stream()
                .filter(Files::isRegularFile)
                .filter(file -> {
                    Path plain = file.resolveSibling(Siblings.stem(file, ""));
                    return plain.equals(file) || !all.contains(plain);
                })
                .toList();
        List<Content> contents = Workers.map(files.size(), "", Progress.NONE, at -> Content.of(files.get(at)));
        Map<Content, List<Path>> sorted = new EnumMap<>(Content.class);
        IntStream.range(0, files.size())
                .forEach(at -> sorted.computeIfAbsent(contents.get(at), any -> new ArrayList<>())
                        .add(files.get(at)));
        return sorted;
    }

    private static SortedMap<Integer, Path> byRank(List<Path> files, Path entry) throws TraceException {
        SortedMap<Integer, Path> byRank = new TreeMap<>();
        for (Path file : files) {
            Path other = byRank.put(rankOf(file), file);
            if (other != null) {
                throw twice(entry, "dumps", rankOf(file), other, file);
            }
        }
        return byRank;
    }

    static TraceException twice(Path entry, String files, int rank, Path one, Path other) {
        return new TraceException(
                entry,
                "holds the " + files + " of several runs: " + one + " and " + other + " are both of rank " + rank
                        + "; name a folder that has those of one");
    }

    private static String patternOf(Path file) {
        return file.resolveSibling(Siblings.stem(file, "").replaceAll("\\d+", "0"))
                .toString();
    }

    private static int rankOf(Path dump) throws TraceException {
        Matcher name = NUMBERED.matcher(Siblings.stem(dump, ""));
        long rank = name.matches() ? Texts.integer(name.group(2)) : Launch.NONE;
        if (rank < 0 || rank >= TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(dump, "a dump does not hold its rank, so its name must end in that, as in rank_3");
        }
        return (int) rank;
    }

    List<Path> all() {
        return Stream.concat(profiles.stream(), dumps.values().stream()).toList();
    }
}
