package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.List;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.report.OutlineText;
import org.commglyph.chart.report.Synopsis;
import org.commglyph.trace.build.Portion;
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
    private PortionOptions options = new PortionOptions();

    @Override
    Portion portion() {
        return options.portion();
    }

    @Override
    void run(Run run) {
        if (json) {
            print(new PatternsJson(run).toJson(), run.trace());
        } else {
            printTable(run, out());
            printOutline(run);
            run.patterns().all().forEach(pattern -> printExceptions(run, pattern));
            if (run.patterns().mayMixPhases()) {
                out().println("\nWith no call sites, phases that share a tag may have been taken for one round.");
            }
        }
    }

    static void printTable(Run run, PrintWriter out) {
        out.println(Synopsis.ranksOf(run.trace()) + ", "
                + Words.count(run.steps().count(), "step") + ", "
                + Words.count(run.patterns().messages(), "message"));
        if (run.patterns().all().isEmpty()) {
            return;
        }
        TextTable table =
                new TextTable("llrrrrl").row("Pattern", "Source", "Ranks", "Times", "Messages", "Bytes", "Exceptions");
        for (Pattern pattern : run.patterns().all()) {
            table.row(
                    pattern.formula().label(),
                    pattern.sourceLabel(),
                    Words.count(pattern.ranks()),
                    Words.count(pattern.occurrences()),
                    Words.count(pattern.messages()),
                    Words.bytes(pattern.bytes()),
                    pattern.exceptionLabel());
        }
        out.println();
        table.print(out);
    }

    /** Without a loop it would only repeat the table. */
    private void printOutline(Run run) {
        if (run.outline().nodes().stream().noneMatch(Node.Loop.class::isInstance)) {
            return;
        }
        List<String> lines = OutlineText.lines(run);
        out().println("\nOutline");
        lines.stream().limit(OUTLINE_LINES).forEach(line -> out().println("  " + Words.printable(line)));
        if (lines.size() > OUTLINE_LINES) {
            out().println("  and " + Words.count(lines.size() - OUTLINE_LINES, "more line") + "; see --json");
        }
    }

    private void printExceptions(Run run, Pattern pattern) {
        List<Deviant> deviants = run.patterns().deviants(pattern);
        if (!deviants.isEmpty()) {
            out().println("\nExceptions to " + Words.printable(OutlineText.name(pattern)));
            deviants.stream()
                    .limit(EXCEPTIONS)
                    .forEach(each -> out().println("  " + Words.printable(each.describe(run.trace()))));
        }
        if (deviants.size() > EXCEPTIONS) {
            out().println("  and " + Words.count(deviants.size() - EXCEPTIONS) + " more; see --json");
        }
    }
}
