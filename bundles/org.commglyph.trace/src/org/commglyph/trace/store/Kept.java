package org.commglyph.trace.store;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The results of an analysis, by their names. Either all of them are stored, and only to be read; or they are
 * {@linkplain #isNew new}, and are handed out empty for the analysis to fill. Any thread may ask, once for each name.
 */
public final class Kept {
    private final Optional<Sections> stored;
    private final Scratch scratch;
    private final String prefix;
    private final Queue<Consumer<Sink>> writers;

    /** New ones, with their columns in {@code scratch}. */
    public Kept(Scratch scratch) {
        this(Optional.empty(), scratch);
    }

    public Kept(Optional<? extends Sections> stored, Scratch scratch) {
        this(stored.map(Sections.class::cast), scratch, "", new ConcurrentLinkedQueue<>());
    }

    private Kept(Optional<Sections> stored, Scratch scratch, String prefix, Queue<Consumer<Sink>> writers) {
        this.stored = stored;
        this.scratch = scratch;
        this.prefix = prefix;
        this.writers = writers;
    }

    /** Those whose names begin with a word. */
    public Kept within(String word) {
        return new Kept(stored.map(all -> all.within(word + ".")), scratch, prefix + word + ".", writers);
    }

    public boolean isNew() {
        return stored.isEmpty();
    }

    /** For what lives as long as they, but is not kept. */
    public Scratch scratch() {
        return scratch;
    }

    private interface Writer<T> {
        void write(Sink store, T result);
    }

    private <T> T added(T result, Writer<T> writer) {
        writers.add(store -> writer.write(store.within(prefix), result));
        return result;
    }

    public IntColumn ints(String name) {
        return isNew()
                ? added(scratch.ints(), (store, column) -> store.column(name, column))
                : stored.orElseThrow().ints(name);
    }

    public LongColumn longs(String name) {
        return isNew()
                ? added(scratch.longs(), (store, column) -> store.column(name, column))
                : stored.orElseThrow().longs(name);
    }

    public int[] intArray(String name, int size) {
        int[] array = new int[size];
        stored.ifPresent(all -> Arrays.setAll(array, all.ints(name)::get));
        return added(array, (store, own) -> store.ints(name, size, at -> own[at]));
    }

    public long[] longArray(String name, int size) {
        long[] array = new long[size];
        stored.ifPresent(all -> all.longs(name).copy(0, array, 0, size));
        return added(array, (store, own) -> store.longs(name, size, at -> own[at]));
    }

    public double[] doubleArray(String name, int size) {
        double[] array = new double[size];
        stored.map(all -> all.longs(name))
                .ifPresent(column -> Arrays.setAll(array, at -> Double.longBitsToDouble(column.get(at))));
        return added(array, (store, own) -> store.longs(name, size, at -> Double.doubleToLongBits(own[at])));
    }

    public BitSet bits(String name) {
        if (!isNew()) {
            return BitSet.valueOf(longArray(name, longs(name).size()));
        }
        return added(new BitSet(), (store, bits) -> {
            long[] words = bits.toLongArray();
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
        return isNew()
                ? added(finder.get(), (store, list) -> store.put(name, list))
                : stored.orElseThrow().list(name, kind);
    }

    /** Once the analysis is over. */
    public void writeTo(Sink store) {
        writers.forEach(writer -> writer.accept(store));
    }
}
