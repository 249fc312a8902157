package org.commglyph.cli;

import java.io.IOException;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.formats.TraceSource;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "delays",
        description = "Says why a run is slow: accounts, findings, efficiencies, delays, waiting, the critical path.")
final class DelaysCommand extends VerdictCommand<Diagnosis> {

    @Option(names = "--top", paramLabel = "N", description = "The lines of each table; 5 by default.")
    private int top = 5;

    DelaysCommand() {
        super(DelaysJson.SECTION, "delays");
    }

    @Override
    void check(TraceSource source) {

        checkTop(top);
    }

    @Override
    Json.Fields toJson(Verdict verdict) throws IOException {
        return new DelaysJson(verdict.structure().run(), verdict.delays())
                .toJson(verdict, withProgress(verdict::efficiency));
    }

    @Override
    Diagnosis inWords(Verdict verdict) throws IOException {
        return withProgress(bar -> Diagnosis.of(verdict, bar));
    }

    @Override
    Diagnosis read(Run run, Sections stored) {
        return Diagnosis.read(run, stored);
    }

    @Override
    void store(Diagnosis words, Sink store) {
        words.store(store::put, call -> call);
    }

    @Override
    void print(Diagnosis diagnosis) {
        Stream.concat(
                        diagnosis.overview().stream(),
                        diagnosis.details().stream().map(listing -> listing.first(top)))
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> TextTable.print(listing, out()));
        diagnosis.remarks().forEach(remark -> out().println(Words.printable(remark)));
    }
}
