package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLongBiConsumer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.TraceException;

/**
 * Makes one timeline of all a rank's streams. At any time the device computes; or else it waits for a launch, which is
 * then exposed; or else it is idle, and the host at work.
 */
final class DeviceReplay {
    /** Idling for fewer nanoseconds is only the time between two launches. */
    private static final long SHORTEST_IDLE = 100_000;

    private final Job job;
    private final Profile profile;
    private final Slices slices;
    private final CallWriter calls;
    private final int location;
    private final Requests requests;
    private final ThreadReplay host;
    private final Long2LongOpenHashMap launchers;
    private final Long2IntOpenHashMap paths = new Long2IntOpenHashMap();
    /** Where each step begins on the device, and the last ends; and how many of those have been passed. */
    private long[] bounds = {};

    private int passed;
    private long now;

    /** {@code launchers} has for each correlation the path of the operator that launches it, and the launch's slice. */
    DeviceReplay(
            Job job,
            Profile profile,
            CallWriter calls,
            int location,
            Requests requests,
            ThreadReplay host,
            Long2LongOpenHashMap launchers) {
        this.job = job;
        this.profile = profile;
        this.calls = calls;
        this.location = location;
        this.requests = requests;
        this.host = host;
        this.launchers = launchers;
        slices = profile.slices();
        now = slices.window().from();
    }

    void run(long end) throws TraceException {
        int[] kernels = IntStream.range(0, slices.size())
                .filter(slice -> slices.label(slice).sort() == Labels.Sort.KERNEL)
                .toArray();
        IntArrays.mergeSort(kernels, (one, other) -> Long.compare(slices.start(one), slices.start(other)));
        findSteps(kernels);
        for (int kernel : kernels) {
            pass(Math.min(end, slices.start(kernel)), Launch.NONE);
            pass(Math.min(end, slices.end(kernel)), kernel);
        }
        pass(end, Launch.NONE);
    }

    /** The device follows the host. It is in a step once it has done all that was launched before that. */
    private void findSteps(int[] kernels) {
        List<Window> steps = job.stepsOf(profile);
        long[] onHost = LongStream.concat(
                        steps.stream().mapToLong(Window::from), steps.stream().mapToLong(Window::to).max().stream())
                .toArray();
        bounds = onHost.clone();
        LongLongBiConsumer note = (launched, done) -> {
            int next = Search.first(0, onHost.length, at -> onHost[at] > launched);
            if (next < bounds.length) {
                bounds[next] = Math.max(bounds[next], done);
            }
        };
        IntStream.of(kernels)
                .filter(kernel -> launchers.containsKey(slices.detail(kernel)))
                .forEach(kernel ->
                        note.accept(slices.start((int) launchers.get(slices.detail(kernel))), slices.end(kernel)));
        profile.launches().forEach(launch -> note.accept(launch.launched, launch.end));
        Arrays.parallelPrefix(bounds, Math::max);
    }

    /** Goes on until a time, in a kernel or in none. */
    private void pass(long until, int kernel) throws TraceException {
        while (now < until || passed < bounds.length && bounds[passed] <= now) {
            if (passed < bounds.length && bounds[passed] <= now) {
                turnStep();
                continue;
            }
            long next = passed < bounds.length ? Math.min(until, bounds[passed]) : until;
            if (kernel == Launch.NONE) {
                requests.advance(next, true, this::idle);
            } else {
                calls.enter(location, now, pathOf(kernel));
                requests.advance(next, false, (from, to) -> {});
                calls.leave(location, next);
            }
            now = next;
        }
    }

    private void turnStep() throws TraceException {
        if (passed > 0) {
            calls.leave(location, now);
        }
        if (++passed < bounds.length) {
            calls.enter(location, now, calls.pathOf(CallWriter.Site.NONE, Function.of(Labels.STEP, Role.USER)));
        }
    }

    /** It is named after the operator that launches it. The kernel's own name is on its stream. */
    private int pathOf(int kernel) {
        Definitions definitions = calls.definitions;
        int operator = PairIds.first(launchers.get(slices.detail(kernel)));
        Labels.Label label = slices.label(kernel);
        return paths.computeIfAbsent(PairIds.pack(operator, label.id()), any -> {
            Function launching = definitions.function(definitions.functionOf(operator));
            String name = (launching.name().contains("::") ? launching : label.function()).shortName();
            return calls.pathOf(
                    new CallWriter.Site(operator, Definitions.NONE), Function.of(name + " on the GPU", Role.USER));
        });
    }

    /** It is named after what the host does meanwhile. */
    private void idle(long from, long to) throws TraceException {
        Definitions definitions = calls.definitions;
        Optional<ThreadReplay.Call> busy = to - from < SHORTEST_IDLE
                ? Optional.empty()
                : host.covering(from, to)
                        .filter(call -> slices.label(call.slice()).sort() != Labels.Sort.STEP);
        int path = busy.map(ThreadReplay.Call::path).orElse(Definitions.NONE);
        int own = paths.computeIfAbsent(
                PairIds.pack(path, Launch.NONE),
                any -> calls.pathOf(
                        new CallWriter.Site(path, Definitions.NONE),
                        Function.of(
                                (path == Definitions.NONE
                                                ? "host code"
                                                : definitions
                                                        .function(definitions.functionOf(path))
                                                        .shortName())
                                        + ", GPU idle",
                                Role.USER)));
        calls.enter(location, from, own);
        calls.leave(location, to);
    }
}
