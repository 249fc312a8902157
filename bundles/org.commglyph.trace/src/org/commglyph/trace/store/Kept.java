package org.commglyph.trace.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The results of an analysis, by their names. Either all of them are stored, and only to be read; or they are
 * {@linkplain #isNew new}, and are handed out empty for the analysis to fill. Any thread may ask, once for each name.
 */
public final class Kept {
    private final Optional<Sections> stored;
    private final Scratch scratch;
    private final Crew crew;
    private final String prefix;
    private final Queue<Consumer<Sink>> writers;

    /** New ones, with their columns in {@code scratch}. */
    public Kept(Scratch scratch) {
        this(Optional.empty(), scratch, Crew.ALONE);
    }

    /** The {@code crew} shares the finding of new ones. */
    public Kept(Optional<? extends Sections> stored, Scratch scratch, Crew crew) {
        this(
                stored.map(Sections.class::cast),
                scratch,
                stored.isPresent() ? Crew.ALONE : crew,
                "",
                new ConcurrentLinkedQueue<>());
    }

    private Kept(Optional<Sections> stored, Scratch scratch, Crew crew, String prefix, Queue<Consumer<Sink>> writers) {
        this.stored = stored;
        this.scratch = scratch;
        this.crew = crew;
        this.prefix = prefix;
        this.writers = writers;
    }

    /** Those whose names begin with a word. */
    public Kept within(String word) {
        return new Kept(stored.map(all -> all.within(word + ".")), scratch, crew, prefix + word + ".", writers);
    }

    /** For chores whose results only lead to these, and so lie in a scratch that goes sooner. */
    public Kept aside(Scratch room) {
        return new Kept(stored, room, crew, prefix, new ConcurrentLinkedQueue<>());
    }

    public boolean isNew() {
        return stored.isEmpty();
    }

    /** For what lives as long as they, but is not kept. */
    public Scratch scratch() {
        return scratch;
    }

    /** A chore on some things, from one up to another. Its results are new, or else another process has found them. */
    public interface OfRange<T> {
        T apply(int first, int end, Kept own);
    }

    /**
     * Divides some things among so many chores at most. Each is handed over as soon as those before it have been, and
     * by one thread at a time. Their results are not kept. With stored ones there is no chore.
     */
    public <T> void foldRanges(
            String name, int things, int most, String task, Progress progress, OfRange<T> chore, Consumer<T> taker) {
        int count = isNew() ? Math.max(1, Math.min(things, most)) : 0;
        IntUnaryOperator firstOf = index -> (int) ((long) things * index / count);
        fold(
                name,
                count,
                task,
                progress,
                (index, own) -> chore.apply(firstOf.applyAsInt(index), firstOf.applyAsInt(index + 1), own),
                taker);
    }

    /** The same where {@code adding} adds each later result to the first, which is returned. They must be new. */
    public <T> T sumRanges(
            String name,
            int things,
            int most,
            String task,
            Progress progress,
            OfRange<T> chore,
            BiConsumer<T, T> adding) {
        AtomicReference<Optional<T>> sum = new AtomicReference<>(Optional.empty());
        foldRanges(
                name,
                things,
                most,
                task,
                progress,
                chore,
                some -> sum.get()
                        .ifPresentOrElse(first -> adding.accept(first, some), () -> sum.set(Optional.of(some))));
        return sum.get().orElseThrow();
    }

    /** The same as a list, with as many chores as keep all cores busy. */
    public <T> List<T> inRanges(String name, int things, String task, Progress progress, OfRange<T> chore) {
        List<T> all = new ArrayList<>();
        foldRanges(name, things, Workers.TASKS, task, progress, chore, all::add);
        return all;
    }

    /** Two chores whose results are among these. */
    public <A, B> Workers.Both<A, B> both(
            String name, Progress progress, BiFunction<Kept, Progress, A> first, BiFunction<Kept, Progress, B> second) {
        IntFunction<Progress> shares = Workers.sharesOf(progress, 2);
        List<Workers.Both<Optional<A>, Optional<B>>> found = new ArrayList<>();
        this.<Workers.Both<Optional<A>, Optional<B>>>fold(
                name,
                2,
                "",
                progress,
                (index, own) -> {
                    added(own, (store, results) -> results.writeTo(store));
                    return index == 0
                            ? new Workers.Both<>(Optional.of(first.apply(own, shares.apply(index))), Optional.empty())
                            : new Workers.Both<>(Optional.empty(), Optional.of(second.apply(own, shares.apply(index))));
                },
                found::add);
        return new Workers.Both<>(
                found.get(0).first().orElseThrow(), found.get(1).second().orElseThrow());
    }

    private <T> void fold(
            String name,
            int count,
            String task,
            Progress progress,
            BiFunction<Integer, Kept, T> chore,
            Consumer<T> taker) {
        Map<Integer, T> early = new HashMap<>();
        AtomicInteger due = new AtomicInteger();
        crew.share(prefix + name, count, task, progress, (index, found, sink) -> {
            Kept own = new Kept(found.or(() -> stored), scratch, Crew.ALONE);
            T result = chore.apply(index, own);
            // The taker may change them.
            sink.accept(own);
            synchronized (early) {
                early.put(index, result);
                while (early.containsKey(due.get())) {
                    taker.accept(Objects.requireNonNull(early.remove(due.getAndIncrement())));
                }
            }
        });
    }

    private interface Writer<T> {
        void write(Sink store, T result);
    }

    private <T> T added(T result, Writer<T> writer) {
        writers.add(store -> writer.write(store.within(prefix), result));
        return result;
    }

    private <T extends Column> T column(String name, Supplier<T> fresh, BiFunction<Sections, String, T> reader) {
        return added(
                stored.map(all -> reader.apply(all, name)).orElseGet(fresh),
                (store, column) -> store.column(name, column));
    }

    public IntColumn ints(String name) {
        return column(name, scratch::ints, Sections::ints);
    }

    public LongColumn longs(String name) {
        return column(name, scratch::longs, Sections::longs);
    }

    /**
     * One whose rows some {@linkplain #inRanges chores} have, one after another. Nothing is copied until it is read.
     */
    public IntColumn ints(String name, List<IntColumn> pieces) {
        return column(
                name, () -> Join.inTurn(named(name, pieces), name, scratch).ints(name), Sections::ints);
    }

    public LongColumn longs(String name, List<LongColumn> pieces) {
        return column(
                name,
                () -> Join.inTurn(
                                named(name, pieces), piece -> piece.longs(name).size(), scratch)
                        .longs(name),
                Sections::longs);
    }

    private static List<Table> named(String name, List<? extends Column> pieces) {
        return pieces.stream().map(piece -> new Table().with(name, piece)).toList();
    }

    public int[] intArray(String name, int size) {
        int[] array = new int[size];
        stored.ifPresent(all -> Arrays.setAll(array, all.ints(name)::get));
        return added(array, (store, own) -> store.ints(name, size, at -> own[at]));
    }

    public long[] longArray(String name, int size) {
        long[] array = stored.map(all -> all.longs(name).toArray()).orElseGet(() -> new long[size]);
        return added(array, (store, own) -> store.longs(name, size, at -> own[at]));
    }

    public double[] doubleArray(String name, int size) {
        double[] array = new double[size];
        stored.map(all -> all.longs(name))
                .ifPresent(column -> Arrays.setAll(array, at -> Double.longBitsToDouble(column.get(at))));
        return added(array, (store, own) -> store.longs(name, size, at -> Double.doubleToLongBits(own[at])));
    }

    public BitSet bits(String name) {
        BitSet bits =
                stored.map(all -> BitSet.valueOf(all.longs(name).toArray())).orElseGet(BitSet::new);
        return added(bits, (store, own) -> {
            long[] words = own.toLongArray();
            store.longs(name, words.length, at -> words[at]);
        });
    }

    /** One for the {@link Codec}, which is found only if it is new. */
    public <T> T value(String name, Class<T> kind, Supplier<T> finder) {
        return list(name, kind, () -> List.of(finder.get())).get(0);
    }

    public <T> Optional<T> optional(String name, Class<T> kind, Supplier<Optional<T>> finder) {
        return list(name, kind, () -> finder.get().stream().toList()).stream().findFirst();
    }

    public <T> List<T> list(String name, Class<T> kind, Supplier<List<T>> finder) {
        return added(stored.map(all -> all.list(name, kind)).orElseGet(finder), (store, list) -> store.put(name, list));
    }

    /** Once the analysis is over. */
    public void writeTo(Sink store) {
        writers.forEach(writer -> writer.accept(store));
    }
}
