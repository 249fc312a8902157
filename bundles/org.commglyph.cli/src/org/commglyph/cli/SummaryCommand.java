package org.commglyph.cli;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;

@Command(
        name = "summary",
        description = "The default. Explains a run: its grid, its phases, one iteration, and what costs most.")
final class SummaryCommand extends VerdictCommand<Synopsis> {
    SummaryCommand() {
        super(SummaryJson.SECTION, "summary");
    }

    @Override
    Delays findDelays(Run run, Progress progress) {
        return Delays.forSummary(run, progress);
    }

    @Override
    Json.Fields toJson(Verdict verdict) {
        return new SummaryJson(verdict).toJson();
    }

    @Override
    Synopsis inWords(Verdict verdict) {
        return Synopsis.of(verdict);
    }

    @Override
    Synopsis read(Run run, Sections stored) {
        return Synopsis.read(run, stored);
    }

    @Override
    void store(Synopsis words, Sink store) {
        words.store(store::put, call -> call);
    }

    @Override
    void print(Synopsis words) {
        Screen.of(words).forEach(out()::println);
    }
}
