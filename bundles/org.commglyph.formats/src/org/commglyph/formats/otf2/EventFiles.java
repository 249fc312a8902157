package org.commglyph.formats.otf2;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.commglyph.builder.Block;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Reads the locations' files. A large archive is cut into batches of ranks, which the cores decode into forks of
 * the builder. The cuts depend only on the files, so the result does not depend on the cores.
 *
 * @param large the bytes from which an archive is large
 */
record EventFiles(Anchor anchor, Catalog catalog, TraceBuilder builder, long large) implements DivisibleFormat.Pieces {
    private static final int FEWEST_BATCHES = 16;

    /** A piece is a rank, since its threads may share requests. */
    @Override
    public int count() {
        return rankOf(catalog.locations().get(catalog.locations().size() - 1)) + 1;
    }

    private int rankOf(Catalog.Location location) {
        return builder.locations().rankOf(location.index());
    }

    private List<Catalog.Location> locationsOf(int from, int to) {
        List<Catalog.Location> all = catalog.locations();
        IntUnaryOperator first = rank -> Search.first(0, all.size(), at -> rankOf(all.get(at)) >= rank);
        return all.subList(first.applyAsInt(from), first.applyAsInt(to));
    }

    @Override
    public List<Path> files(int piece) {
        return Stream.concat(
                        Stream.of(Anchor.definitions(anchor.path())),
                        locationsOf(piece, piece + 1).stream()
                                .flatMap(each ->
                                        Stream.of(anchor.file(each.id(), ".def"), anchor.file(each.id(), ".evt"))))
                .toList();
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        List<Catalog.Location> wanted = locationsOf(from, to).stream()
                .filter(each -> builder.locations().wants(rankOf(each)))
                .toList();
        List<List<Catalog.Location>> batches = new ArrayList<>();
        long total = 0;
        for (int first = 0, end = 0; first < wanted.size(); first = end) {
            for (long limit = total + large / FEWEST_BATCHES;
                    end < wanted.size() && (total < limit || end == first || continuesRank(wanted, end));
                    end++) {
                total += anchor.file(wanted.get(end).id(), ".evt").toFile().length();
            }
            batches.add(wanted.subList(first, end));
        }
        if (total < large) {
            read(wanted, 0, catalog, builder, progress);
            return;
        }
        for (int first = 0; first < batches.size(); first += Workers.count()) {
            int end = Math.min(batches.size(), first + Workers.count());
            readTogether(
                    batches.subList(first, end),
                    progress.between((double) first / batches.size(), (double) end / batches.size()));
        }
    }

    private boolean continuesRank(List<Catalog.Location> locations, int index) {
        return index > 0
                && index < locations.size()
                && rankOf(locations.get(index)) == rankOf(locations.get(index - 1));
    }

    private void readTogether(List<List<Catalog.Location>> batches, Progress progress) throws IOException {
        List<TraceBuilder> forks = new ArrayList<>();
        try {
            for (List<Catalog.Location> batch : batches) {
                forks.add(builder.fork(batch.get(0).index(), batch.get(0).index() + batch.size()));
            }
            List<Catalog> catalogs =
                    forks.stream().map(fork -> new Catalog(catalog, fork)).toList();
            Thread caller = Thread.currentThread();
            Workers.forEach(batches.size(), "Reading", Progress.NONE, index -> {
                try {
                    List<Catalog.Location> batch = batches.get(index);
                    read(
                            batch,
                            batch.get(0).index(),
                            catalogs.get(index),
                            forks.get(index),
                            Thread.currentThread() == caller ? progress : Progress.NONE);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            for (int index = 0; index < batches.size(); index++) {
                builder.absorb(
                        Block.of(forks.get(index)), batches.get(index).get(0).index());
            }
        } finally {
            forks.forEach(TraceBuilder::close);
        }
    }

    /** The locations count from {@code first} in {@code into}. */
    private void read(List<Catalog.Location> locations, int first, Catalog names, TraceBuilder into, Progress progress)
            throws IOException {
        RecordStream stream = new RecordStream();
        into.damage().follow(stream::position);
        Requests requests = new Requests(false);
        for (int index = 0; index < locations.size(); index++) {
            Catalog.Location location = locations.get(index);
            if (!continuesRank(locations, index)) {
                requests = new Requests(continuesRank(locations, index + 1));
            }
            Progress share = progress.of(index, locations.size());
            share.at("Reading", 0);
            LocalDefinitions local = LocalDefinitions.read(anchor, location.id(), stream, into.damage());
            Path events = anchor.file(location.id(), ".evt");
            if (Files.exists(events)) {
                EventDecoder decoder = new EventDecoder(stream, names, local, location.index() - first, into, requests);
                stream.read(events, anchor.eventChunk(), into.damage(), share, decoder::decode);
                decoder.finish();
            } else if (location.expectsEvents()) {
                into.damage().add(Damage.Kind.MISSING_FILE, () -> RecordStream.shortName(events));
            }
            requests.finishThread();
            if (!continuesRank(locations, index + 1)) {
                requests.finish();
                if (names.creator().recordsCompletions(requests.completesPosts())) {
                    requests.openPosts().forEach(into.amend()::cancel);
                }
            }
        }
    }
}
