package org.commglyph.cli;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.commglyph.analysis.Keeping;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.builder.Portion;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Option;

/** The options that choose a part of a run: by the clock, by steps, or by what the program does there. */
final class PartOptions {
    @Option(
            names = "--window",
            paramLabel = "FROM:TO",
            description = "Only these steps (10:29) or times (1.5ms:2ms), both ends included; 0: is the whole run.")
    private Optional<String> window = Optional.empty();

    @Option(
            names = "--phase",
            paramLabel = "PHASE",
            description = "Only this phase: setup, loop (the main one), output, or its number from 0.")
    private Optional<String> phase = Optional.empty();

    @Option(
            names = "--iteration",
            paramLabel = "N|FROM:TO",
            description = "Only these iterations of the main loop, from 0 or as the trace numbers them.")
    private Optional<Numbers> iteration = Optional.empty();

    /** @throws IllegalArgumentException if they make no sense, whatever the trace */
    void check() {
        if (Stream.of(window, phase, iteration).filter(Optional::isPresent).count() > 1) {
            throw new IllegalArgumentException("give only one of --window, --phase and --iteration");
        }
        if (phase.filter(name -> !name.matches("(?i)set-?up|loop|output|\\d{1,9}"))
                .isPresent()) {
            throw new IllegalArgumentException(
                    "--phase takes setup, loop, output or a number, not '" + phase.get() + "'");
        }
        try {
            time();
            steps();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--window: " + e.getMessage(), e);
        }
    }

    /** Whether they leave the choice to the command. */
    boolean isEmpty() {
        return window.isEmpty() && !needsStructure();
    }

    boolean needsStructure() {
        return phase.isPresent() || iteration.isPresent();
    }

    /** Whether they choose a {@link RunPart}, which only an analysis of the whole trace can find. */
    boolean needsRun() {
        return needsStructure() || !steps().isAll();
    }

    /** Times have a unit, and every unit ends in s. */
    private boolean isTime() {
        return window.filter(text -> text.contains("s")).isPresent();
    }

    /** All time, unless --window gives times. */
    Window time() {
        return isTime() ? Window.parse(window.orElseThrow()) : Window.ALL;
    }

    /** @throws IllegalArgumentException if they hold nothing of these times */
    Window timeIn(Window whole) {
        Window own = time().within(whole);
        if (own.from() > own.to()) {
            throw new IllegalArgumentException("--window holds nothing of the trace, which runs " + whole);
        }
        return own;
    }

    /** All steps, unless --window gives steps. */
    Numbers steps() {
        return isTime() || window.orElse("").matches("\\s*0?\\s*[-:]?\\s*") && !window.equals(Optional.of("0"))
                ? Numbers.ALL
                : Numbers.parse(window.orElse(""));
    }

    /** @throws IllegalArgumentException if the run has none of them */
    Numbers.Range stepsIn(Run run) {
        return steps().requireWithin(run.steps().count(), "--window");
    }

    /**
     * What they choose. The main loop comes with any phases between its stretches.
     *
     * @throws IllegalArgumentException if the run has no such part
     */
    List<Phase> of(Structure structure) {
        List<Phase> all = structure.phases();
        if (iteration.isPresent()) {
            int[] numbers = structure.iterationNumbers();
            if (numbers.length == 0) {
                throw new IllegalArgumentException("--iteration does not apply: the run has no main loop");
            }
            Numbers.Range chosen = iteration.get().requireWithin(numbers[numbers.length - 1] + 1, "--iteration");
            return some(
                    structure.iterations((int) chosen.first(), (int) chosen.last()),
                    "--iteration names none of the run's, which begin with " + numbers[0]);
        }
        if (phase.isPresent()) {
            String name = phase.get().toLowerCase(Locale.ROOT).replace("-", "");
            List<String> names = all.stream()
                    .map(each -> each.index() + " (" + each.type().id() + ")")
                    .toList();
            Predicate<Phase> isNamed =
                    each -> name.equals(each.type().id()) || name.equals(Integer.toString(each.index()));
            List<Phase> named = name.equals(Phase.Type.LOOP.id())
                    ? structure.iterations(0, Integer.MAX_VALUE)
                    : all.stream().filter(isNamed).toList();
            return some(named, "the run has no phase '" + phase.get() + "', but " + Words.list(names));
        }
        Window time = steps().isAll() ? time() : ofSteps(structure.run()).window();
        Extent extent = structure.extent();
        if (time.isAll() || extent.length() == 0) {
            return all;
        }
        Window whole = new Window(extent.runStart(), extent.runEnd());
        return some(structure.within(time), "--window holds nothing of the run, which lasts " + whole);
    }

    private RunPart ofSteps(Run run) {
        return RunPart.ofSteps(run, (int) stepsIn(run).first(), stepsIn(run).end());
    }

    /** What they choose, which must be {@linkplain #needsRun a part}. */
    RunPart of(Run run, Subcommand command) throws TraceException {
        command.check(() -> run.trace().requireAllCalls("choosing steps, a phase or an iteration here"));
        if (!needsStructure()) {
            return command.checked(() -> ofSteps(run));
        }
        try (Keeping keeping = new Keeping(run, Keeping.WAITS, run.isKept(), Crew.ALONE)) {
            Structure structure = command.withProgress(bar ->
                    keeping.findSome(kept -> new Structure(run, new Extent(run.trace(), kept), kept, bar)));
            return structure.partOf(command.checked(() -> of(structure)));
        }
    }

    /** For a command that analyses a trace for nothing else. */
    Optional<RunPart> of(TraceSource source, Trace trace, Subcommand command) throws TraceException {
        return needsRun()
                ? Optional.of(of(new RunOptions().analyseByChare(source, trace, command), command))
                : Optional.empty();
    }

    /**
     * What to load of a trace.
     *
     * @throws IllegalArgumentException if some ranks are to be loaded of a part, which is found in all
     */
    Portion portionOf(Numbers ranks) {
        if (needsRun() && !ranks.isAll()) {
            throw new IllegalArgumentException(
                    "steps, --phase and --iteration need all ranks, so --ranks cannot load only some");
        }
        return new Portion(ranks, time());
    }

    private static List<Phase> some(List<Phase> phases, String otherwise) {
        if (phases.isEmpty()) {
            throw new IllegalArgumentException(otherwise);
        }
        return phases;
    }
}
