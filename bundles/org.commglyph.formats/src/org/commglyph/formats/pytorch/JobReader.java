package org.commglyph.formats.pytorch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** Makes a trace of a {@link Job}. */
final class JobReader {
    private final Job job;
    private final TraceBuilder builder;
    /** For the ranks that are stuck, the place among their launches of the one that they are stuck in. */
    private final Map<Integer, Integer> stuck = new HashMap<>();

    private Declared.Standstill standstill = Declared.Standstill.NONE;

    private JobReader(Job job, TraceBuilder builder) {
        this.job = job;
        this.builder = builder;
    }

    static void read(Path entry, TraceBuilder builder, Progress progress) throws IOException {
        try (Scratch scratch = builder.newScratch()) {
            new JobReader(new Job(entry, builder.damage(), scratch, progress.between(0, 0.7)), builder)
                    .write(progress.between(0.7, 1));
        }
    }

    private void write(Progress progress) throws IOException {
        List<Group> groups = job.groups.define(job.ranks(), builder.definitions());
        job.joinDumps();
        GlooGroups.infer(job.profiles)
                .ifPresent(rank -> builder.damage().add(Damage.Kind.INFERRED_GROUP, () -> "rank " + rank));
        findStandstill();
        builder.locations().declareRanks(job.ranks());
        reportGaps();
        Mesh mesh = new Mesh(job, groups);
        Tracers.describe(builder, job.hasProfiles() ? "PyTorch" : "PyTorch's flight recorder");
        builder.nodes()
                .declare(new Declared(
                        mesh.axes(),
                        mesh.across(),
                        Optional.of(mesh.axes().stream()
                                        .map(Declared.Axis::name)
                                        .toList()
                                        .indexOf(Mesh.PIPELINE))
                                .filter(axis -> axis >= 0),
                        Schedule.of(job, mesh),
                        job.iterations(),
                        standstill));
        for (int rank = 0; rank < job.ranks(); rank++) {
            addLocations(rank);
        }
        Alignment alignment = new Alignment(job);
        Window time = window();
        Fork.decode(
                builder,
                0,
                job.ranks(),
                this::weightOf,
                (fork, own) -> {
                    CallWriter calls = new CallWriter(fork.builder(), job.labels, time);
                    for (int rank = fork.firstRank(), location = 0;
                            rank < fork.endRank();
                            location += locationsOf(rank++)) {
                        own.count("Reading", rank - fork.firstRank(), fork.endRank() - fork.firstRank());
                        List<Launch> launches = job.launchesOf(rank);
                        alignment.apply(rank, launches);
                        replay(rank, location, launches, mesh, calls);
                    }
                },
                progress);
    }

    private void replay(int rank, int location, List<Launch> launches, Mesh mesh, CallWriter calls)
            throws TraceException {
        Optional<Launch> last = Optional.ofNullable(stuck.get(rank)).map(launches::get);
        Requests requests = new Requests(calls, location, launches, launch -> mesh.nameOf(rank, launch), job.ranks());
        Profile profile = job.profiles.get(rank);
        if (profile != null) {
            new ProfileReplay(job, profile, calls, location, requests).run(last, !stuck.isEmpty());
        } else {
            requests.replayEntries(last);
        }
    }

    /** Dumps tell of a hang, and else the profiles may. One that lies beyond the profiles matters more than those. */
    private void findStandstill() {
        if (job.dumps.isEmpty()) {
            Standstill found = Standstill.of(job.profiles);
            stuck.putAll(found.places);
            standstill = found.declare(false);
            return;
        }
        // Where all have come to one of gloo's collectives, a member is not known. It may be beyond the last file's
        // rank.
        List<Integer> missing = IntStream.range(0, job.ranks())
                .filter(rank -> !job.dumps.containsKey(rank))
                .boxed()
                .toList();
        boolean hasFew = 2 * job.dumps.size() < job.ranks();
        Standstill found = new Standstill(
                job.dumps.keySet().stream().mapToInt(rank -> rank),
                job::entriesOf,
                rank -> Objects.requireNonNull(job.dumps.get(rank)).completed,
                rank -> hasFew || job.cutShort.get(rank),
                missing.isEmpty() ? List.of(job.ranks()) : missing);
        boolean seemsAtWork = found.hasGoneOn()
                || found.hasWaiting()
                        && missing.isEmpty()
                        && job.dumps.values().stream().allMatch(dump -> dump.isAtWork);
        if (seemsAtWork && !found.disagree()) {
            found.dismiss();
            job.endWithFirstDump();
            builder.damage().add(Damage.Kind.AT_WORK, () -> "rank " + job.dumps.firstKey());
        }
        standstill = found.declare(true);
        standstill.unrecorded().forEach(job::include);
        found.places.forEach((rank, place) -> Optional.ofNullable(job.profiles.get(rank))
                .ifPresent(profile -> profile.launchAt(job.entriesOf(rank).get(place).launched)
                        .ifPresent(launch -> stuck.put(rank, profile.launches().indexOf(launch)))));
        if (stuck.size() < found.places.size()) {
            job.profiles
                    .values()
                    .forEach(profile -> builder.damage()
                            .add(
                                    Damage.Kind.BEFORE_HANG,
                                    () -> String.valueOf(profile.file().getFileName())));
            job.profiles.clear();
            stuck.putAll(found.places);
        }
    }

