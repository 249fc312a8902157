package org.commglyph.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.analysis.Solutions;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.Stores;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The stages of a first open once the JIT compiler is done: what no quicker start could beat. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
public class Stages {
    /** A folder in the working one. */
    @Param({"otf2", "paje"})
    private String input;

    private Path folder;
    private TraceSource source;
    private Trace trace;

    @Setup
    public void open() throws IOException {
        folder = Files.createTempDirectory(Path.of("."), "stages");
        source = TraceSource.at(Path.of(input));
        trace = new Stores(folder).open(source, Progress.NONE);
    }

    @TearDown
    public void close() throws IOException {
        trace.close();
        PathUtils.deleteDirectory(folder);
    }

    @Benchmark
    public long decode() throws IOException {
        try (TraceBuilder builder = new TraceBuilder(folder, folder)) {
            source.format().read(source.file(), Optional.empty(), builder, Progress.NONE);
            return builder.latest();
        }
    }

    @Benchmark
    public void decodeMatchAndWrite() throws IOException {
        try (TraceBuilder builder = new TraceBuilder(folder, folder)) {
            source.format().read(source.file(), Optional.empty(), builder, Progress.NONE);
            builder.write(folder.resolve("again"), input, "", Progress.NONE);
        }
    }

    @Benchmark
    public void orderAndName() {
        Solutions.addTo(trace, (name, size, values) -> {});
    }
}
