package org.commglyph.analysis.program;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Stored;

/**
 * A stretch of a run, or some of one. It is cut into turns: a loop's iterations, or else one for all of it. Messages
 * belong to a turn by the step of their send, and the ranks' time by the clock.
 *
 * @param index its place among the run's phases
 * @param isMain whether the main loop runs in it
 * @param firstIteration the number of its first turn; a loop that runs in several phases counts on
 * @param times where each turn begins, and the last ends; as are the {@code steps}
 */
@Stored("Phase")
public record Phase(int index, Type type, boolean isMain, int firstIteration, long[] times, int[] steps) {
    /** Set-up and output are called so by their place alone. Their ids are public, as JSON values. */
    @Stored("PhaseType")
    public enum Type {
        SETUP("Set-up"),
        LOOP("Loop"),
        OUTPUT("Output"),
        OTHER("Between loops");

        private final String label;

        Type(String label) {
            this.label = label;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public int turns() {
        return times.length - 1;
    }

    public boolean isLoop() {
        return type == Type.LOOP;
    }

    public long from() {
        return times[0];
    }

    public long to() {
        return times[turns()];
    }

    public long length() {
        return to() - from();
    }

    public int firstStep() {
        return steps[0];
    }

    /** The step after its last. */
    public int endStep() {
        return steps[turns()];
    }

    /** The turn of one of its steps. */
    public int turnOf(int step) {
        return Search.first(1, turns(), turn -> steps[turn] > step) - 1;
    }

    /** Only the turns from one up to another. */
    public Phase cut(int first, int end) {
        return new Phase(
                index,
                type,
                isMain,
                firstIteration + first,
                Arrays.copyOfRange(times, first, end + 1),
                Arrays.copyOfRange(steps, first, end + 1));
    }

    /** What lies between two times. */
    Optional<Phase> within(long from, long to, IntToLongFunction timeOfStep) {
        if (Math.max(from, from()) >= Math.min(to, to())) {
            return Optional.empty();
        }
        Phase part = cut(
                Search.first(1, turns(), turn -> times[turn] > from) - 1,
                Search.first(1, turns(), turn -> times[turn] >= to));
        if (from > part.from()) {
            part.steps[0] = IntStream.range(part.steps[0], part.steps[1])
                    .filter(step -> timeOfStep.applyAsLong(step) >= from)
                    .findFirst()
                    .orElse(part.steps[1]);
        }
        if (to < part.to()) {
            part.steps[part.turns()] = IntStream.range(part.steps[part.turns() - 1], part.endStep())
                    .filter(step -> timeOfStep.applyAsLong(step) >= to)
                    .findFirst()
                    .orElse(part.endStep());
        }
        part.times[0] = Math.max(from, part.from());
        part.times[part.turns()] = Math.min(to, part.to());
        return Optional.of(part);
    }

    /** "Set-up", "Main loop". */
    public String name() {
        return isMain ? "Main loop" : type == Type.OTHER && index == 0 ? "Whole run" : type.label;
    }

    /** "the set-up", for a sentence. */
    @Override
    public String toString() {
        return type == Type.OTHER
                ? index == 0 ? "the run" : "phase " + index
                : isLoop() && !isMain ? "the loop of phase " + index : "the " + name().toLowerCase(Locale.ROOT);
    }
}
