package org.commglyph.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.Portion;
import org.commglyph.formats.Parts;
import org.commglyph.formats.Share;
import org.commglyph.formats.Task;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.digest.Digest;
import org.commglyph.formats.digest.DigestFormat;
import org.commglyph.report.digest.Digester;
import org.commglyph.trace.Census;
import org.commglyph.trace.TaskCrew;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Claim;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Memory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "index",
        description = "Reads and analyses a trace ahead of its use; under srun or mpirun, each task takes a part.")
final class IndexCommand extends Subcommand {

    @Parameters(paramLabel = "TRACE", description = "Any file of a trace, or its folder.")
    private Path path = Path.of("");

    @Option(
            names = "--part",
            paramLabel = "I/N",
            description = "Decode part I of N, from 0; by default as Slurm's or MPI's variables say.")
    private Optional<String> part = Optional.empty();

    @Option(names = "--join", description = "Join the parts, and analyse the whole.")
    private boolean joins;

    @Option(names = "--digest", paramLabel = "FILE", description = "Write a small file that opens without the trace.")
    private Optional<Path> digest = Optional.empty();

    @Option(
            names = "--detail",
            paramLabel = "N",
            description = "The most ranks that the digest keeps in full; 20 by default.")
    private int detail = 20;

    @Mixin
    private TimeUnitOption unit = new TimeUnitOption();

    @Mixin
    private RunOptions options = new RunOptions();

    @Override
    void run() throws IOException {
        if (part.isPresent() && (joins || digest.isPresent()) || detail < 0) {
            throw misuse(
                    detail < 0
                            ? "--detail must be 0 or more"
                            : "--part does not go with --join or --digest, which follow all parts");
        }
        TraceSource source = TraceSource.at(path);
        if (source.isDigest()) {
            throw new TraceException(path, "is a digest already");
        }
        if (digest.isPresent()) {
            source.checkOutput(digest.get());
        }
        unit.check(List.of(source), this);
        Parts parts = new Parts(stores(), source);
        Optional<Share> share = joins || digest.isPresent()
                ? Optional.empty()
                : checked(() -> part.map(Share::parse).or(() -> Share.of(environment())));
        if (share.filter(own -> own.parts() > 1 || parts.canDivide()).isPresent()) {
            work(new Task(parts, share.get(), part.isEmpty() && Share.areSimultaneous(environment())));
            return;
        }
        Trace trace =
                joins && parts.canDivide() ? keep(parts::join, Trace::close) : unit.open(source, Portion.WHOLE, this);
        Run run = options.analyse(source, trace, RunOptions.Rows.CHARES, this);
        run.damage().forEach(each -> warn(each.toString()));
        out().println(Words.count(trace.summary().events(), "event") + " on " + Words.count(trace.ranks(), "rank")
                + " are indexed, with " + Words.count(run.patterns().all().size(), "pattern") + ".");
        if (digest.isPresent()) {
            writeDigest(Census.of(trace), run, digest.get());
        }
    }

    private void work(Task task) throws TraceException {
        boolean keepsDelays = options.callLevel(this).isEmpty();
        Task.Done done = withProgress(bar -> task.build(IndexCommand::solve, bar));
        out().println("Part " + task.share() + (done.hasDecoded() ? " is written." : " is there already.")
                + (done.hasSolved() ? " Its slabs are solved." : ""));
        done.missed().ifPresent(other -> warn("part " + other + " has not come, so the rest is left to --join"));
        if (keepsDelays && done.canJoin() && task.share().isInCrew()) {
            try {
                shareDelays(task);
            } catch (TraceException | UncheckedIOException | OutOfMemoryError e) {
                // The store may well be had without them, and if not, the join says why.
                warn("the delays are left for later: "
                        + Memory.lackBehind(e).map(any -> "out of memory").orElse(String.valueOf(e.getMessage())));
            }
        }
    }

    private void shareDelays(Task task) throws TraceException {
        Run run;
        try (Claim joining = withProgress(task::claimJoin)) {
            run = options.analyse(
                    task.parts().source(), keep(task.parts()::open, Trace::close), RunOptions.Rows.CHARES, this);
        }
        if (run.isKept()) {
            try (TaskCrew crew = new TaskCrew(run.trace().annex(), task.share().place())) {
                withProgress(bar -> Delays.of(run, true, crew, bar)).close();
            }
            out().println("Part " + task.share() + ": the delays are kept.");
        }
    }

    /** A trace that names chares is analysed by those, which takes a store of their own. */
    private static void solve(Trace slabs, Sink shard) {
        if (!ByChare.appliesTo(slabs)) {
            Solutions.addTo(slabs, shard);
        }
    }

    private void writeDigest(Census census, Run run, Path file) throws IOException {
        Verdict verdict = Verdict.of(delays(run));
        Digest made = withProgress(bar -> Digester.of(census, run, verdict, detail, bar));
        made.putBytes(
                DelaysJson.SECTION,
                new DelaysJson(run, verdict.delays())
                        .toJson(verdict, verdict.delays().efficiency())
                        .toBytes());
        made.putBytes(SummaryJson.SECTION, new SummaryJson(verdict).toJson().toBytes());
        DigestFormat.write(made, file);
        out().println("The digest has " + Words.bytes(Files.size(file)) + ".");
    }
}
