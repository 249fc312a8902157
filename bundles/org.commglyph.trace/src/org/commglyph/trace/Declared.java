package org.commglyph.trace;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.trace.store.Stored;

/**
 * What a framework declares of its run, which in other traces is left to be found.
 *
 * @param axes the fastest first; their lengths make the ranks. There may be none.
 * @param across further ways to group the same ranks
 * @param pipeline the axis along which the stages of one lie
 */
@Stored("Declared")
public record Declared(
        List<Declared.Axis> axes,
        List<Declared.Axis> across,
        Optional<Integer> pipeline,
        Optional<Schedule> schedule,
        Optional<Declared.Iterations> iterations,
        Standstill standstill) {
    /** A kind of parallelism, such as "tensor". */
    @Stored("DeclaredAxis")
    public record Axis(String name, int length) {
        @Override
        public String toString() {
            return name + " " + length;
        }
    }

    /**
     * @param bubble the share of an iteration in which a rank idles, if all stages are alike and messages take no time
     */
    @Stored("Schedule")
    public record Schedule(String name, int microbatches, int stagesOfRank, Optional<Double> bubble) {}

    /** Each call of a function on a rank's first location is one. They count from {@code first}. */
    @Stored("DeclaredIterations")
    public record Iterations(String function, int first) {}

    /**
     * What is unfinished as the trace ends. A rank that is stuck or overtaken has that call as its unclosed one.
     *
     * @param overtaken the ranks that are still in what their partners have finished
     * @param unrecorded those that are waited for, and have left no record
     */
    @Stored("Standstill")
    public record Standstill(List<Declared.Stuck> stuck, List<Integer> overtaken, List<Integer> unrecorded) {
        public static final Standstill NONE = new Standstill(List.of(), List.of(), List.of());
    }

    /**
     * The ranks that are in one collective, send or receive.
     *
     * @param waitingFor its members that have not come to it, ascending
     * @param which such as "number 16 of group 0"; may be empty
     */
    @Stored("Stuck")
    public record Stuck(List<Integer> ranks, List<Integer> waitingFor, boolean isCollective, String which) {}

    /** "tensor 2 × data 2 × pipeline 4, expert 4". */
    public String layout() {
        return Stream.concat(
                        Stream.of(axes.stream().map(Axis::toString).collect(Collectors.joining(" × "))),
                        across.stream().map(Axis::toString))
                .collect(Collectors.joining(", "));
    }
}
