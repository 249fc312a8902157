package org.commglyph.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The inner loops that every stage is made of, for one value or line. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
public class Loops {
    private static final int VALUES = 1 << 22;

    private final Scratch scratch = new Scratch(Path.of("."));
    private final IntColumn column = scratch.ints(VALUES, index -> index);
    private final byte[] time = "12.345678".getBytes(StandardCharsets.US_ASCII);

    @TearDown
    public void close() {
        scratch.close();
    }

    @Benchmark
    @OperationsPerInvocation(VALUES)
    public long readColumn() {
        long sum = 0;
        for (int index = 0; index < VALUES; index++) {
            sum += column.get(index);
        }
        return sum;
    }

    @Benchmark
    @OperationsPerInvocation(VALUES)
    public int appendToColumn() {
        try (Scratch own = scratch.temporary()) {
            IntColumn grown = own.ints();
            for (int index = 0; index < VALUES; index++) {
                grown.add(index);
            }
            return grown.size();
        }
    }

    /** As the ranks of a regular program do, it meets the same pairs again and again in the same order. */
    @Benchmark
    @OperationsPerInvocation(VALUES)
    public int numberPairs() {
        PairIds ids = new PairIds();
        for (int index = 0; index < VALUES; index++) {
            ids.idOf(index >> 3 & 511, index & 7);
        }
        return ids.size();
    }

    @Benchmark
    public long parseTime() {
        return Texts.scaled(time, 0, time.length, 9);
    }

    /** The whole file. */
    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public long cutPajeIntoFields() throws IOException {
        long count = 0;
        Fields fields = new Fields();
        try (Lines lines = new Lines(Path.of("paje", "trace.paje"), Progress.NONE)) {
            while (lines.next()) {
                fields.split(lines);
                count += fields.count();
            }
        }
        return count;
    }
}
