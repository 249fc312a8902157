package org.commglyph.chart.explore;

import java.util.Map;
import org.commglyph.trace.Origin;

/** What to tell a user whose trace has no call sites. */
public final class Recording {
    /** By the producer, or else by the format. */
    private static final Map<String, String> ADVICE = Map.of(
            "SimGrid", "Compile with smpicc -trace-call-location, and run with --cfg=smpi/trace-call-location:1.",
            "EZTrace", "EZTrace records no source lines; Score-P, Extrae and SimGrid do.",
            "otf2",
                    "With Score-P, keep compiler instrumentation on and compile with -g; "
                            + "SCOREP_ENABLE_UNWINDING=true adds the lines of calls.",
            "paraver",
                    "With Extrae, compile with -g, enable <callers> and its <mpi> in extrae.xml, "
                            + "and give mpi2prv the program with -e.",
            "projections", "Projections logs name entry methods only, and this is outside of any.",
            "otf1", "With VampirTrace, compile with -g and keep compiler instrumentation on.",
            "pjdump", "pj_dump leaves the lines out, so open the Paje file itself.");

    private Recording() {}

    public static String adviceFor(Origin origin) {
        String byFormat = ADVICE.getOrDefault(origin.format(), "Of the tracers that write Paje, SimGrid records it.");
        return "The trace does not say where this call was made. "
                + (origin.format().equals("pjdump") ? byFormat : ADVICE.getOrDefault(origin.producer(), byFormat));
    }
}
