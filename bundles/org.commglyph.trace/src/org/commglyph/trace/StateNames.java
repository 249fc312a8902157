package org.commglyph.trace;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The roles of tracers' states and of runtimes' calls, for a trace that has only their names. */
public final class StateNames {
    /** In a tracer's own spelling, or a converter's capitals. A program's "blocked" is none of them. */
    private static final Map<String, Role> STATES = new HashMap<>();

    private static final Pattern RUNTIME = Pattern.compile("(?i)idle|!\\$omp (i|implicit )?barrier\\b.*"
            + "|!\\$omp (atomic|critical|flush|ordered|taskwait)(?! sblock)\\b.*|openmp[ _].*(barrier|taskwait).*"
            + "|gomp_(barrier|critical_start|taskwait)|omp_set_(nest_)?lock"
            + "|pthread_(barrier_wait|cond_(timed)?wait|join|mutex_lock)(\\(\\))?");

    static {
        add(Role.OTHER_MPI, """
                Waiting a message,Blocking Send,Test/Probe,Wait/WaitAll,Immediate Send,Immediate Receive
                Group Communication,Send Receive,Startup latency,Waiting links""");
        add(Role.RUNTIME, "Synchronization,Blocked,Scheduling and Fork/Join,Sleeping,Overhead,Scheduling");
        add(Role.PAUSE, """
                Flushing Traces,Flushing traces,Trace buffer flush,Measurement off,EZTrace synchronization
                EZTrace finalize""");
        add(Role.UNTRACED, "Not created,Not Created");
        List.of(
                        Function.FLUSH,
                        Function.SWITCHED_OFF,
                        Function.INFERRED_WAIT,
                        Function.FAILED_TESTS,
                        Function.FAILED_PROBES)
                .forEach(own -> add(own.role(), own.name()));
    }

    private StateNames() {}

    private static void add(Role role, String names) {
        for (String name : names.split("[,\n]")) {
            STATES.put(name, role);
            STATES.put(name.toUpperCase(Locale.ROOT), role);
        }
    }

    /** Extrae says Running, SimGrid computing, and EZTrace puts all calls within Working. */
    public static boolean meansComputing(String name) {
        return name.matches("Running|[Cc]omputing|Working|EZTrace finalize");
    }

    /** Extrae has states of its own, which are no sign that it saw the program's functions. */
    public static boolean isTracers(String name) {
        return name.matches("I/O|Others");
    }

    static Role roleOf(String name) {
        return STATES.getOrDefault(name, RUNTIME.matcher(name).matches() ? Role.RUNTIME : Role.USER);
    }
}
