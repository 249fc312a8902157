package org.commglyph.display.draw;

import java.util.Arrays;
import java.util.List;
import org.commglyph.trace.Function;

/** Cuts names that are shown together, so that what tells them apart remains. */
public record Abbreviations(List<String> names) {
    private static final String ELLIPSIS = "…";
    /** A shorter beginning is not worth an ellipsis. */
    private static final int LEAST_SHARED = 4;

    public static Abbreviations of(List<Key> keys) {
        return new Abbreviations(keys.stream().map(Key::name).toList());
    }

    /**
     * It drops the parameters and the type first, then the words that it shares with another name, and then its end.
     */
    public String fit(String name, Typeface typeface, double room) {
        if (typeface.width(name) <= room) {
            return name;
        }
        String own = Function.shorten(name);
        if (typeface.width(own) <= room) {
            return own;
        }
        int shared = names.stream()
                .map(Function::shorten)
                .filter(other -> !other.equals(own))
                .mapToInt(other -> Arrays.mismatch(own.toCharArray(), other.toCharArray()))
                .max()
                .orElse(0);
        String cut = typeface.fit(own, room);
        if (shared < LEAST_SHARED || cut.length() > shared + LEAST_SHARED) {
            return cut;
        }
        int word = Math.min(shared, own.length() - 1);
        while (word > 0 && !beginsWord(own, word)) {
            word--;
        }
        int start =
                typeface.width(ELLIPSIS + own.substring(word, Math.min(own.length(), shared + 2)) + ELLIPSIS) <= room
                        ? word
                        : Math.min(shared, own.length() - 1);
        return start == 0
                ? cut
                : typeface.width(ELLIPSIS + own.substring(start)) <= room
                        ? typeface.fitEnd(own, room)
                        : typeface.fit(ELLIPSIS + own.substring(start), room);
    }

    private static boolean beginsWord(String name, int at) {
        char before = name.charAt(at - 1);
        return !Character.isLetterOrDigit(before)
                || Character.isLowerCase(before) && Character.isUpperCase(name.charAt(at));
    }
}
