package org.commglyph.analysis.delays;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.program.WaitParts;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/** What the times of a run say, whatever its program: who waits for whom, and so the account of each stretch. */
final class Basis {
    final Trace trace;
    final Extent extent;
    final CallFacts facts;
    final Dependencies dependencies;
    final Waits waits;
    final Ledger ledger;
    final Optional<Hang> hang;
    final Limits.Found limits;
    private final boolean hasDependencies;

    Basis(
            Run run,
            Extent extent,
            CallFacts facts,
            WaitParts parts,
            List<SlabWaits> slabs,
            Kept kept,
            Progress progress) {
        this.extent = extent;
        trace = run.trace();
        this.facts = facts;
        dependencies = new Dependencies(trace, facts, kept.within("dependencies"));
        BitSet explained = kept.bits("explained");
        PollingLoops loops;
        try (Scratch room = kept.scratch().temporary()) {
            Latecomers late = new Latecomers(new Kept(room));
            if (kept.isNew()) {
                joinSlabs(run, slabs, late, explained);
            }
            // This also refuses a run whose dependencies are too many to number.
            hasDependencies = kept.value("hasDependencies", Boolean.class, dependencies::exist);
            loops = new PollingLoops(trace, facts, explained, kept.within("loops"));
            waits = new Waits(run, facts, dependencies, kept.within("waits"));
            if (kept.isNew()) {
                waits.choose(late, extent.runStart(), parts, loops, room, progress.between(0, 0.5));
            }
        }
        BitSet stuck = kept.bits("stuck");
        hang = kept.optional(
                "hang", Hang.class, () -> HangFinder.find(trace, extent, facts, loops, stuck, kept.scratch()));
        ledger = new Ledger(
                trace,
                extent,
                facts,
                call -> explained.get(parts.wholeOf(call)),
                loops,
                waits,
                stuck,
                kept.longArray("atEndByTracer", trace.ranks()));
        if (kept.isNew() && facts.hasPauses && waits.count() > 0) {
            replay(Replay.Mode.UNDISTURBED, extent.runStart(), extent.runEnd(), progress.between(0.5, 1));
        }
        limits = kept.value(
                "limits",
                Limits.Found.class,
                () -> new Limits(trace, extent, facts, dependencies.meetings, loops).found());
    }

    private void joinSlabs(Run run, List<SlabWaits> slabs, Latecomers late, BitSet explained) {
        Occurrences occurrences = run.patterns().occurrences();
        int[] ofAct = new int[run.steps().collectives().count()];
        IntStream.range(0, occurrences.count())
                .filter(each -> occurrences.act(each) >= 0)
                .forEach(each -> ofAct[occurrences.act(each)] = each);
        for (int index = 0, firstMessage = 0, firstAct = 0; index < slabs.size(); index++) {
            int before = firstAct;
            slabs.get(index).addTo(dependencies, late, explained, firstMessage, act -> ofAct[before + act]);
            if (index < trace.slabs().size()) {
                firstMessage += trace.slabs().get(index).messages();
                firstAct += run.actsOf(index).count();
            }
        }
    }

    /** Why waits, the critical path and efficiencies cannot be had; empty if they can. */
    String lack() {
        if (trace.isCharm()) {
            return "a Charm++ program makes no calls that wait";
        }
        if (trace.habits().contains(Habit.UNTIMED)) {
            return "the trace has when each rank launches its communication, but not when that ends";
        }
        return hasDependencies
                ? ""
                : trace.actions().count() == 0
                        ? "the trace has no messages and no collectives"
                        : "no message or collective lies in recorded calls at both its ends";
    }

    /** Returns the length of the replay between two times. */
    long replay(Replay.Mode mode, long from, long to, Progress progress) {
        try (Scratch room = trace.newScratch()) {
            return new Replay(this, mode, from, to, room).run(progress);
        }
    }
}
