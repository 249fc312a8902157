package org.commglyph.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.builder.Portion;
import org.commglyph.report.text.OutlineText;
import org.commglyph.report.text.PatternListing;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "patterns", description = "Lists a trace's communication patterns, its loops and their exceptions.")
final class PatternsCommand extends FollowingCommand {
    /** The text stops at so many lines of the outline, and exceptions of a pattern. */
    private static final int OUTLINE_LINES = 200;

    private static final int EXCEPTIONS = 10;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Override
    Portion portion() {
        return part.portionOf(ranks.chosen);
    }

    @Override
    void run(Run run) throws IOException {
        requireChares(run);
        ListedPatterns listed = partOf(run).map(ListedPatterns::of).orElseGet(() -> ListedPatterns.of(run));
        if (json) {
            print(new PatternsJson(listed).toJson(), run.trace());
        } else {
            printTable(listed, out());
            printOutline(listed);
            listed.all().forEach(pattern -> printExceptions(listed, pattern));
            if (run.patterns().mayMixPhases()) {
                out().println("\nWith no call sites, phases that share a tag may have been taken for one round.");
            }
        }
    }

    static void printTable(ListedPatterns listed, PrintWriter out) {
        out.println(listed.part().map(own -> own.label() + ": ").orElse("")
                + Synopsis.ranksOf(listed.run().trace()) + ", "
                + Words.count(listed.steps(), "step") + ", "
                + Words.count(listed.messages(), "message"));
        if (listed.all().isEmpty()) {
            return;
        }
        out.println();
        TextTable.linesOf(PatternListing.of(listed.all(), Optional.empty()), Integer.MAX_VALUE)
                .forEach(out::println);
    }

    /** Without a loop it would only repeat the table. */
    private void printOutline(ListedPatterns listed) {
        if (listed.outline().stream().noneMatch(Node.Loop.class::isInstance)) {
            return;
        }
        List<String> lines = OutlineText.lines(listed.all(), listed.outline());
        out().println("\nOutline");
        lines.stream().limit(OUTLINE_LINES).forEach(line -> out().println("  " + Words.printable(line)));
        if (lines.size() > OUTLINE_LINES) {
            out().println("  and " + Words.count(lines.size() - OUTLINE_LINES, "more line") + "; see --json");
        }
    }

    private void printExceptions(ListedPatterns listed, Pattern pattern) {
        List<Deviant> deviants = listed.deviants(pattern);
        if (!deviants.isEmpty()) {
            out().println("\nExceptions to " + Words.printable(OutlineText.name(pattern)));
            deviants.stream()
                    .limit(EXCEPTIONS)
                    .forEach(each -> out().println("  "
                            + Words.printable(each.describe(listed.run().trace()))));
        }
        if (deviants.size() > EXCEPTIONS) {
            out().println("  and " + Words.count(deviants.size() - EXCEPTIONS) + " more; see --json");
        }
    }
}
