package org.commglyph.formats;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What users know their traces and logs by. */
public final class TraceNames {
    /** Tracers give all their traces the same name. */
    private static final String USUAL = "(?i)(traces?|eztrace_log|kineto|profiles?|dumps)(\\..*)?";

    private TraceNames() {}
    /** The shortest ends of the traces' paths that tell them apart. */
    public static List<String> namesOf(List<Path> traces) {
        List<Path> paths =
                traces.stream().map(path -> path.toAbsolutePath().normalize()).toList();
        List<String> names = paths.stream().map(path -> nameOf(path, paths)).toList();
        return IntStream.range(0, names.size())
                .mapToObj(at -> {
                    int before = Collections.frequency(names.subList(0, at), names.get(at));
                    return names.get(at) + (before == 0 ? "" : " (" + (before + 1) + ")");
                })
                .toList();
    }

    private static String nameOf(Path path, List<Path> all) {
        Path own = telling(path, all);
        int count = own.getNameCount();
        return IntStream.rangeClosed(1, count)
                .mapToObj(length -> own.subpath(count - length, count))
                .filter(end -> all.stream()
                        .allMatch(other ->
                                other.equals(path) || !telling(other, all).endsWith(end)))
                .findFirst()
                .orElse(own)
                .toString();
    }
    /** Its folder, if its own name says nothing and the folder is its alone. */
    private static Path telling(Path path, List<Path> all) {
        Path folder = path.getParent();
        return folder != null
                        && folder.getNameCount() > 0
                        && String.valueOf(path.getFileName()).matches(USUAL)
                        && all.stream().allMatch(other -> other.equals(path) || !folder.equals(other.getParent()))
                ? folder
                : path;
    }
}
