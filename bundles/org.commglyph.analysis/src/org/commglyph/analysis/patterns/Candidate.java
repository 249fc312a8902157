package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;

/**
 * An occurrence that is not yet stored.
 *
 * @param parts those of a composite are in the order of its formula's
 */
record Candidate(Formula formula, List<Part> parts) {
    static Candidate of(Part part) {
        return new Candidate(part.fit().formula(), List.of(part));
    }

    static Candidate irregular(int[] messages) {
        return of(new Part(Fit.IRREGULAR, messages));
    }

    static int[] messagesOf(Collection<Candidate> candidates) {
        return candidates.stream()
                .flatMapToInt(each -> IntStream.of(each.messages()))
                .toArray();
    }

    /** Of one whose messages are places in an array of ids. */
    Candidate among(int[] ids) {
        List<Part> own = new ArrayList<>(parts.size());
        for (Part part : parts) {
            int[] messages = new int[part.messages().length];
            Arrays.setAll(messages, at -> ids[part.messages()[at]]);
            own.add(new Part(part.fit(), messages));
        }
        return new Candidate(formula, own);
    }

    boolean isNamed() {
        return formula.kind() != Kind.IRREGULAR;
    }

    boolean isExact() {
        return isNamed() && exceptions() == 0;
    }

    int firstMessage() {
        return parts.get(0).messages()[0];
    }

    int[] messages() {
        return parts.size() == 1
                ? parts.get(0).messages()
                : parts.stream()
                        .flatMapToInt(part -> IntStream.of(part.messages()))
                        .toArray();
    }

    int size() {
        return sum(part -> part.messages().length);
    }

    int exceptions() {
        return sum(part -> part.fit().exceptions());
    }

    /** The messages that its formulas have and it has not. */
    int missing() {
        return sum(part -> part.fit().missing());
    }

    /** It is asked many times for each round, so it is no stream. */
    private int sum(ToIntFunction<Part> count) {
        int sum = 0;
        for (Part part : parts) {
            sum += count.applyAsInt(part);
        }
        return sum;
    }
}
