package org.commglyph.formats.pytorch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.commglyph.trace.store.Search;

/**
 * What one rank's profiler has recorded.
 *
 * @param groups those that the rank is in, in the order in which they were made
 * @param launches in the order in which they are launched
 */
record Profile(
        Path file,
        int worldSize,
        String host,
        List<Group> groups,
        Slices slices,
        List<Launch> launches,
        boolean isCutShort) {
    /** The thread that takes the steps, or else the busiest. */
    Optional<Slices.Track> mainThread() {
        return slices.tracks.stream()
                .filter(track -> !track.isLane())
                .max(Comparator.<Slices.Track>comparingInt(track -> track.steps.size())
                        .thenComparingInt(track -> track.own));
    }

    /** The slices of its steps, in their order. */
    int[] steps() {
        return mainThread().stream()
                .flatMap(track -> track.steps.intStream().boxed())
                .sorted(Comparator.comparingLong(slices::start))
                .mapToInt(slice -> slice)
                .toArray();
    }

    /** Whether a GPU sets the rank's pace. Under gloo it is the host that waits for other ranks. */
    boolean runsOnDevice() {
        return slices.tracks.stream().anyMatch(track -> track.isStream)
                && (launches.isEmpty() || launches.stream().anyMatch(launch -> launch.worker == Launch.NONE));
    }

    /** Its locations but the first, which is the main thread or else stands for the device. */
    List<Slices.Track> otherTracks() {
        Optional<Slices.Track> first = runsOnDevice() ? Optional.empty() : mainThread();
        return slices.tracks.stream()
                .filter(track -> !first.equals(Optional.of(track)))
                .sorted(Comparator.<Slices.Track, Boolean>comparing(track -> !track.isStream)
                        .thenComparing(Slices.Track::isLane)
                        .thenComparingLong(track -> track.id))
                .toList();
    }

    /** The one that the host is enqueueing at a time. */
    Optional<Launch> launchAt(long time) {
        int after = Search.first(0, launches.size(), at -> launches.get(at).launched > time);
        return after == 0
                ? Optional.empty()
                : Optional.of(launches.get(after - 1)).filter(launch -> time <= launch.enqueued);
    }
}
