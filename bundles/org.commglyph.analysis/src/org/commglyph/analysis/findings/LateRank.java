package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.DelayOrigin;
import org.commglyph.analysis.delays.Spread;
import org.commglyph.analysis.delays.WaitKind;
import org.commglyph.analysis.delays.Work;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;

/**
 * One rank falls behind once, and others wait for it.
 *
 * @param when "in iteration 3"
 * @param place "in solve, before app.c:12"
 */
record LateRank(String rank, long delay, String when, String place, int reached) implements Fact {
    /** A delay, as a share of the run's length. */
    private static final double NOTABLE = 0.03;

    /** A delay is twice as long as the one after so many, or else it is jitter. */
    private static final int JITTER = 8;

    /** Delays of one size on so many ranks are {@link Noise}. One size is a fifth of the longest or more. */
    private static final int SCATTERED = 3;

    private static final int ONE_SIZE = 5;

    static void find(Inquiry inquiry) {
        List<DelayOrigin> origins = inquiry.delays.origins().stream()
                .filter(origin -> inquiry.found.stream()
                        .noneMatch(other -> other.fact() instanceof LoneWork lone && lone.rank() == origin.rank()))
                .filter(origin -> origin.call() != Calls.NONE
                        && inquiry.phaseAt(inquiry.trace.calls().start(origin.call()))
                                .isPresent())
                .toList();
        long jitter = origins.stream()
                .skip(JITTER)
                .mapToLong(DelayOrigin::delay)
                .findFirst()
                .orElse(0);
        long least = (long) (NOTABLE * inquiry.length());
        if (origins.isEmpty()
                || origins.stream()
                                .filter(origin -> origin.isOutlier()
                                        && ONE_SIZE * origin.delay()
                                                >= origins.get(0).delay())
                                .mapToInt(DelayOrigin::rank)
                                .distinct()
                                .count()
                        >= SCATTERED) {
            return;
        }
        Spread spread = new Spread(inquiry.delays, least);
        origins.stream()
                .filter(origin -> origin.isOutlier() && origin.delay() >= Math.max(2 * jitter, least))
                .limit(SCATTERED)
                .forEach(origin -> add(inquiry, origin, spread.of(origin)));
    }

    private static void add(Inquiry inquiry, DelayOrigin origin, List<Spread.Share> shares) {
        Finding.Where where = inquiry.at(origin.call());
        boolean isSaid = inquiry.found.stream()
                .anyMatch(other -> other.type() == Finding.Type.SERIAL_PHASE
                        && other.where()
                                .phase()
                                .map(inquiry.costs::of)
                                .equals(where.phase().map(inquiry.costs::of)));
        if (isSaid || 2 * shares.stream().mapToLong(Spread.Share::nanos).sum() < origin.delay()) {
            return;
        }
        long cost = 0;
        for (Spread.Share share : shares) {
            Account account = share.of().kind() == WaitKind.POLLING ? Account.POLLING : Account.WAITING;
            cost += inquiry.phaseAt((share.of().from() + share.of().until()) / 2)
                    .map(phase -> inquiry.lossesIn(inquiry.costs.of(phase))
                            .take(inquiry.delays.operationOf(share.of().call()), account, share.nanos()))
                    .orElse(0L);
        }
        // Ranks that it does not reach wait for it at the end.
        for (Losses losses : inquiry.losses) {
            cost += losses.takeWaitingAtEnd(Math.max(0, origin.delay() * (inquiry.accounts.ranks() - 1) - cost));
        }
        Trace trace = inquiry.trace;
        long start = trace.calls().start(origin.call());
        Optional<Work.Part> work = inquiry.delays
                .work()
                .mostOf(trace.calls().location(origin.call()), start - origin.delay(), start)
                .filter(part -> part.name().startsWith("in ") && !inquiry.delays.isWithinCall(origin));
        inquiry.add(
                new LateRank(
                        trace.labelOf(origin.rank()),
                        origin.delay(),
                        inquiry.structure.whenIs(
                                origin.step(),
                                new Window(
                                        inquiry.delays.isWithinCall(origin) ? start : start - origin.delay(), start)),
                        placeOf(inquiry, origin, work),
                        shares.size()),
                cost,
                where.withSources(work.map(Work.Part::sources)
                        .filter(sites ->
                                sites.stream().allMatch(site -> !site.file().isEmpty()))
                        .orElse(List.of())));
    }

    private static String placeOf(Inquiry inquiry, DelayOrigin origin, Optional<Work.Part> work) {
        Trace trace = inquiry.trace;
        List<CallSite> sources = inquiry.delays.sourcesOf(origin.call());
        String function = trace.function(origin.call()).name();
        String call = sources.isEmpty()
                ? function
                : sources.get(0).call().isKnown()
                        ? sources.get(0).call().toString()
                        : function + " in " + sources.get(0);
        return inquiry.delays.isWithinCall(origin)
                ? "in " + call
                : work.map(part -> part.name() + ", ").orElse("") + "before " + call;
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.DELAY;
    }

    @Override
    public String sentence() {
        return Words.capital(rank) + " starts a " + Words.duration(delay) + " delay " + when + ", " + place
                + "; it reaches " + Words.count(reached, "rank") + ".";
    }

    @Override
    public String advice() {
        return "If it does not recur in another run, the system paused that rank; else look at what it does there.";
    }
}
