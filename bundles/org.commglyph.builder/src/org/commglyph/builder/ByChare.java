package org.commglyph.builder;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.order.chares.ChareEvents;
import org.commglyph.order.chares.ChareOrder;
import org.commglyph.order.chares.ChareRounds;
import org.commglyph.order.chares.Reductions;
import org.commglyph.trace.Chare;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Restates a Charm++ trace with its chares as ranks. Every call, message and sample is kept. It is one slab, since the
 * names of rare rounds, such as a load balancer's, rest on their repeating.
 */
public final class ByChare {
    final Trace trace;
    final ChareEvents events;
    final Reductions reductions;
    final ChareOrder order;

    private ByChare(Trace trace, Scratch scratch, Progress progress) {
        this.trace = trace;
        Workers.Both<ChareEvents, Reductions> found =
                Workers.both(progress, any -> new ChareEvents(trace, scratch), any -> new Reductions(trace, scratch));
        events = found.first();
        reductions = found.second();
        order = new ChareOrder(trace, events, new ChareRounds(trace, events, reductions, scratch), scratch);
    }

    /** Whether a trace of processors names chares. */
    public static boolean appliesTo(Trace trace) {
        return trace.definitions().chareCount() > 1 && trace.abridgement().isEmpty();
    }

    public static void feed(Trace processors, TraceBuilder builder, Progress progress) throws IOException {
        progress.at("Sorting by chare", 0);
        try (Scratch scratch = builder.newScratch()) {
            ByChare chares = new ByChare(processors, scratch, progress.between(0, 0.5));
            chares.describe(builder);
            Fork.decode(
                    builder,
                    0,
                    chares.events.rows(),
                    row -> (long) TraceBuilder.BYTES_OF_RECORD * chares.events.countOf(row),
                    (fork, own) -> {
                        fork.builder().damage().follow(builder.damage()::position);
                        fork.forEach(own, new ChareReplay(chares, fork.builder()));
                    },
                    progress.between(0.5, 1));
        }
    }

    private void describe(TraceBuilder builder) throws TraceException {
        Summary summary = trace.summary();
        builder.describe(summary.provenance());
        trace.habits().forEach(builder::allowFor);
        Purpose.defineIn(builder.definitions());
        builder.clocks = Optional.of(trace.clocks());
        builder.cover(summary.start());
        builder.cover(summary.end());
        IntStream.range(0, trace.definitions().functionCount())
                .forEach(id -> builder.definitions().define(trace.definitions().function(id)));
        List<Chare> chares = events.chares();
        events.arrays().forEach(builder.definitions()::define);
        for (int row = 0; row < events.rows(); row++) {
            builder.locations()
                    .add(row, row < chares.size() ? chares.get(row).toString() : "PE " + (row - chares.size()));
        }
        Samples samples = trace.samples();
        for (int sample = 0; sample < samples.count(); sample++) {
            Series series = samples.series(sample);
            builder.samples()
                    .add(
                            chares.size() + trace.locations().rank(samples.location(sample)),
                            samples.time(sample),
                            builder.samples().define(series.name(), series.unit(), series.kind()),
                            samples.value(sample));
        }
        summary.damage().stream()
                .filter(damage -> damage.kind() != Damage.Kind.BACKWARD_MESSAGE)
                .forEach(builder.damage()::add);
    }
}
