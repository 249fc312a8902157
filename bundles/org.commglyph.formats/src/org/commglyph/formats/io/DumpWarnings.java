package org.commglyph.formats.io;

import java.util.regex.Pattern;

/** What pj_dump prints among its rows about a line of Paje that it dislikes. It quotes the event's definition. */
public final class DumpWarnings {
    private static final String FIRST = "This is the event definition of the problematic event";

    private static final Pattern LINE = Pattern.compile(
            "[\\s\"]*(" + FIRST + "|%|(Line|Definition) field count:|Field count does not match definition).*");

    private DumpWarnings() {}

    /** Whether a file's beginning has any. */
    public static boolean areIn(String head) {
        return head.lines().anyMatch(line -> line.contains(FIRST) && isOne(line));
    }

    public static boolean isOne(String line) {
        return LINE.matcher(line).matches();
    }
}
