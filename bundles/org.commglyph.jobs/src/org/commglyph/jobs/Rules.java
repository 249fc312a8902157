package org.commglyph.jobs;

import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.trace.text.Words;

/**
 * How think times are found. Durations are nanoseconds.
 *
 * @param threshold a job that is submitted at most so long after the one before is in its bag
 * @param splitsExperiments whether the threshold also holds within an experiment
 * @param cutoff longer think times are left out
 * @param binWidth if the bins are to be even
 */
public record Rules(long threshold, boolean splitsExperiments, OptionalLong cutoff, OptionalLong binWidth) {
    public static final Rules USUAL = new Rules(60_000_000_000L, true, OptionalLong.empty(), OptionalLong.empty());

    private static final Pattern SPAN = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(s|m|min|h|d|)");
    private static final Map<String, Integer> SECONDS = Map.of("m", 60, "min", 60, "h", 3600, "d", 86_400);
    private static final double LONGEST = 1e17;

    /**
     * From what a user has typed; an empty text is no choice.
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Rules parse(String threshold, boolean splitsExperiments, String cutoff, String binWidth) {
        if (spanOf(binWidth).orElse(1) == 0) {
            throw new IllegalArgumentException("a bin cannot have no width");
        }
        return new Rules(
                spanOf(threshold).orElse(USUAL.threshold), splitsExperiments, spanOf(cutoff), spanOf(binWidth));
    }

    private static OptionalLong spanOf(String text) {
        Matcher span = SPAN.matcher(text.strip());
        if (text.isBlank()) {
            return OptionalLong.empty();
        }
        double nanos = span.matches()
                ? 1e9 * Double.parseDouble(span.group(1)) * SECONDS.getOrDefault(span.group(2), 1)
                : Double.NaN;
        if (!(nanos <= LONGEST)) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a time of up to three years, such as 90s, 20min, 8h or 2d");
        }
        return OptionalLong.of(Math.round(nanos));
    }

    public String describe() {
        return "A bag's jobs are submitted at most " + Words.span(threshold) + " apart"
                + (splitsExperiments ? "" : ", but an experiment is one bag")
                + (cutoff.isPresent()
                        ? ". Think times over " + Words.span(cutoff.getAsLong()) + " are cut off."
                        : ". No think time is cut off.");
    }
}
