package org.commglyph.analysis.compare;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How runs are compared: the part of each that counts, and where their timelines are aligned.
 *
 * @param align empty to align them where the part begins
 * @param aliases for a function's name, the one that it goes by
 * @param isWeak whether the problem grows with the ranks
 */
public record Terms(Landmark from, Landmark to, Optional<Landmark> align, Map<String, String> aliases, boolean isWeak) {
    public static final Terms WHOLE = new Terms(Landmark.START, Landmark.END, Optional.empty(), Map.of(), false);

    /**
     * Reads entries such as "my_allreduce=MPI_Allreduce".
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Map<String, String> parseAliases(List<String> entries) {
        Map<String, String> aliases = new TreeMap<>();
        for (String entry : entries) {
            // The first name may be a C++ operator.
            int sign = entry.lastIndexOf('=');
            if (sign < 0
                    || entry.substring(0, sign).isBlank()
                    || entry.substring(sign + 1).isBlank()) {
                throw new IllegalArgumentException("'" + entry + "' is not NAME=OTHER");
            }
            aliases.put(Synonyms.canonical(entry.substring(0, sign)), Synonyms.canonical(entry.substring(sign + 1)));
        }
        return aliases;
    }

    public Landmark anchor() {
        return align.orElse(from);
    }
}
