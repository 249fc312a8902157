package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.text.TraceException;

/** Finds a profile's launches: the outermost slices that communicate, each with its kernel or its slice on a worker. */
final class Launches implements Slices.Visitor {
    private final Slices slices;
    private final IntFunction<Optional<Launch>> said;
    private final List<Launch> all = new ArrayList<>();
    /** NCCL's kernels that have no launch yet, by what correlates them. A graph's share one. */
    private final Map<Long, IntArrayList> kernels = new TreeMap<>();
    /** For each open slice, the hints of it and of those around it. */
    private final IntArrayList hints = new IntArrayList();
    /** The launch that is being enqueued, and the depth of its slice. */
    private Optional<Launch> open = Optional.empty();

    private int depth;
    /** The thread's launches since its last kernel. A batch's kernels come after all its members. */
    private final List<Launch> batch = new ArrayList<>();

    private boolean isBatchOver;
    /**
     * When the other kernels end, by what correlates them; and the last of those that the thread has launched so far.
     */
    private final Long2LongOpenHashMap ends = new Long2LongOpenHashMap();

    private long reached;

    private Launches(Slices slices, IntFunction<Optional<Launch>> said) {
        this.slices = slices;
        this.said = said;
    }

    /** {@code said} gives what a slice says of a launch. */
    static List<Launch> in(Slices slices, IntFunction<Optional<Launch>> said) throws TraceException {
        Launches finder = new Launches(slices, said);
        finder.ofSort(Labels.Sort.NCCL_KERNEL)
                .forEach(kernel -> finder.kernels
                        .computeIfAbsent(slices.detail(kernel), any -> new IntArrayList())
                        .add(kernel));
        IntStream.range(0, slices.size())
                .filter(slice -> slices.label(slice).sort() == Labels.Sort.KERNEL)
                .forEach(kernel -> finder.ends.put(slices.detail(kernel), slices.end(kernel)));
        for (Slices.Track track : slices.tracks) {
            finder.batch.clear();
            finder.reached = 0;
            if (!track.isLane()) {
                slices.walk(track, finder);
            }
        }
        finder.all.sort(Comparator.comparingLong(launch -> launch.launched));
        finder.joinGloo();
        // These were launched before the profile began, unless it has no host.
        boolean hasHost = !finder.all.isEmpty();
        finder.kernels
                .values()
                .forEach(some ->
                        some.forEach((int kernel) -> finder.adopt(kernel, slices.start(kernel)).isMatched = !hasHost));
        finder.all.sort(Comparator.comparingLong(launch -> launch.launched));
        return finder.all;
    }

    /** By their starts. */
    private IntStream ofSort(Labels.Sort sort) {
        return IntStream.range(0, slices.size())
                .filter(slice -> slices.label(slice).sort() == sort)
                .boxed()
                .sorted(Comparator.comparingLong(slices::start))
                .mapToInt(slice -> slice);
    }

    @Override
    public void enter(int slice, long start, long end) {
        Labels.Label label = slices.label(slice);
        hints.push(label.hints() | (hints.isEmpty() ? 0 : hints.topInt()));
        if (label.sort() == Labels.Sort.RUNTIME) {
            launchKernels(slice);
            return;
        }
        if (isBatchOver) {
            batch.clear();
            isBatchOver = false;
        }
        Optional<Launch> known = label.sort().communicates() ? said.apply(slice) : Optional.empty();
        if (known.isPresent() && open.isPresent()) {
            open.get().learn(known.get());
        } else if (known.isPresent()) {
            open = Optional.of(add(known.get(), start, end));
            // With no kernel of its own, it takes place once the device has come to it.
            open.get().start = Math.max(start, reached);
            open.get().slice = slice;
            open.get().hints = hints.topInt();
            depth = hints.size();
        }
    }

    private Launch add(Launch launch, long start, long end) {
        launch.launched = start;
        launch.start = start;
        launch.enqueued = end;
        all.add(launch);
        return launch;
    }

    @Override
    public void leave(long end) {
        if (hints.size() == depth) {
            open.filter(launch -> launch.end == Launch.NONE && launch.group.members.length != 1)
                    .ifPresent(batch::add);
            open = Optional.empty();
            depth = 0;
        }
        hints.popInt();
    }

    private void launchKernels(int call) {
        reached = Math.max(reached, ends.get(slices.detail(call)));
        IntArrayList own = kernels.remove(slices.detail(call));
        for (int kernel : own == null ? new int[0] : own.toIntArray()) {
            isBatchOver = true;
            if (open.isPresent()) {
                batch.clear();
                open.get().learn(said.apply(kernel).orElseThrow());
            }
            List<Launch> served = open.map(List::of).orElse(batch);
            served.forEach(launch -> launch.runAs(slices.start(kernel), slices.end(kernel)));
            if (served.isEmpty()) {
                // Another library calls NCCL itself, or a graph is replayed.
                Launch foreign = adopt(kernel, slices.start(call));
                foreign.slice = call;
                foreign.hints = hints.topInt();
            }
        }
    }

    private Launch adopt(int kernel, long launched) {
        Launch launch = add(said.apply(kernel).orElseThrow(), launched, launched);
        launch.runAs(slices.start(kernel), slices.end(kernel));
        return launch;
    }

    /**
     * No id joins gloo's slice to its operator. Each takes the earliest that fits, since the workers take them in turn.
     */
    private void joinGloo() {
        Map<Primitive, Deque<Launch>> waiting = new EnumMap<>(Primitive.class);
        List<Launch> operators =
                all.stream().filter(launch -> launch.end == Launch.NONE).toList();
        int next = 0;
        for (int slice : ofSort(Labels.Sort.GLOO)
                .filter(each -> said.apply(each).isPresent())
                .toArray()) {
            for (; next < operators.size() && operators.get(next).launched <= slices.start(slice); next++) {
                waiting.computeIfAbsent(inGloo(operators.get(next).primitive), any -> new ArrayDeque<>())
                        .add(operators.get(next));
            }
            Launch work = said.apply(slice).orElseThrow();
            Deque<Launch> alike = waiting.getOrDefault(inGloo(work.primitive), new ArrayDeque<>());
            if (!alike.isEmpty() || operators.isEmpty()) {
                Launch launch = alike.isEmpty()
                        ? add(work, slices.start(slice), slices.start(slice))
                        : work.primitive.isMessage() ? alike.removeLast() : alike.removeFirst();
                launch.learn(work);
                launch.start = launch.launched;
                launch.end = slices.end(slice);
                launch.worker = slices.track(slice).id;
            }
        }
    }

    private static Primitive inGloo(Primitive primitive) {
        return primitive == Primitive.REDUCE_SCATTER ? Primitive.ALL_REDUCE : primitive;
    }
}
