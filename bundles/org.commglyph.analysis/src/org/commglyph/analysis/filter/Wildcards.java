package org.commglyph.analysis.filter;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * Names as a user lists them: "Isend, halo_*, !pack". Case does not matter, * is any text, and ! excludes. Nothing
 * means all.
 */
public record Wildcards(String text) {
    public static final Wildcards ALL = new Wildcards("");

    /** Asks for one name, whose own commas and leading ! become any character. */
    public static Wildcards of(String name) {
        return new Wildcards(name.replaceAll(",|^!", "?"));
    }

    public boolean isAll() {
        return entries().findAny().isEmpty();
    }

    private Stream<String> entries() {
        return Stream.of(text.split(",")).map(String::strip).filter(entry -> !entry.isEmpty());
    }

    /** Whether a thing with these spellings is asked for. All are, if the list only excludes. */
    boolean includes(String... spellings) {
        List<String> wanted = entries().filter(entry -> !entry.startsWith("!")).toList();
        return wanted.isEmpty() || wanted.stream().anyMatch(entry -> fits(entry, spellings));
    }

    boolean excludes(String... spellings) {
        return entries()
                .anyMatch(entry ->
                        entry.startsWith("!") && fits(entry.substring(1).strip(), spellings));
    }

    private static boolean fits(String entry, String... spellings) {
        return Stream.of(spellings).anyMatch(name -> FilenameUtils.wildcardMatch(name, entry, IOCase.INSENSITIVE));
    }
}
