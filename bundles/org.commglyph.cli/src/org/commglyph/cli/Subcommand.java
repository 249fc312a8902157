package org.commglyph.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.formats.Stores;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What picocli hands to every command. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    private final Deque<Runnable> closers = new ArrayDeque<>();

    /** Work that reports its progress. */
    interface Work<T> {
        T run(Progress progress) throws TraceException;
    }

    abstract void run() throws IOException;

    /** The exit status, once it has run. */
    int status() {
        return 0;
    }

    @Override
    public final Integer call() throws IOException {
        try {
            run();
            return status();
        } finally {
            release();
        }
    }

    /** Closes all that {@link #keep} has opened. */
    final void release() {
        closers.forEach(Runnable::run);
        closers.clear();
    }

    final <T> T withProgress(Work<T> work) throws TraceException {
        try (ProgressBar bar = new ProgressBar(err())) {
            return work.run(bar);
        }
    }

    /** Opens something, and closes it when the command ends. */
    final <T> T keep(Work<T> opening, Consumer<T> close) throws TraceException {
        T opened = withProgress(opening);
        closers.push(() -> close.accept(opened));
        return opened;
    }

    /** Reads options, whose faults are wrong usage. */
    final <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw misuse(Words.printable(String.valueOf(e.getMessage())));
        }
    }

    final void check(Runnable requirement) {
        checked(() -> {
            requirement.run();
            return requirement;
        });
    }

    final void checkTop(int top) {
        if (top < 1) {
            throw misuse("--top must be 1 or more");
        }
    }

    static Path requireFolder(Path folder) throws TraceException {
        if (!Files.isDirectory(folder)) {
            throw new TraceException(folder, "no such folder");
        }
        return folder;
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    final CommandSpec root() {
        return spec.root();
    }

    final Stores stores() {
        return ((Main) root().userObject()).stores();
    }

    final Map<String, String> environment() {
        return ((Main) root().userObject()).environment();
    }

    /** Empty for a digest, which stores what was found in the delays, and lacks the calls to find them again. */
    final Optional<Delays> delaysUnlessStored(Run run) throws TraceException {
        return run.trace().abridgement().isPresent() ? Optional.empty() : Optional.of(delays(run));
    }

    /** The delays stay open until the command ends. */
    final Delays delays(Run run) throws TraceException {
        check(() -> run.trace().requireAllCalls("finding the delays of single calls"));
        return keep(bar -> findDelays(run, bar), Delays::close);
    }

    Delays findDelays(Run run, Progress progress) {
        return Delays.of(run, progress);
    }

    /** On standard error. */
    final void say(String line) {
        err().println("commglyph: " + Words.printable(line));
    }

    final void warn(String line) {
        say("warning: " + line);
    }

    /** Wrong usage, for exit status 2. */
    final ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
