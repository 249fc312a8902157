package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files that belong to a trace by their names. */
public final class Siblings {
    /** The endings of compressed files, as a regular expression. */
    public static final String PACKED = "\\.gz|\\.xz|\\.bz2";

    private Siblings() {}

    /**
     * A file's name without an ending, given as a regular expression, and without that of a compressed file after it.
     */
    public static String stem(Path file, String ending) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)(" + ending + ")?(" + PACKED + ")?$", "");
    }

    /** The file of that name beside another, or a compressed one, or one whose ending is in capitals. */
    public static Optional<Path> find(Path file, String stem, String ending) {
        return Stream.of(ending, ending + ".gz", ending + ".xz", ending + ".bz2", ending.toUpperCase(Locale.ROOT))
                .map(each -> file.resolveSibling(stem + each))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The files beside one whose names are the stem and then what a regular expression matches, sorted. */
    public static List<Path> matching(Path file, String stem, String rest) throws IOException {
        Predicate<String> wanted = java.util.regex.Pattern.compile(
                        java.util.regex.Pattern.quote(stem) + "(?i:" + rest + ")")
                .asMatchPredicate();
        try (Stream<Path> files = Files.list(file.toAbsolutePath().resolveSibling("."))) {
            return files.map(Path::getFileName)
                    .filter(name -> wanted.test(name.toString()))
                    .sorted()
                    .map(file::resolveSibling)
                    .filter(Files::isRegularFile)
                    .toList();
        }
    }
}
