package org.commglyph.cli;

import java.util.Set;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Numbers;
import org.commglyph.analysis.filter.Wildcards;
import picocli.CommandLine.Option;

/** The timeline's filter, as options. */
final class FilterOptions {
    @Option(names = "--ranks", paramLabel = "LIST", description = "Only these ranks, such as 0:15,32.")
    private String ranks = "";

    @Option(
            names = "--functions",
            paramLabel = "LIST",
            description = "Only these functions and their callees, such as 'Isend,halo*,!pack'.")
    private String functions = "";

    @Option(names = "--communicators", paramLabel = "LIST", description = "Only messages and collectives on these.")
    private String communicators = "";

    @Option(names = "--tags", paramLabel = "LIST", description = "Only messages with these tags.")
    private String tags = "";

    @Option(names = "--sizes", paramLabel = "LIST", description = "Only messages of these sizes, such as 1kB:4MiB.")
    private String sizes = "";

    /** @throws IllegalArgumentException with what to tell the user */
    Filter filter() {
        return new Filter(
                Numbers.parse(ranks),
                new Wildcards(functions),
                Set.of(),
                new Wildcards(communicators),
                Numbers.parse(tags),
                Numbers.parse(sizes));
    }
}
