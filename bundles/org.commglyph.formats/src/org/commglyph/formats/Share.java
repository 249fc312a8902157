package org.commglyph.formats;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Workers;

/** Which of the equal parts of a trace one task of a job decodes. They count from 0. */
public record Share(int part, int parts) {
    public static final int MOST = 1 << 20;

    /** The variables with a task's number and the number of tasks: of Open MPI, of MPICH and its kin, and of srun. */
    private static final List<List<String>> LAUNCHERS = List.of(
            List.of("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
            List.of("PMI_RANK", "PMI_SIZE"),
            List.of("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"));

    public Share {
        if (part < 0 || part >= parts || parts > MOST) {
            throw new IllegalArgumentException("there is no part " + part + "/" + parts
                    + "; parts count from 0, and there are at most " + Words.count(MOST));
        }
    }

    public static List<Share> all(int parts) {
        return IntStream.range(0, parts)
                .mapToObj(part -> new Share(part, parts))
                .toList();
    }

    /** Of "3/8". */
    public static Share parse(String text) {
        if (!text.matches("\\d{1,9}/\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not I/N, such as 0/8");
        }
        return new Share(Integer.parseInt(text.split("/")[0]), Integer.parseInt(text.split("/")[1]));
    }

    /** As a launcher's variables say. The tasks of a job array's element divide that element's share. */
    public static Optional<Share> of(Map<String, String> environment) {
        Optional<Share> task = LAUNCHERS.stream()
                .filter(environment.keySet()::containsAll)
                .findFirst()
                .map(names -> new Share(number(environment, names.get(0)), number(environment, names.get(1))));
        if (!environment.containsKey("SLURM_ARRAY_TASK_ID")) {
            return task;
        }
        int step = environment.containsKey("SLURM_ARRAY_TASK_STEP")
                ? Math.max(1, number(environment, "SLURM_ARRAY_TASK_STEP"))
                : 1;
        int place = (number(environment, "SLURM_ARRAY_TASK_ID") - number(environment, "SLURM_ARRAY_TASK_MIN")) / step;
        int count = number(environment, "SLURM_ARRAY_TASK_COUNT");
        if (place >= count
                || environment.containsKey("SLURM_ARRAY_TASK_MAX")
                        && number(environment, "SLURM_ARRAY_TASK_MAX") - number(environment, "SLURM_ARRAY_TASK_MIN")
                                != (count - 1L) * step) {
            throw new IllegalArgumentException("the job array's numbers are not evenly spaced; give --part I/N");
        }
        Share element = new Share(place, count);
        return task.map(own -> new Share(element.part * own.parts + own.part, (int)
                        Math.min(MOST + 1L, (long) element.parts * own.parts)))
                .or(() -> Optional.of(element));
    }

    /** Whether a launcher has started all tasks at once, as it does not the elements of a job array. */
    public static boolean areSimultaneous(Map<String, String> environment) {
        return !environment.containsKey("SLURM_ARRAY_TASK_ID");
    }

    private static int number(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "");
        if (!value.matches("\\d{1,9}")) {
            throw new IllegalArgumentException(name + " is '" + value + "', which is no whole number; give --part I/N");
        }
        return Integer.parseInt(value);
    }

    /** Whether it is among the evenly spaced tasks that share the clocks and the delays. More would find no chore. */
    public boolean isInCrew() {
        return first(Workers.TASKS) < end(Workers.TASKS);
    }

    /** From 0 up to 1. */
    public double place() {
        return (double) part / parts;
    }

    int first(int pieces) {
        return (int) ((long) pieces * part / parts);
    }

    int end(int pieces) {
        return (int) ((long) pieces * (part + 1) / parts);
    }

    @Override
    public String toString() {
        return part + "/" + parts;
    }
}
