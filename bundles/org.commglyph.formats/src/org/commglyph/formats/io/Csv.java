package org.commglyph.formats.io;

import org.commglyph.trace.text.Words;

/** Writes CSV that any reader takes. */
public final class Csv {
    private Csv() {}

    /** An apostrophe keeps a spreadsheet from taking a name for a formula, also one that splits at semicolons. */
    public static String text(String name) {
        String printable = Words.printable(name).strip();
        String safe = !printable.isEmpty() && "=+-@'".indexOf(printable.charAt(0)) >= 0 ? "'" + printable : printable;
        return safe.chars().anyMatch(each -> ",;\"#'".indexOf(each) >= 0)
                ? '"' + safe.replace("\"", "\"\"") + '"'
                : safe;
    }
}
