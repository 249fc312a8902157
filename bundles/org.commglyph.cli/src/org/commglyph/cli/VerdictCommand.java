package org.commglyph.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Phase;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.Json;
import picocli.CommandLine.Option;

/** A command on where the time goes in a run, or in a part of it. What it says of a whole large run is kept. */
abstract class VerdictCommand<T> extends AnalysisCommand {
    /** Longer JSON is made anew, since it would not be read back in a small heap. */
    private static final int LONGEST_KEPT = 1 << 23;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    /** That of its JSON, and what the name of the file with its answers ends in. */
    private final String section;

    private final String ending;

    VerdictCommand(String section, String ending) {
        this.section = section;
        this.ending = ending;
    }

    abstract Json.Fields toJson(Verdict verdict) throws IOException;

    abstract T inWords(Verdict verdict) throws IOException;

    abstract T read(Run run, Sections stored);

    abstract void store(T words, Sink store);

    abstract void print(T words);

    @Override
    final void run(Run run) throws IOException {
        Trace trace = run.trace();
        boolean isWhole = !part.needsRun() && part.time().isAll();
        if (isWhole && trace.abridgement().isPresent() && answer(run, trace.stored())) {
            return;
        }
        Optional<StoreReader> earlier = isWhole && run.isKept() ? trace.annex().open(ending) : Optional.empty();
        if (earlier.isPresent()) {
            try (StoreReader stored = earlier.get()) {
                if (answer(run, stored)) {
                    return;
                }
            }
        }
        requireChares(run);
        Delays delays = delays(run);
        List<Phase> phases = checked(() -> part.of(delays.structure()));
        Verdict verdict = withProgress(bar -> Verdict.of(delays, phases, bar));
        if (json) {
            CommonJson.print(toJson(verdict), trace, out());
        } else {
            print(inWords(verdict));
        }
        if (isWhole && run.isKept() && earlier.isEmpty()) {
            out().flush();
            T words = inWords(verdict);
            Json.Fields fields = toJson(verdict);
            trace.annex().write(ending, store -> {
                store(words, store);
                Optional.of(fields.toBytes())
                        .filter(bytes -> bytes.length <= LONGEST_KEPT)
                        .ifPresent(bytes -> store.bytes(section, bytes));
            });
        }
    }

    /** Returns false if the answer is not stored. */
    private boolean answer(Run run, Sections stored) {
        if (!json) {
            print(read(run, stored));
        } else if (stored.has(section)) {
            CommonJson.print(Json.parse(stored.bytes(section)), run.trace(), out());
        }
        return !json || stored.has(section);
    }
}
