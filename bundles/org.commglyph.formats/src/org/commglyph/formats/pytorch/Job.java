package org.commglyph.formats.pytorch;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Input;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** All that the files of a training job hold. With profiles it is those, and the dumps only add to their launches. */
final class Job {
    final Labels labels = new Labels();
    final Groups groups = new Groups();
    final SortedMap<Integer, Profile> profiles = new TreeMap<>();
    final SortedMap<Integer, Dump> dumps = new TreeMap<>();

    private long lastLaunch = Long.MAX_VALUE;

    /** The ranks whose dumps end early, and so say nothing. */
    final BitSet cutShort = new BitSet();

    private final DamageLog damage;
    private int ranks;
    /** The numbers of the steps that all profiles have, from one up to another. */
    private long firstStep;

    private long endStep;

    /** Reads the files, a rank to a thread. Their columns live in the scratch. */
    Job(Path entry, DamageLog damage, Scratch scratch, Progress progress) throws IOException {
        this.damage = damage;
        JobFiles files = JobFiles.at(entry);
        double share = files.profiles().isEmpty() ? 1 : 0.1;
        readDumps(files.dumps(), scratch, progress.between(0, share));
        List<ProfileReader.Head> heads = Workers.map(
                files.profiles().size(),
                "Reading",
                Progress.NONE,
                at -> Uncheck.get(() -> ProfileReader.headOf(files.profiles().get(at), new Slices(labels, scratch))));
        readProfiles(Cycle.of(entry, heads), scratch, progress.between(share, 1));
        keepCommonSteps();
        Set<Path> read = profiles.values().stream().map(Profile::file).collect(Collectors.toSet());
        files.profiles().stream()
                .filter(file -> !read.contains(file))
                .forEach(file -> damage.add(Damage.Kind.OTHER_CYCLE, () -> String.valueOf(file.getFileName())));
        ranks = IntStream.of(
                        ranks,
                        groups.ranks(),
                        dumps.values().stream()
                                .mapToInt(dump -> dump.ranks)
                                .max()
                                .orElse(0))
                .max()
                .orElseThrow();
        if (recorded().allMatch(rank -> !hasProfiles() && launchesOf(rank).isEmpty())) {
            throw new TraceException(
                    entry,
                    heads.isEmpty()
                            ? "the dumps have no entries; set TORCH_FR_BUFFER_SIZE=2000 before the job starts."
                                    + " Gloo records no sends or receives there"
                            : "the profiles have no events");
        }
    }

    private void readDumps(SortedMap<Integer, Path> files, Scratch scratch, Progress progress) {
        List<Map.Entry<Integer, Path>> all = List.copyOf(files.entrySet());
        List<Optional<Dump>> read = Workers.map(
                all.size(),
                "Reading",
                progress,
                at -> Uncheck.get(() -> treeOf(all.get(at).getValue()))
                        .map(tree -> new Dump(
                                tree,
                                TimeUnit.MILLISECONDS.toNanos(
                                        all.get(at).getValue().toFile().lastModified()),
                                all.get(at).getKey(),
                                groups,
                                labels,
                                scratch)));
        for (int at = 0; at < all.size(); at++) {
            int rank = all.get(at).getKey();
            Path file = all.get(at).getValue();
            read.get(at).ifPresent(dump -> dumps.put(rank, dump));
            if (read.get(at).isEmpty() && Uncheck.get(() -> Input.head(file)).length > 0) {
                cutShort.set(rank);
                damage.add(Damage.Kind.CUT_SHORT, file::toString);
            }
            ranks = rank + 1;
        }
    }

    /** Empty if the file is, or ends early. */
    private static Optional<Tree> treeOf(Path dump) throws IOException {
        try (Input input = new Input(dump)) {
            boolean isPickle = Input.startsWith(Input.peek(input.stream(), 1), 0, new byte[] {(byte) Pickle.PROTOCOL});
            Tree tree = isPickle ? Pickle.read(input.stream(), dump) : new JsonScanner(input.stream(), dump).value();
            if (tree.fields().isEmpty()) {
                throw new TraceException(dump, "it is named like the dumps beside it, but is none");
            }
            return Optional.of(tree);
        } catch (EOFException e) {
            return Optional.empty();
        }
    }

    private void readProfiles(SortedMap<Integer, ProfileReader.Head> heads, Scratch scratch, Progress progress) {
        List<Map.Entry<Integer, ProfileReader.Head>> all = List.copyOf(heads.entrySet());
        IntFunction<Progress> shares = Workers.sharesOf(progress, all.size());
        List<Profile> read = Workers.map(
                all.size(),
                "Reading",
                progress,
                at -> Uncheck.get(() -> ProfileReader.read(
                        all.get(at).getValue(), groups, new Slices(labels, scratch), shares.apply(at))));
        for (int at = 0; at < all.size(); at++) {
            Profile profile = read.get(at);
            int rank = all.get(at).getKey();
            if (profile.slices().size() > 0) {
                profiles.put(rank, profile);
            }
            if (profile.isCutShort()) {
                damage.add(Damage.Kind.CUT_SHORT, profile.file()::toString);
            }
            profile.launches().stream()
                    .map(launch -> launch.group)
                    .distinct()
                    .filter(group -> group != Group.UNKNOWN)
                    .forEach(group -> groups.noteUser(group, rank));
            ranks = Math.max(ranks, Math.max(rank + 1, profile.worldSize()));
        }
    }

