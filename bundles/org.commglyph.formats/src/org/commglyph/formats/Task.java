package org.commglyph.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.commglyph.builder.Handover;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Claim;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/**
 * One process's work on a trace's {@link Parts}. It decodes some of the ranks into a part. Once all parts are there, it
 * matches and solves some of the slabs, and then helps to fit the clocks. A file has its name only when it is whole, so
 * it can be killed and run again.
 *
 * @param waits whether the other tasks run at the same time
 */
public record Task(Parts parts, Share share, boolean waits) {
    /** The section of a part with the stamp of the trace's entry file alone. */
    private static final String OF_ENTRY = "entry";

    /** Tasks start within so long of each other. */
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(1);

    /**
     * What it has had to do.
     *
     * @param canJoin whether it has waited until the others are done too, or the parts have been joined before
     * @param missed the task that it has waited for in vain
     */
    public record Done(boolean hasDecoded, boolean hasSolved, boolean canJoin, Optional<Share> missed) {}

    private Stores stores() {
        return parts.stores();
    }

    private TraceSource source() {
        return parts.source();
    }

    /** Does what is not done of its share. {@code solver} adds its results for a trace to a shard. */
    public Done build(BiConsumer<Trace, Sink> solver, Progress progress) throws TraceException {
        DivisibleFormat format = parts.format();
        stores().prepareFolder();
        return stores().explained(source(), () -> {
            Instant began = Instant.now();
            boolean hasDecoded;
            try (Claim decoding = Claim.insist(parts.fileOf(share));
                    TraceBuilder builder = stores().builderFor(source(), Portion.WHOLE);
                    DivisibleFormat.Pieces pieces = format.divide(source().file(), builder)) {
                if (isJoined()) {
                    return new Done(false, false, true, Optional.empty());
                }
                hasDecoded = decode(builder, pieces, progress.between(0, 0.5));
            }
            // The others take about as long to begin as this one has taken.
            Duration patience = LEAST_PATIENCE.plus(Duration.between(began, Instant.now()));
            Progress waiting = progress.between(0.5, 0.5);
            boolean hasSolved;
            try (Claim solving = Claim.insist(slabsOf(share))) {
                Optional<Share> missed = await(parts::fileOf, this::hasPart, patience, waiting);
                if (missed.isPresent()) {
                    return new Done(hasDecoded, false, false, missed.filter(any -> waits));
                }
                hasSolved = solve(solver, progress.between(0.5, 0.9));
            }
            if (!share.isInCrew() || !waits && hasSolved) {
                return new Done(hasDecoded, hasSolved, false, Optional.empty());
            }
            Optional<Share> missed = await(this::slabsOf, other -> Files.exists(slabsOf(other)), patience, waiting);
            if (missed.isEmpty()) {
                fitClocks(progress.between(0.9, 1));
            }
            return new Done(hasDecoded, hasSolved, waits && missed.isEmpty(), missed.filter(any -> waits));
        });
    }

    private Path slabsOf(Share other) {
        return Path.of(parts.fileOf(other) + Handover.SLABS);
    }

    /** Only a store that has this task's part is worth a look at all the trace's files. */
    private boolean isJoined() {
        try (StoreReader store = new StoreReader(parts.store())) {
            return store.files().contains(parts.fileOf(share)) && Trace.hasStamp(store, Stores.stamp(source().files()));
        } catch (IOException e) {
            return false;
        }
    }

    private boolean decode(TraceBuilder builder, DivisibleFormat.Pieces pieces, Progress progress) throws IOException {
        Optional<StoreReader> earlier = parts.open(share, pieces);
        earlier.ifPresent(StoreReader::close);
        if (earlier.isEmpty()) {
            String stamp = parts.stampOf(share, pieces);
            Stores.clearAway(parts.fileOf(share));
            // The join reads the definitions too, and counts their damage.
            builder.damage().clear();
            pieces.decode(share.first(pieces.count()), share.end(pieces.count()), progress);
            new Handover(builder).writePart(parts.fileOf(share), part -> {
                part.put(OF_ENTRY, Stores.stamp(List.of(source().file())));
                Trace.writeStamp(part, stamp);
            });
        }
        return earlier.isEmpty();
    }

    /** Only the join looks at all the trace's files, and refuses the slabs of parts that are out of date. */
    private Optional<StoreReader> openOthers(Share other) {
        String stamp = Stores.stamp(List.of(source().file()));
        return parts.open(other, part -> part.find(OF_ENTRY, String.class).equals(Optional.of(stamp)));
    }

    private boolean hasPart(Share other) {
        Optional<StoreReader> found = openOthers(other);
        found.ifPresent(StoreReader::close);
        return found.isPresent();
    }

    /** Returns the first task whose file is not there, and that has not been at work on it for some time. */
    private Optional<Share> await(
            Function<Share, Path> fileOf, Predicate<Share> isThere, Duration patience, Progress progress) {
        for (Share other : Share.all(share.parts())) {
            for (Instant since = Instant.now(); ; Claim.rest(progress)) {
                if (waits && Claim.await(fileOf.apply(other), progress)) {
                    since = Instant.now();
                }
                if (isThere.test(other)) {
                    break;
                } else if (!waits || Instant.now().isAfter(since.plus(patience))) {
                    return Optional.of(other);
                }
            }
        }
        return Optional.empty();
    }

    private Handover takeParts(TraceBuilder builder, Progress progress) throws IOException {
        parts.format().divide(source().file(), builder).close();
        Handover handover = new Handover(builder);
        parts.take(Share.all(share.parts()), this::openOthers, handover, progress);
        return handover;
    }

    private boolean solve(BiConsumer<Trace, Sink> solver, Progress progress) throws IOException {
        try (TraceBuilder builder = stores().builderFor(source(), Portion.WHOLE)) {
            Handover handover = takeParts(builder, progress.between(0, 0.1));
            boolean isNeeded = !handover.takeSlabs(List.of(parts.fileOf(share)));
            if (isNeeded) {
                handover.writeSlabs(parts.fileOf(share), share.part(), share.parts(), solver, progress.between(0.1, 1));
            }
            return isNeeded;
        }
    }

    /** With no room or no memory for it, or with slabs that are out of date, the fit is left to the join. */
    private void fitClocks(Progress progress) {
        List<Path> files = Share.all(share.parts()).stream().map(parts::fileOf).toList();
        if (files.stream().noneMatch(Handover::clocksDisagree)) {
            return;
        }
        try (TraceBuilder builder = stores().builderFor(source(), Portion.WHOLE)) {
            Handover handover = takeParts(builder, progress.between(0, 0.1));
            if (handover.takeSlabs(files)) {
                handover.shareFit(
                        parts.fileOfAll(share.parts()),
                        source().format().id(),
                        share.place(),
                        progress.between(0.1, 1));
            }
        } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
            // One process needs less of both, and if it fails too, it says why.
        }
    }

    /**
     * Once it {@linkplain Done#canJoin can}. The first task to come gets the claim, under which it {@linkplain
     * Parts#open joins} the parts and analyses the trace. The others go on after that, and so find what it has kept.
     */
    public Claim claimJoin(Progress progress) throws TraceException {
        return stores().explained(source(), () -> Claim.orAwait(parts.store(), progress));
    }
}
