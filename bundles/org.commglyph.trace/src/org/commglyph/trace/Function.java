package org.commglyph.trace;

import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function or region of the traced program.
 *
 * @param name its canonical spelling: {@code PMPI_Send} and {@code mpi_send_} are {@code MPI_Send}
 * @param recordedName the tracer's spelling
 * @param definition where it begins, if that is known
 */
public record Function(String name, String recordedName, Role role, SourceLine definition) implements Serializable {
    private static final Pattern MPI =
            Pattern.compile("p?mpi_([a-z][a-z0-9_]*?)_{0,2}(\\(\\))?", Pattern.CASE_INSENSITIVE);

    private static final Pattern LAST_WORD = Pattern.compile("\\b(\\w+?)_{0,2}\\s*(<[^(]*>)?$");

    /** A tracer's own work. */
    public static final String FLUSH = "Flushing the trace";

    /** Extrae's state for a stretch of which nothing is known. */
    public static final String UNTRACED = "Tracing Disabled";

    /** Tracers' states, in their own spelling or a converter's capitals. A program's "blocked" is none of them. */
    private static final String RESTS =
            "Waiting a message|Blocking Send|Synchronization|Test/Probe|Wait/WaitAll|Blocked"
                    + "|Scheduling and Fork/Join|Immediate Send|Immediate Receive|Group Communication|Send Receive"
                    + "|Startup latency|Waiting links|Sleeping|Overhead|Scheduling|EZTrace synchronization|" + UNTRACED;

    private static final Pattern USELESS = Pattern.compile(RESTS + "|" + RESTS.toUpperCase(Locale.ROOT)
            + "|(?i:idle|not created|flushing traces|trace buffer flush|" + FLUSH + ")");

    /** Stands for the time outside every recorded call. */
    public static final Function NONE = named("", SourceLine.UNKNOWN);

    public static Function named(String recordedName, SourceLine definition) {
        String name = canonical(recordedName);
        return new Function(name, recordedName, Role.of(name), definition);
    }

    /** Whether the program computes there: it is not MPI's, and no state in which a thread rests or a tracer works. */
    public boolean isUseful() {
        return role == Role.USER && !USELESS.matcher(name).matches();
    }

    /** Its name, or words for {@link #NONE}. */
    public String label() {
        return name.isEmpty() ? "outside calls" : name;
    }

    public boolean isInit() {
        return name.equals("MPI_Init") || name.equals("MPI_Init_thread");
    }

    /** "solve" of "void ns::Grid::solve(int)", and of Fortran's "solve_"; empty if the name has no such word. */
    public String identifier() {
        Matcher last = LAST_WORD.matcher(name.replaceFirst("(?s)\\(.*", ""));
        return last.find() && !Character.isDigit(last.group().charAt(0)) ? last.group(1) : "";
    }

    private static String canonical(String name) {
        Matcher mpi = MPI.matcher(name);
        if (!mpi.matches()) {
            return name;
        }
        String rest = Objects.requireNonNull(mpi.group(1)).toLowerCase(Locale.ROOT);
        String canonical = "MPI_" + Character.toUpperCase(rest.charAt(0)) + rest.substring(1);
        // A program's own mpi_setup is no MPI function.
        boolean own = name.startsWith("mpi_") && !name.endsWith("_") && Role.of(canonical) == Role.OTHER_MPI;
        return own ? name : canonical;
    }
}