    /**
     * Profiles that were started from outside begin at different steps. One with no step and no time in common with the
     * first is of another cycle.
     */
    private void keepCommonSteps() {
        if (!hasProfiles()) {
            return;
        }
        Profile first = profiles.values().iterator().next();
        Set<Long> numbers = numbersOf(first).boxed().collect(Collectors.toSet());
        profiles.values()
                .removeIf(other -> !numbers.isEmpty()
                        && numbersOf(other).findAny().isPresent()
                        && numbersOf(other).noneMatch(numbers::contains)
                        && (other.slices().window().from()
                                        > first.slices().window().to()
                                || other.slices().window().to()
                                        < first.slices().window().from()));
        firstStep = profiles.values().stream()
                .mapToLong(profile -> numbersOf(profile).min().orElse(Long.MAX_VALUE))
                .max()
                .orElseThrow();
        endStep = 1
                + profiles.values().stream()
                        .mapToLong(profile -> numbersOf(profile).max().orElse(Launch.NONE))
                        .min()
                        .orElseThrow();
        if (profiles.values().stream().allMatch(profile -> numbersOf(profile).allMatch(this::isCommonStep))
                || firstStep >= endStep) {
            return;
        }
        for (Profile profile : profiles.values()) {
            List<Window> steps = stepsOf(profile);
            Window common = steps.isEmpty()
                    ? Window.ALL
                    : new Window(
                            steps.get(0).from(), steps.get(steps.size() - 1).to());
            profile.launches().forEach(launch -> launch.isMatched &= common.clamp(launch.launched) == launch.launched);
        }
    }

    private static LongStream numbersOf(Profile profile) {
        return IntStream.of(profile.steps())
                .mapToLong(profile.slices()::detail)
                .filter(number -> number >= 0 && number < Integer.MAX_VALUE / 2);
    }

    boolean isCommonStep(long number) {
        return number >= firstStep && number < endStep;
    }

    /** The times on the host of those that all profiles have. */
    List<Window> stepsOf(Profile profile) {
        Slices slices = profile.slices();
        return IntStream.of(profile.steps())
                .filter(step -> isCommonStep(slices.detail(step)))
                .mapToObj(step -> new Window(slices.start(step), slices.end(step)))
                .toList();
    }

    Optional<Declared.Iterations> iterations() {
        return hasProfiles() && firstStep < endStep
                ? Optional.of(new Declared.Iterations(Labels.STEP, (int) firstStep))
                : Optional.empty();
    }

    /** The last in which the rank launches anything. A profiler that is stopped leaves an empty one after it. */
    Optional<Window> lastStepOf(int rank) {
        return Optional.ofNullable(profiles.get(rank))
                .flatMap(profile -> stepsOf(profile).stream()
                        .filter(step -> profile.launches().stream()
                                .anyMatch(launch -> step.clamp(launch.launched) == launch.launched))
                        .reduce((one, later) -> later));
    }

    /** An entry's time lies within the slice of its launch. */
    void joinDumps() {
        profiles.forEach((rank, profile) -> Optional.ofNullable(dumps.get(rank))
                .map(Dump::launches)
                .orElse(List.of())
                .forEach(entry -> profile.launchAt(entry.launched).ifPresent(launch -> {
                    Group own = profile.groups().stream()
                            .filter(group -> group.name.equals(entry.group.name))
                            .findFirst()
                            .orElse(entry.group);
                    launch.group = launch.group == Group.UNKNOWN ? own : launch.group;
                    launch.place = launch.place == Launch.NONE ? entry.place : launch.place;
                    launch.bytes = launch.bytes < 0 ? entry.bytes : launch.bytes;
                    launch.frames = entry.frames;
                })));
    }

    void include(int rank) {
        ranks = Math.max(ranks, rank + 1);
    }

    int ranks() {
        return ranks;
    }

    boolean hasProfiles() {
        return !profiles.isEmpty();
    }

    boolean isRecorded(int rank) {
        return (hasProfiles() ? profiles : dumps).containsKey(rank);
    }

    IntStream recorded() {
        return (hasProfiles() ? profiles : dumps).keySet().stream().mapToInt(rank -> rank);
    }

    boolean reachesBack(int rank) {
        return Optional.ofNullable(dumps.get(rank))
                .filter(dump -> dump.reachesBack)
                .isPresent();
    }

    List<Launch> launchesOf(int rank) {
        return hasProfiles()
                ? Optional.ofNullable(profiles.get(rank)).map(Profile::launches).orElse(List.of())
                : entriesOf(rank);
    }

    List<Launch> entriesOf(int rank) {
        return Optional.ofNullable(dumps.get(rank)).stream()
                .flatMap(dump -> dump.launches().stream())
                .takeWhile(launch -> launch.launched <= lastLaunch)
                .toList();
    }

    /** Leaves out the entries after the last of the dump that ends first, since only some ranks have those. */
    void endWithFirstDump() {
        lastLaunch = dumps.keySet().stream()
                .map(this::entriesOf)
                .filter(own -> !own.isEmpty())
                .mapToLong(own -> own.get(own.size() - 1).launched)
                .min()
                .orElse(lastLaunch);
    }

    /** Of all that a rank does; see {@link Hint}. */
    int hintsOf(int rank) {
        return Optional.ofNullable(profiles.get(rank))
                .map(profile -> IntStream.range(0, profile.slices().size())
                        .map(slice -> profile.slices().label(slice).hints()))
                .orElseGet(() -> entriesOf(rank).stream().mapToInt(launch -> launch.hints))
                .reduce(0, (all, more) -> all | more);
    }

    boolean trains() {
        return Hint.BACKWARD.isIn(hintsOf(recorded().findFirst().orElseThrow()));
    }
}
