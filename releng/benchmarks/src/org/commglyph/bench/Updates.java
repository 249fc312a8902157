package org.commglyph.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.formats.Follower;
import org.commglyph.formats.Stores;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One update of a trace that is followed, up to its patterns. Each adds a megabyte, about 30,000 events. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 15)
@Measurement(iterations = 30)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
public class Updates {
    private static final int MEGABYTE = 1_000_000;

    /** What the trace has before the first. */
    @Param({"10", "300"})
    private int megabytes;

    /** A file in the working folder. */
    @Param({"followed/trace.paje", "followed-paraver/trace.prv", "followed-skewed/trace.prv"})
    private String input;

    private Path folder;
    private Path growing;
    private InputStream finished;
    private Follower follower;
    private Solutions earlier;

    @Setup
    public void open() throws IOException {
        folder = Files.createTempDirectory(Path.of("."), "updates");
        growing = Files.createFile(folder.resolve(String.valueOf(Path.of(input).getFileName())));
        finished = Files.newInputStream(Path.of(input));
        for (int done = 0; done < megabytes; done++) {
            grow();
        }
        follower = new Follower(
                new Stores(folder),
                TraceSource.at(growing),
                Optional.empty(),
                false,
                CompleteRounds::actionsOf,
                notice -> {});
        earlier = new Solutions(OptionalInt.empty(), new Scratch(folder));
    }

    @Setup(Level.Iteration)
    public void grow() throws IOException {
        Files.write(growing, finished.readNBytes(MEGABYTE), StandardOpenOption.APPEND);
    }

    @TearDown
    public void close() throws IOException {
        finished.close();
        earlier.close();
        follower.close();
        PathUtils.deleteDirectory(folder);
    }

    @Benchmark
    public Object update() throws IOException {
        try (Follower.Update update = follower.poll(Progress.NONE).orElseThrow();
                Run run = Run.of(update.shown(), earlier, Progress.NONE)) {
            return run.patterns().all();
        }
    }
}