    private void reportGaps() {
        IntStream.range(0, job.ranks())
                .filter(rank -> !job.isRecorded(rank))
                .forEach(rank -> builder.damage().add(Damage.Kind.MISSING_RANK, () -> "rank " + rank));
        boolean isTimed = false;
        boolean launches = !job.hasProfiles();
        for (Profile profile : job.profiles.values()) {
            Supplier<String> file = () -> String.valueOf(profile.file().getFileName());
            List<Launch> own = profile.launches().stream()
                    .filter(launch -> launch.primitive != Primitive.SEND_RECV && launch.group.members.length != 1)
                    .toList();
            if (own.stream().anyMatch(launch -> launch.primitive != Primitive.BARRIER)
                    && own.stream().allMatch(launch -> launch.bytes < 0)) {
                builder.damage().add(Damage.Kind.NO_SHAPES, file);
            }
            if (!own.isEmpty() && job.ranks() > 1 && own.stream().allMatch(launch -> launch.end == Launch.NONE)) {
                builder.damage().add(Damage.Kind.NO_KERNELS, file);
            }
            launches |= !own.isEmpty() && job.ranks() > 1;
            isTimed |= own.stream().anyMatch(launch -> launch.end != Launch.NONE);
        }
        if (launches && !isTimed) {
            builder.allowFor(Habit.UNTIMED);
        }
        Stream.of(Habit.EXCERPTS, Habit.OWN_FRAMES, Habit.NAMES_BY_PURPOSE, Habit.LAUNCHES, Habit.LAYERS)
                .forEach(builder::allowFor);
        if (!job.hasProfiles()
                && !stuck.isEmpty()
                && job.recorded()
                        .noneMatch(rank -> job.entriesOf(rank).stream()
                                .anyMatch(launch -> launch.primitive.isCollective() && !launch.isUnfinished))) {
            builder.allowFor(Habit.ONLY_UNFINISHED);
        }
    }

    /** Each rank has one, so that those without a file have rows too. */
    private void addLocations(int rank) throws TraceException {
        Profile profile = job.profiles.get(rank);
        builder.locations().add(rank, profile != null && profile.runsOnDevice() ? "GPU" : "");
        if (profile != null) {
            for (Slices.Track track : profile.otherTracks()) {
                if (track.isLane()) {
                    builder.locations().addLane(rank, track.name());
                } else {
                    builder.locations().add(rank, track.name());
                }
            }
            if (!profile.host().isEmpty()) {
                builder.nodes().place(rank, profile.host());
            }
        }
    }

    private int locationsOf(int rank) {
        return 1
                + Optional.ofNullable(job.profiles.get(rank))
                        .map(profile -> profile.otherTracks().size())
                        .orElse(0);
    }

    /** What a rank weighs in a block, as the bytes of a binary trace would. */
    private long weightOf(int rank) {
        return (long) Long.BYTES
                * (job.hasProfiles()
                                ? Optional.ofNullable(job.profiles.get(rank))
                                        .map(profile -> profile.slices().size())
                                : Optional.ofNullable(job.dumps.get(rank)).map(Dump::size))
                        .orElse(0);
    }

    /** A hang ends the trace where the first rank gives up on it. */
    private Window window() {
        LongSummaryStatistics times = job.recorded()
                .boxed()
                .flatMapToLong(rank -> Optional.ofNullable(job.profiles.get(rank))
                        .map(profile -> LongStream.of(
                                profile.slices().window().from(),
                                profile.slices().window().to()))
                        .orElseGet(() -> job.entriesOf(rank).stream().mapToLong(launch -> launch.launched)))
                .summaryStatistics();
        List<Launch> last = stuck.entrySet().stream()
                .filter(any -> job.hasProfiles())
                .map(each -> job.launchesOf(each.getKey()).get(each.getValue()))
                .toList();
        long givenUp = last.stream()
                .mapToLong(launch -> launch.end)
                .filter(end -> end != Launch.NONE)
                .min()
                .orElse(times.getMax());
        return new Window(
                times.getMin(), last.stream().mapToLong(launch -> launch.start).reduce(givenUp, Math::max));
    }
}
