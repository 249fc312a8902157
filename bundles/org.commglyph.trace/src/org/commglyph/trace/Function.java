package org.commglyph.trace;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.trace.names.Signatures;
import org.commglyph.trace.store.Stored;

/**
 * A function or region of the traced program.
 *
 * @param name its canonical spelling: {@code PMPI_Send} and {@code mpi_send_} are {@code MPI_Send}. In a store, the
 *     program's functions have their {@link SourceNames}.
 * @param recordedName the tracer's spelling
 * @param definition where it begins, if that is known
 */
@Stored("Function")
public record Function(String name, String recordedName, Role role, SourceLine definition) {
    private static final Pattern MPI =
            Pattern.compile("p?mpi_([a-z][a-z0-9_]*?)(?:_f08(?:ts)?)?_{0,2}(\\(\\))?\\s*", Pattern.CASE_INSENSITIVE);

    /** How MPI and its extensions spell their names, which a program may not use. */
    private static final Pattern RESERVED = Pattern.compile("P?MPIX?_[A-Z][a-z0-9_]+(\\(\\))?\\s*");

    private static final Pattern LAST_WORD = Pattern.compile("\\b(\\w+?)_{0,2}\\s*(<[^(]*>)?$");

    /** Stands for the time outside every recorded call. */
    public static final Function NONE = of("", Role.USER);

    /** The tracer writes out its buffer. */
    public static final Function FLUSH = of("Flushing the trace", Role.PAUSE);

    /** Recording is switched off. The name is Extrae's. */
    public static final Function SWITCHED_OFF = of("Tracing Disabled", Role.PAUSE);

    /** Stands in a gap that ends as a message comes, for a call that the tracer does not record. */
    public static final Function INFERRED_WAIT = of("Inferred wait", Role.PROBE);

    /** Stand for the polls that a tracer only sums up. */
    public static final Function FAILED_TESTS = of("Failed tests", Role.POLL);

    public static final Function FAILED_PROBES = of("Failed probes", Role.POLL);

    /** Among chares, these take no time and hold what a processor sends for a reduction. Their caller contributes. */
    public static final Function REDUCTION = of("Reduction", Role.RUNTIME);

    public static final Function REDUCTION_RESULT = of("Reduction's result", Role.RUNTIME);

    /** With a role that the trace states, and no place. */
    public static Function of(String name, Role role) {
        return new Function(name, name, role, SourceLine.UNKNOWN);
    }

    /** One that the trace says is MPI's. */
    public static Function ofMpi(String recordedName, SourceLine definition) {
        String name = canonical(recordedName);
        return new Function(name, recordedName, MpiCall.of(name).role(), definition);
    }

    /** One of which the trace says nothing but its name. A program's own mpi_solver_ is not MPI's. */
    public static Function named(String recordedName, SourceLine definition) {
        return MpiCall.find(canonical(recordedName)).isPresent()
                        || RESERVED.matcher(recordedName).matches()
                ? ofMpi(recordedName, definition)
                : new Function(recordedName, recordedName, StateNames.roleOf(recordedName), definition);
    }

    /** Whether the program computes there. */
    public boolean isUseful() {
        return role == Role.USER;
    }

    /** Whether it only says that the program runs, as the time outside calls and some tracers' states do. */
    public boolean isAnonymous() {
        return name.isEmpty() || name.equals("Running") || name.equals("computing") || name.equals("Working");
    }

    /** What the standard says of it; nothing, if it is not MPI's. */
    public MpiCall inMpi() {
        return MpiCall.of(role.isMpi() ? name : "");
    }

    /** Its name, or words for {@link #NONE}. */
    public String label() {
        return name.isEmpty() ? "outside calls" : name;
    }

    /** Its name with no return type, parameters or template arguments. */
    public String shortName() {
        return shorten(name);
    }

    public static String shorten(String name) {
        return Signatures.shorten(name.replaceFirst(" \\[_Z\\S*]", ""));
    }

    /** Whether a user may call it so. */
    public boolean isCalled(String spelling) {
        return name.equals(spelling) || recordedName.equals(spelling);
    }

    public boolean isInit() {
        return name.equals("MPI_Init") || name.equals("MPI_Init_thread");
    }

    public boolean isFinalize() {
        return name.equals("MPI_Finalize");
    }

    /** "solve" of "void ns::Grid::solve(int)", and of Fortran's "solve_"; empty if the name has no such word. */
    public String identifier() {
        Matcher last = LAST_WORD.matcher(shortName().replaceFirst("(?s)\\(.*|\\.(_omp_|part\\.|cold).*", ""));
        return last.find() && !Character.isDigit(last.group().charAt(0)) ? last.group(1) : "";
    }

    private static String canonical(String name) {
        Matcher mpi = MPI.matcher(name);
        if (!mpi.matches()) {
            return name;
        }
        String rest = Objects.requireNonNull(mpi.group(1)).toLowerCase(Locale.ROOT);
        return "MPI_" + Character.toUpperCase(rest.charAt(0)) + rest.substring(1);
    }
}
