package org.commglyph.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.builder.Handover;
import org.commglyph.builder.Portion;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * The files that the {@link Task}s of a job write of a trace, into a folder of stores that they share. One process
 * joins them, and does what is left undone.
 *
 * @param name what the names of the files begin with
 */
public record Parts(Stores stores, TraceSource source, String name) {
    private static final int LISTED = 20;

    public Parts(Stores stores, TraceSource source) {
        this(stores, source, Uncheck.get(() -> Stores.nameOf(source, Portion.WHOLE)));
    }

    public boolean canDivide() {
        return !source.isArchive() && source.format() instanceof DivisibleFormat;
    }

    DivisibleFormat format() throws TraceException {
        if (!canDivide()) {
            throw new TraceException(
                    source.file(),
                    source.isArchive()
                            ? "an archive cannot be divided among tasks; unpack it first"
                            : "the format " + source.format().id()
                                    + " has one file, which tasks cannot divide; index it in one process");
        }
        return (DivisibleFormat) source.format();
    }

    Path fileOf(Share share) {
        return stores.folder().resolve(name + ".part-" + share.part() + "-of-" + share.parts());
    }

    /** What the names begin with of the files that so many tasks have in common. */
    Path fileOfAll(int tasks) {
        return stores.folder().resolve(name + ".all-" + tasks);
    }

    Path store() throws IOException {
        return stores.storeOf(source, Portion.WHOLE);
    }

    /** Of a part's own files only, since thousands of tasks must not each look at all. */
    String stampOf(Share share, DivisibleFormat.Pieces pieces) {
        return Stores.stamp(Stream.concat(
                                Stream.of(source.file()),
                                IntStream.range(share.first(pieces.count()), share.end(pieces.count()))
                                        .boxed()
                                        .flatMap(piece -> pieces.files(piece).stream()))
                        .distinct()
                        .toList())
                + pieces.count();
    }

    /** Empty if it is missing, damaged or fails a test. */
    Optional<StoreReader> open(Share share, Predicate<StoreReader> isFresh) {
        try {
            StoreReader part = StoreReader.ofShard(fileOf(share));
            if (isFresh.test(part) && Handover.isWhole(part)) {
                return Optional.of(part);
            }
            part.close();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    Optional<StoreReader> open(Share share, DivisibleFormat.Pieces pieces) {
        return open(share, part -> Trace.hasStamp(part, stampOf(share, pieces)));
    }

    /** Opens the trace's store. If that has to be built, it is from the parts. */
    public Trace open(Progress progress) throws TraceException {
        DivisibleFormat format = format();
        return stores.explained(
                source,
                () -> stores.open(source, progress, builder -> {
                    try (DivisibleFormat.Pieces pieces = format.divide(source.file(), builder)) {
                        Handover handover = new Handover(builder);
                        List<Share> shares = shares();
                        take(shares, share -> open(share, pieces), handover, progress.between(0, 0.7));
                        handover.takeSlabs(shares.stream().map(this::fileOf).toList());
                        handover.takeFit(fileOfAll(shares.size()));
                    }
                }));
    }

    /** The same once the tasks have ended. Their files then go, unless the store needs them. */
    public Trace join(Progress progress) throws TraceException {
        return stores.explained(source, () -> {
            Trace trace = open(progress);
            Set<Path> needed = Set.copyOf(trace.files());
            files().stream()
                    .filter(file -> !needed.contains(file))
                    .forEach(file -> FileUtils.deleteQuietly(file.toFile()));
            return trace;
        });
    }

    void take(List<Share> shares, Function<Share, Optional<StoreReader>> opening, Handover handover, Progress progress)
            throws IOException {
        List<Share> missing = new ArrayList<>();
        for (Share share : shares) {
            progress.at("Joining the parts", (double) share.part() / shares.size());
            Optional<StoreReader> found = opening.apply(share);
            if (found.isEmpty()) {
                missing.add(share);
                continue;
            }
            try (StoreReader part = found.get()) {
                if (missing.isEmpty()) {
                    handover.takePart(part);
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new TraceException(
                    source.file(),
                    Words.count(missing.size(), "part") + " of " + shares.size()
                            + (missing.size() == 1 ? " is" : " are") + " missing, damaged or out of date: "
                            + missing.stream()
                                    .limit(LISTED)
                                    .map(Share::toString)
                                    .collect(Collectors.joining(", ")) + (missing.size() > LISTED ? ", …" : "")
                            + "; run the same step again, or one with --part " + missing.get(0));
        }
    }

    /** All that tasks have left, of any division; the latest last. */
    private List<Path> files() throws IOException {
        return new Cache(stores.folder())
                .entries().stream()
                        .filter(entry -> entry.trace().equals(name) && entry.isOfTasks())
                        .map(Cache.Entry::path)
                        .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
                        .toList();
    }

    /** Those of the latest division that has all its parts, or else of the latest. */
    private List<Share> shares() throws IOException {
        List<Path> files = files().stream()
                .filter(file -> file.toString().matches("(?s).*-of-\\d+"))
                .toList();
        Map<Integer, Long> counts =
                files.stream().collect(Collectors.groupingBy(Parts::partsOf, Collectors.counting()));
        int parts = files.stream()
                .map(Parts::partsOf)
                .reduce((earlier, later) ->
                        counts.getOrDefault(earlier, 0L) == (long) earlier && counts.getOrDefault(later, 0L) < later
                                ? earlier
                                : later)
                .orElseThrow(() -> new TraceException(
                        source.file(),
                        "no part of it is in " + stores.folder()
                                + "; the tasks and the join need the same COMMGLYPH_CACHE,"
                                + " on a file system that all share"));
        return Share.all(Math.min(Share.MOST, parts));
    }

    private static int partsOf(Path file) {
        return Integer.parseInt(file.toString().replaceFirst("(?s).*-of-", ""));
    }
}
