package org.commglyph.formats.pytorch;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Window;

/** Tells a pipeline's schedule by its sends in one step. */
final class Schedule {
    private Schedule() {}

    /** Empty unless a whole pipeline has profiles with steps. */
    static Optional<Declared.Schedule> of(Job job, Mesh mesh) {
        return mesh.pipeline()
                .flatMap(line -> job.recorded()
                        .filter(first -> line.placeOf(first) == 0
                                && IntStream.range(0, line.size())
                                        .allMatch(stage -> job.lastStepOf(first + stage * line.stride())
                                                .isPresent()))
                        .boxed()
                        .findFirst()
                        .flatMap(first -> of(job, mesh, line, first)));
    }

    private static Optional<Declared.Schedule> of(Job job, Mesh mesh, Mesh.Line line, int first) {
        int last = first + (line.size() - 1) * line.stride();
        long[] toLast = sends(job, mesh, last - line.stride(), true);
        long[] fromLast = sends(job, mesh, last, false);
        // A rank with several stages is passed once for each, and the last rank sends on to the first but for the last
        // time.
        int microbatches = toLast.length - sends(job, mesh, last, true).length;
        if (microbatches <= 0 || toLast.length % microbatches != 0 || fromLast.length == 0) {
            return Optional.empty();
        }
        int stagesEach = toLast.length / microbatches;
        boolean waitsForAll = toLast[toLast.length - 1] < fromLast[0];
        boolean splits = Hint.SPLITS_BACKWARD.isIn(job.hintsOf(last));
        String name = splits
                ? "zero-bubble"
                : stagesEach > 1
                        ? waitsForAll ? "looped" : "interleaved 1F1B"
                        : microbatches <= 2 ? "GPipe or 1F1B" : waitsForAll ? "GPipe" : "1F1B";
        double idle = line.size() - 1.0;
        return Optional.of(new Declared.Schedule(
                name,
                microbatches,
                stagesEach,
                splits ? Optional.empty() : Optional.of(idle / (microbatches * stagesEach + idle))));
    }

    /** When a rank's sends of activations begin, or those of gradients. */
    private static long[] sends(Job job, Mesh mesh, int rank, boolean forward) {
        Window step = job.lastStepOf(rank).orElseThrow();
        return job.launchesOf(rank).stream()
                .filter(launch -> step.clamp(launch.launched) == launch.launched
                        && mesh.goesForward(rank, launch).equals(Optional.of(forward)))
                .mapToLong(launch -> launch.start)
                .sorted()
                .toArray();
    }
}
