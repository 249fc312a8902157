package org.commglyph.cli;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Option;

/** The options that choose a part of a run by what the program does there. */
final class PartOptions {
    @Option(
            names = "--phase",
            paramLabel = "PHASE",
            description = "Only this phase: setup, loop (the main one), output, or its number from 0.")
    private Optional<String> phase = Optional.empty();

    @Option(
            names = "--iteration",
            paramLabel = "N|FROM:TO",
            description = "Only these iterations of the main loop, from 0.")
    private Optional<String> iteration = Optional.empty();

    boolean isGiven() {
        return phase.isPresent() || iteration.isPresent();
    }

    /** @throws IllegalArgumentException if they make no sense, whatever the trace */
    void check(TraceSource source, Range window) {
        if (Stream.of(phase.isPresent(), iteration.isPresent(), !window.equals(Range.ALL))
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new IllegalArgumentException("give only one of --window, --phase and --iteration");
        }
        
        if (phase.filter(name -> !name.matches("(?i)set-?up|loop|output|\\d{1,9}"))
                .isPresent()) {
            throw new IllegalArgumentException(
                    "--phase takes setup, loop, output or a number, not '" + phase.get() + "'");
        }
        if (iteration
                .filter(text -> !text.matches("\\d{1,9}|\\d{0,9}:\\d{0,9}"))
                .isPresent()) {
            throw new IllegalArgumentException("--iteration takes a number, or a first and a last one such as 2:5");
        }
    }

    /**
     * What they choose, or else a window of times. The main loop comes with any phases between its stretches.
     *
     * @throws IllegalArgumentException if the run has no such part
     */
    List<Phase> of(Structure structure, Range window) {
        List<Phase> all = structure.phases();
        if (iteration.isPresent()) {
            Range range = iteration.get().contains(":")
                    ? Range.parse(iteration.get())
                    : new Range(iteration.get(), iteration.get());
            int count =
                    all.stream().filter(Phase::isMain).mapToInt(Phase::turns).sum();
            return some(
                    structure.iterations((int) range.first(0), (int) range.last(Integer.MAX_VALUE)),
                    count == 0
                            ? "--iteration does not apply: the run has no main loop"
                            : "--iteration holds none of 0:" + (count - 1));
        }
        if (phase.isPresent()) {
            String name = phase.get().toLowerCase(Locale.ROOT).replace("-", "");
            return some(
                    name.equals(Phase.Type.LOOP.id())
                            ? structure.iterations(0, Integer.MAX_VALUE)
                            : all.stream()
                                    .filter(each -> name.equals(each.type().id())
                                            || name.equals(Integer.toString(each.index())))
                                    .toList(),
                    "the run has no phase '" + phase.get() + "', but "
                            + Words.list(all.stream()
                                    .map(each ->
                                            each.index() + " (" + each.type().id() + ")")
                                    .toList()));
        }
        return window.equals(Range.ALL) || structure.extent().length() == 0
                ? all
                : some(
                        structure.within(window.first(Long.MIN_VALUE), window.last(Long.MAX_VALUE)),
                        "--window holds nothing of the run, which lasts from "
                                + Words.time(structure.extent().runStart()) + " to "
                                + Words.time(structure.extent().runEnd()));
    }

    /** What they choose, which they must. */
    RunPart of(Run run, Subcommand command) throws TraceException {
        command.check(() -> run.trace().requireAllCalls("choosing a phase or an iteration"));
try (Structure structure = command.withProgress(bar -> Structure.of(run, bar))) {
            return structure.partOf(command.checked(() -> of(structure, Range.ALL)));
        }
    }

    /** For a command that analyses a trace for nothing else. */
    Optional<RunPart> of(TraceSource source, Trace trace, Subcommand command) throws TraceException {
        return isGiven()
                ? Optional.of(of(new RunOptions().analyseByChare(source, trace, command), command))
                : Optional.empty();
    }

    private static List<Phase> some(List<Phase> phases, String otherwise) {
        if (phases.isEmpty()) {
            throw new IllegalArgumentException(otherwise);
        }
        return phases;
    }
}
