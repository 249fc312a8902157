package org.commglyph.order.steps;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.order.families.Families;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** A trace's logical time. It depends on no time stamp, and so on no clock. Steps count from 0. */
public final class Steps {
    private final Trace trace;
    private final Moves moves;
    private final IntColumn steps;
    private final List<Damage> damage;
    private final boolean isThreaded;
    private final int count;
    private final Traffic traffic;
    /** Only a slab that has just been ordered has them. */
    private final Optional<Rounds> rounds;

    private final Collectives collectives;

    private Steps(Trace trace, Table results, Scratch scratch, Scratch temporary, Progress progress) {
        this.trace = trace;
        progress.at("Ordering", 0);
        Families families = new Families(trace, temporary);
        isThreaded = families.isThreaded();
        progress.at("Ordering", 0.2);
        Batches batches = Tangles.untangle(trace, families, temporary);
        Cohorts cohorts = new Cohorts(trace, families, batches, temporary);
        progress.at("Ordering", 0.4);
        moves = new Moves(trace, name -> results.keep(name, scratch.ints()));
        moves.fill(trace, batches, cohorts);
        Agenda agenda = new Agenda(trace, moves, cohorts, temporary);
        Plan plan = new Plan(agenda, new Contributions(trace, cohorts, temporary), families.count(), temporary);
        BitSet cut = new Scheduler(trace, moves, agenda, plan, temporary).run(progress.between(0.6, 0.9));
        damage = Stream.concat(
                        damage(Damage.Kind.CYCLIC_MESSAGE, cut.stream().toArray()),
                        damage(
                                Damage.Kind.UNPLACED_LAPSE,
                                trace.actions()
                                        .messagesOf(families.unplacedLapses())
                                        .toArray()))
                .toList();
        steps = results.keep("operations.step", scratch.ints(moves.count(), agenda::step));
        count = 1 + Math.max(Traffic.find(trace, this, results, scratch), lastStep());
        traffic = new Traffic(results);
        rounds = Optional.of(new Rounds(trace, this, families, cohorts, scratch, temporary));
        collectives = new Collectives(
                trace,
                this,
                actions -> Collectives.byFamily(actions, trace, this, families, temporary),
                results,
                scratch,
                temporary);
        results.put("steps", totals());
    }

    @Stored("Steps")
    public record Totals(int steps, int acts, List<Damage> damage) {}

    /** From a store. What it lacks, and what follows from the rest, is worked out in {@code scratch}. */
    public Steps(Trace trace, Sections stored, Scratch scratch) {
        this.trace = trace;
        Totals totals = stored.get("steps", Totals.class);
        count = totals.steps;
        damage = totals.damage;
        isThreaded = false;
        rounds = Optional.empty();
        moves = new Moves(trace, stored::ints);
        steps = stored.ints("operations.step");
        traffic = new Traffic(stored);
        collectives = stored.has("acts.sums")
                ? new Collectives(stored)
                : new Collectives(
                        trace,
                        this,
                        any -> new Collectives.Sorting(stored.ints("collectives.act"), totals.acts),
                        new Table(),
                        scratch,
                        scratch);
    }

    public Totals totals() {
        return new Totals(count, collectives.count(), damage);
    }

    /** Orders one slab. Its columns live in {@code scratch}, and are named in {@code results}. */
    public static Steps of(Trace trace, Table results, Scratch scratch, Progress progress) {
        try (Scratch temporary = scratch.temporary()) {
            return new Steps(trace, results, scratch, temporary, progress);
        }
    }

    private int lastStep() {
        return IntStream.range(0, moves.count()).map(steps::get).max().orElse(-1);
    }

    public int count() {
        return count;
    }

    public Moves moves() {
        return moves;
    }

    /** Of a slab that has just been ordered, whether other threads than the main ones send. */
    public boolean isThreaded() {
        return isThreaded;
    }

    public Traffic traffic() {
        return traffic;
    }

    public Rounds rounds() {
        return rounds.orElseThrow();
    }

    public Collectives collectives() {
        return collectives;
    }

    /** The step of a send, a receive or a collective. */
    public int ofAction(int action) {
        return of(moves.of(action));
    }

    public int of(int move) {
        return steps.get(move);
    }

    /** The rank's first move on {@code step} or later; else the end of its moves. */
    public int firstFrom(int rank, int step) {
        return steps.firstAtLeast(moves.first(rank), moves.first(rank + 1), step);
    }

    /** The same among some of one rank's moves. */
    public int firstFrom(int from, int to, int step) {
        return steps.firstAtLeast(from, to, step);
    }

    public int ofSend(int message) {
        return traffic.sendStep(message);
    }

    /** A receive that has no move is on the step after its send. */
    public int ofReceive(int message) {
        return traffic.receiveStep(message);
    }

    /** A message's send. One that was inferred from a Sendrecv takes the place of that call's own send. */
    public int sendOrStandIn(int message) {
        int send = trace.messages().send(message);
        return send == Actions.NONE ? trace.messages().receive(message) - 1 : send;
    }

    /** The messages that form a cycle with others, whose steps may run backwards, and the unplaced lapses. */
    public List<Damage> damage() {
        return damage;
    }

    private Stream<Damage> damage(Damage.Kind kind, int[] ids) {
        Messages messages = trace.messages();
        return IntStream.of(ids)
                .limit(1)
                .mapToObj(first -> new Damage(
                        kind,
                        ids.length,
                        "rank " + messages.sender(first) + " at " + Words.time(messages.sendTime(first))));
    }
}
