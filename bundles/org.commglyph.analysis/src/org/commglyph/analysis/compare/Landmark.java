package org.commglyph.analysis.compare;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A point that different runs of a program have in common: the end of a rank's n-th or last call of a function.
 *
 * @param function empty for a run's start or end
 * @param turn from 1, or {@link #LAST}
 */
public record Landmark(String function, int turn) {
    public static final int LAST = -1;
    public static final Landmark START = new Landmark("", 1);
    public static final Landmark END = new Landmark("", LAST);
    public static final Landmark INIT = new Landmark("MPI_Init", 1);

    public static final Landmark FINALIZE = new Landmark("MPI_Finalize", 1);
    /** Those that have a word of their own, in a run's order. */
    public static final List<Landmark> USUAL = List.of(START, INIT, FINALIZE, END);

    private static final Pattern COUNTED = Pattern.compile("(?s)(.*?[^:]):(last|-?\\d*)");

    /**
     * Takes "start", "init", "finalize", "end", "NAME:3", "NAME:last", or a name alone for its first call.
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Landmark parse(String text) {
        Matcher counted = COUNTED.matcher(text.strip());
        String turn = counted.matches() ? counted.group(2) : "1";
        if (text.isBlank() || !turn.matches("last|0*[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not start, init, finalize, end, NAME:N (from 1) or NAME:last");
        }
        return USUAL.stream()
                .filter(each -> each.text().equals(text.strip()))
                .findFirst()
                .orElseGet(() -> new Landmark(
                        Synonyms.canonical(counted.matches() ? counted.group(1) : text),
                        turn.equals("last") ? LAST : Integer.parseInt(turn)));
    }

    /** As {@link #parse} takes it. */
    public String text() {
        return function.isEmpty()
                ? turn == LAST ? "end" : "start"
                : equals(INIT)
                        ? "init"
                        : equals(FINALIZE) ? "finalize" : function + ":" + (turn == LAST ? "last" : turn);
    }

    /** "the start", "the end of the last MPI_Barrier". */
    public String label() {
        return function.isEmpty()
                ? "the " + text()
                : "the end of "
                        + (USUAL.contains(this)
                                ? ""
                                : turn == LAST ? "the last " : turn == 1 ? "the first " : "call " + turn + " of ")
                        + function;
    }
}
