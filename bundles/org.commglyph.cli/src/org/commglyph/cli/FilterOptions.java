package org.commglyph.cli;

import java.util.Set;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.trace.text.Numbers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The timeline's filter, as options. */
final class FilterOptions {
    @Mixin
    private RanksOption ranks = new RanksOption();

    @Option(
            names = "--functions",
            paramLabel = "LIST",
            description = "Only these functions and their callees, such as 'Isend,halo*,!pack'.")
    private String functions = "";

    @Option(names = "--communicators", paramLabel = "LIST", description = "Only messages and collectives on these.")
    private String communicators = "";

    @Option(names = "--tags", paramLabel = "LIST", description = "Only messages with these tags.")
    private Numbers tags = Numbers.ALL;

    @Option(names = "--sizes", paramLabel = "LIST", description = "Only messages of these sizes, such as 1kB:4MiB.")
    private Numbers sizes = Numbers.ALL;

    Filter filter() {
        return new Filter(ranks.chosen, new Wildcards(functions), Set.of(), new Wildcards(communicators), tags, sizes);
    }
}
