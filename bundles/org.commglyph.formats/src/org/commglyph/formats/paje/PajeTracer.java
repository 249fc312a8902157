package org.commglyph.formats.paje;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Function;
import org.commglyph.trace.Habit;
import org.commglyph.trace.SourceLine;

/** The programs that write Paje, each known by the types that it defines, and the unit of its times. */
public enum PajeTracer {
    COMMGLYPH("Commglyph", TimeUnit.S, "exported by Commglyph|\\bRANK_STATE\\b|(?-i)\\bRANK[,;\"\\s]+-?\\d+[.,]"),
    SIMGRID(
            "SimGrid",
            TimeUnit.S,
            "generated using SimGrid|\\bMPI_LINK\\b|\\bMPI_STATE\\b|-(HOST|LINK|ROUTER)\\d+-LINK\\d+"
                    + "|\\bbandwidth \"1 1 1\""),
    AKYPUERA("Akypuera", TimeUnit.S, "#AKY_|\\bLINK\\s+ROOT\\s+PROCESS\\s+PROCESS\\b|\\brank\\d+\\W+STATE\\b"),
    EZTRACE("EZTrace", TimeUnit.MS, "\\bCT_Program\\b|\\bP#\\d+_T#\\d"),
    STARPU("StarPU", TimeUnit.MS, "\\bMemory (Node|Manager)\\b|\\bWorker State\\b|\\bMEMMANAGER\\d"),
    BATSIM("Batsim", TimeUnit.S, "\\bmachine_ct\\b|\\bMachine state\\b"),
    UNKNOWN("", TimeUnit.S, "");

    private final String title;
    private final TimeUnit unit;
    private final Pattern signature;

    PajeTracer(String title, TimeUnit unit, String signature) {
        this.title = title;
        this.unit = unit;
        this.signature = Pattern.compile(signature, Pattern.CASE_INSENSITIVE);
    }

    /** Recognises the producer by the beginning of a Paje file, or of its pj_dump. */
    public static PajeTracer of(String head) {
        return Stream.of(values())
                .filter(each -> each.signature.matcher(head).find())
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Decides on the unit of a trace's times, and tells the builder. */
    public TimeUnit settleUnit(Optional<TimeUnit> chosen, TraceBuilder builder) {
        TimeUnit settled = chosen.orElse(unit);
        Tracers.describe(builder, title, settled.symbol(), title);
        if (this == COMMGLYPH) {
            builder.allowFor(Habit.NAMES_AS_IN_SOURCE);
        }
        if (this == UNKNOWN && chosen.isEmpty()) {
            builder.damage()
                    .add(
                            Damage.Kind.ASSUMED_TIME_UNIT,
                            () -> "times are read as seconds; choose another if that is wrong");
        }
        return settled;
    }

    /** Whether a link is a point-to-point message, by the names of its type and its value. */
    public boolean isMessage(String type, String value) {
        return switch (this) {
            case SIMGRID -> type.equalsIgnoreCase("MPI_LINK") || type.endsWith("TASK_LINK");

            case EZTRACE -> type.equalsIgnoreCase("MPI point to point communication");
            case STARPU -> type.matches("(?i)MPIL|MPI communication");
            // Akypuera's collectives and SimGrid's platform, also where the file's beginning does not tell.
            default -> !value.matches("1TA|1TN|NT1|NTN") && !type.matches(".*(-(HOST|LINK|ROUTER)\\d+){2}");
        };
    }

    /** The function that a state stands for, given its value's alias and name. */
    public Function function(String alias, String name) {
        if (this == SIMGRID) {
            return replayed(name);
        } else if (this != EZTRACE) {
            return Function.named(name, SourceLine.UNKNOWN);
        }
        // EZTrace calls MPI_Send "Sending", and a thread's whole life "Working".
        String mpi = Map.of("Sending", "MPI_Send", "Receiving", "MPI_Recv", "SendRecv", "MPI_Sendrecv")
                .getOrDefault(name, name);
        return name.equals("Working")
                ? Function.NONE
                : Function.named(
                        alias.startsWith("STV_MPI_") ? alias.substring("STV_".length()) : mpi, SourceLine.UNKNOWN);
    }

    /** SimGrid's replay calls MPI_Allreduce "action_allReduce". */
    private static Function replayed(String name) {
        Function call = Function.named(
                name.replace("action_reducescatter", "MPI_Reduce_scatter")
                        .replaceFirst("^smpi_replay_run_(?=init$|finalize$)|^action_", "MPI_"),
                SourceLine.UNKNOWN);
        return call.role().isMpi() ? call : Function.named(name, SourceLine.UNKNOWN);
    }
}
