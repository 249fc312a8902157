package org.commglyph.analysis.filter;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.text.Numbers;

/**
 * What a user asks for, in terms that hold for any trace. All its parts must be met; see {@link Sieve}.
 *
 * @param groups none means all
 * @param sizes in bytes
 */
public record Filter(
        Numbers ranks,
        Wildcards functions,
        Set<FunctionGroup> groups,
        Wildcards communicators,
        Numbers tags,
        Numbers sizes) {
    public static final Filter NONE =
            new Filter(Numbers.ALL, Wildcards.ALL, Set.of(), Wildcards.ALL, Numbers.ALL, Numbers.ALL);

    public boolean isOn() {
        return !ranks.isAll() || concernsCalls() || concernsMessages();
    }

    public boolean concernsCalls() {
        return !functions.isAll() || !groups.isEmpty();
    }

    public boolean concernsMessages() {
        return !communicators.isAll() || !tags.isAll() || !sizes.isAll();
    }

    public Filter withRanks(Numbers chosen) {
        return new Filter(chosen, functions, groups, communicators, tags, sizes);
    }

    public Filter withFunctions(Wildcards chosen) {
        return new Filter(ranks, chosen, groups, communicators, tags, sizes);
    }

    /** "ranks 0-15; tag 3". */
    public String label() {
        String groupNames = groups.stream().sorted().map(FunctionGroup::label).collect(Collectors.joining(", "));
        return Stream.of(
                        part("ranks", ranks.text()),
                        part("functions", functions.text()),
                        part("groups", groupNames),
                        part("communicator", communicators.text()),
                        part("tag", tags.text()),
                        part("size", sizes.text()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private static String part(String name, String text) {
        return text.isBlank() ? "" : name + " " + text.strip();
    }
}
