package org.commglyph.formats.io;

import java.util.Map;
import java.util.Set;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Provenance;

/** What is known of each tracer beyond its format: its habits, and how to make it record call sites. */
public final class Tracers {
    /** By the producer, or else by the format. */
    private static final Map<String, String> ADVICE = Map.of(
            "SimGrid",
            "Compile with smpicc -trace-call-location, and run with --cfg=smpi/trace-call-location:1.",
            "EZTrace",
            "EZTrace records no source lines; Score-P, Extrae and SimGrid do.",
            "otf2",
            "With Score-P, keep compiler instrumentation on and compile with -g; "
                    + "SCOREP_ENABLE_UNWINDING=true adds the lines of calls.",
            "paraver",
            "With Extrae, compile with -g, enable <callers> and its <mpi> in extrae.xml, "
                    + "and give mpi2prv the program with -e.",
            "projections",
            "Projections logs name entry methods only, and this is outside of any.",
            "otf1",
            "With VampirTrace, compile with -g and keep compiler instrumentation on.",
            "PyTorch",
            "Give the profiler with_stack=True, or put the flight recorder's pickles beside the profiles.",
            "flight-recorder",
            "Only dumps that are pickles have frames, and only with TORCH_INCLUDE_STACK_TRACE=1.",
            "pjdump",
            "pj_dump leaves the lines out, so open the Paje file itself.");

    private static final Map<String, Set<Habit>> HABITS = Map.of(
            "SimGrid", Set.of(Habit.SIMULATES, Habit.SILENT_WAITS, Habit.SILENT_COLLECTIVES),
            "EZTrace", Set.of(Habit.WITHIN_MPI, Habit.SILENT_COLLECTIVES));

    private Tracers() {}

    /** Tells a builder who has written its trace. See {@link Provenance}. */
    public static void describe(TraceBuilder builder, String producer, String timeUnit, String tracer) {
        builder.describe(new Provenance("", producer, timeUnit, tracer));
        HABITS.getOrDefault(tracer, Set.of()).forEach(builder::allowFor);
    }

    public static void describe(TraceBuilder builder, String producer) {
        describe(builder, producer, "", producer);
    }

    public static String adviceFor(Provenance provenance) {
        String byFormat =
                ADVICE.getOrDefault(provenance.format(), "Of the tracers that write Paje, SimGrid records it.");
        return "The trace does not say where this call was made. "
                + (provenance.format().equals("pjdump")
                        ? byFormat
                        : ADVICE.getOrDefault(provenance.producer(), byFormat));
    }
}
