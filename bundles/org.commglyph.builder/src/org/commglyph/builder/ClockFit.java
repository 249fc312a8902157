package org.commglyph.builder;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.CorrectedTimes;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Progress;

/**
 * The correction of a trace whose clocks disagree. One that grows keeps it until it has a quarter more events, so that
 * all fits together cost a few times the last. Meanwhile its new slabs are only measured.
 */
final class ClockFit {
    /** Of its chores, and of the file in which a job's tasks leave it. */
    static final String NAME = "clocks";

    private static final double GROWTH = 1.25;

    private final Set<Habit> habits;
    private final Scratch scratch;
    private Optional<Table> correction = Optional.empty();
    private Table subtotals = new Table();
    private Clocks clocks = Clocks.asRecorded(false);
    private Window extent = Window.ALL;

    /** The events at the last fit. */
    private long fitted;

    /** The slabs that were closed at the last measurement. */
    private int measured;

    ClockFit(Set<Habit> habits, Scratch scratch) {
        this.habits = habits;
        this.scratch = scratch;
    }

    /** Returns what it then does. {@code written} has all of the store but this. */
    Clocks update(Sections written, Crew crew, Progress progress) {
        Summary summary = written.get("summary", Summary.class);
        try (Scratch room = scratch.temporary()) {
            Shards shards = new Shards(written, room);
            Kept chores = new Kept(Optional.empty(), room, crew).within(NAME);
            if (summary.events() >= GROWTH * fitted) {
                fit(shards, new Locations(written), chores, progress);
                fitted = summary.events();
            } else {
                extend(shards.slabs(), summary, chores, progress);
            }
            measured = shards.slabs().size() - 1;
        }
        return clocks;
    }

    /** {@code recorded} is the summary by the ranks' own clocks. */
    void writeTo(Sink store, Summary recorded) {
        correction.ifPresent(own -> {
            own.writeTo(store.within(Trace.CORRECTED));
            subtotals.writeTo(store.within(Trace.CORRECTED));
            store.put(Trace.CORRECTED + "summary", recorded.during(extent));
        });
    }

    private void fit(Shards shards, Locations locations, Kept chores, Progress progress) {
        Synchroniser.Result result = new Synchroniser(habits, shards.slabs(), chores, progress).run();
        clocks = result.clocks();
        correction = result.correction().map(found -> found.table().packedInto(scratch));
        result.correction()
                .map(found -> new CorrectedTimes(shards, locations, found, chores.scratch()))
                .ifPresent(times -> {
                    extent = times.extent(chores);
                    subtotals = times.subtotals(chores).packedInto(scratch);
                });
    }

    private void extend(List<Sections> slabs, Summary summary, Kept chores, Progress progress) {
        Scratch room = chores.scratch();
        Correction kept =
                correction.map(own -> new Correction(own, room)).orElseGet(() -> new Correction(summary.ranks(), room));
        long worst = new Synchroniser(habits, slabs.subList(measured, slabs.size()), chores, progress)
                .misfit(kept)
                .worst();
        clocks = correction.isPresent()
                ? kept.describe(Math.max(clocks.residue(), worst))
                : Clocks.asRecorded(clocks.agree() && worst == 0);
        extent = new Window(
                extent.from(),
                IntStream.range(0, kept.ranks())
                        .mapToLong(rank -> kept.apply(rank, summary.end()))
                        .reduce(extent.to(), Math::max));
    }
}
