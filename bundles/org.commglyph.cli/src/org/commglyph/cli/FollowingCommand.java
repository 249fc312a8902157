package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.formats.Follower;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that can also keep up with a trace that is being written, and then answers again and again. */
abstract class FollowingCommand extends AnalysisCommand {
    /** A file that is shorter may not show its format yet. */
    private static final int FIRST_FLUSH = 4096;

    private static final Duration TICK = Duration.ofMillis(200);

    @Option(names = "--follow", description = "Keep up with a Paje, Paraver or Projections trace while it is written.")
    private boolean follows;

    @Option(
            names = "--idle",
            paramLabel = "SECONDS",
            description = "With --follow: take the run as over when its trace has not changed for so long.")
    private Optional<Integer> idle = Optional.empty();

    private Optional<Follower.Update> growing = Optional.empty();

    /** Whether the run that is being answered is only the beginning of one. */
    final boolean isGrowing() {
        return growing.isPresent();
    }

    final boolean follows() {
        return follows;
    }

    @Override
    final void run() throws IOException {
        if (idle.filter(seconds -> seconds < 1 || !follows).isPresent()) {
            throw misuse("--idle goes with --follow, and takes 1 or more");
        }
        if (!follows) {
            super.run();
            return;
        }
        check(part::check);
        if (!checked(this::portion).isWhole()) {
            throw misuse("--follow takes the whole trace, with no --ranks or --window");
        }
        if (part.needsStructure()) {
            throw misuse("--phase and --iteration need the finished run, so they do not go with --follow");
        }
        awaitTrace();
        TraceSource source = checkedSource();
        try (Solutions earlier = new Solutions(runOptions.callLevel(this), new Scratch(stores().folder()));
                Follower follower = new Follower(
                        stores(),
                        source,
                        unitOf(source),
                        runOptions.wantsChares(usualRows()),
                        CompleteRounds::actionsOf,
                        this::warn)) {
            do {
                Follower.Update update = keep(bar -> follower.next(this::isIdle, bar), Follower.Update::close);
                growing = Optional.of(update).filter(any -> !update.isFinal());
                say(
                        !update.isFinal()
                                ? "following, " + update.describe()
                                : follower.hasEnded()
                                        ? "the run has ended"
                                        : "the trace has stopped growing, and is taken as finished");
                answer(runOptions.analyse(update.shown(), earlier, this));
                out().flush();
                release();
            } while (growing.isPresent());
        }
    }

    private boolean isIdle(Duration quiet) {
        return idle.filter(seconds -> quiet.toSeconds() >= seconds).isPresent();
    }

    /** A job may be followed from before it starts. */
    private void awaitTrace() {
        Instant began = Instant.now();
        for (boolean isFirst = true;
                isYetToCome() && !isIdle(Duration.between(began, Instant.now()));
                isFirst = false) {
            if (isFirst) {
                say("waiting for a trace at " + Words.printable(path().toString()));
            }
            LockSupport.parkNanos(TICK.toNanos());
        }
    }

    private boolean isYetToCome() {
        try {
            source();
            return false;
        } catch (TraceException e) {
            return Files.isDirectory(path())
                    ? String.valueOf(e.getMessage()).contains(TraceSource.NO_TRACE)
                    : path().toFile().length() < FIRST_FLUSH;
        }
    }

    /** An option may ask for what the trace does not have yet. */
    private void answer(Run run) throws IOException {

        if (growing.isEmpty()) {
            warn(run.damage());
            run(run);
            return;
        }
        try {
            run(run);
        } catch (ParameterException e) {
            warn("so far, " + e.getMessage());
        }
    }

    /** While the trace grows, it says how far that is known. */
    final void print(Json.Fields json, Trace trace) {
        growing.ifPresent(update -> {
            Json.Fields soFar =
                    Json.object().add("toNs", update.trace().summary().end()).add("pendingMessages", update.pending());
            json.add("growing", soFar);
        });
        CommonJson.print(json, trace, out());
    }
}
