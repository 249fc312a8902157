package org.commglyph.analysis.findings;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/**
 * What the other findings leave of an account. So no threshold hides the largest loss.
 *
 * @param most "most in MPI_Send (app.c:12)", or nothing
 * @param remark a further sentence, or nothing
 */
record Remainder(Account account, boolean isAtEnd, Trace trace, String amount, String most, String remark)
        implements Fact {
    /** A share of all ranks' time. */
    private static final double LARGE = 0.05;

    static void find(Inquiry inquiry) {
        Accounts accounts = inquiry.accounts;

        long atEnd = inquiry.losses.stream()
                .mapToLong(losses -> losses.takeWaitingAtEnd(Long.MAX_VALUE))
                .sum();
        Map<Account, String> spread = new EnumMap<>(Account.class);
        Account.ALL.forEach(account -> spreadOf(inquiry, account).ifPresent(words -> spread.put(account, words)));
        Map<Account, Long> open = new EnumMap<>(Account.class);
        Account.ALL.stream()
                .filter(account -> account != Account.COMPUTING)
                // What an excerpt leaves out is no loss.
                .filter(account -> !inquiry.trace.habits().contains(Habit.EXCERPTS)
                        || account != Account.TRACER && account != Account.NOT_TRACED)
                .forEach(account -> open.put(
                        account,
                        inquiry.trace.isCharm()
                                ? accounts.of(account)
                                : inquiry.takeAll(account) + (account == Account.WAITING ? atEnd : 0)));
        long largest = LongStream.concat(
                        inquiry.found.stream().mapToLong(Finding::cost),
                        open.values().stream().mapToLong(Long::longValue))
                .max()
                .orElseThrow();
        open.forEach((account, cost) -> {
            if (cost > 0 && (cost == largest || accounts.shareOf(cost) >= LARGE)) {
                boolean isRest = cost < Threshold.NEARLY_ALL * accounts.of(account);
                boolean isAtEnd = account == Account.WAITING && 2 * atEnd > cost;
                Optional<Accounts.Share> most = accounts.largestIn(account).filter(any -> !isRest && !isAtEnd);
                inquiry.add(
                        new Remainder(
                                account,
                                isAtEnd,
                                inquiry.trace,
                                inquiry.amount(cost),
                                spread.getOrDefault(
                                        account,
                                        most.map(share -> (2 * share.nanos() > cost ? "most" : "more than elsewhere")
                                                        + " in " + share.place())
                                                .orElse(isRest ? "in calls of no operation" : "")),
                                spread.containsKey(account) ? "" : remarkOn(inquiry, account, most)),
                        cost,
                        inquiry.at(most.map(Accounts.Share::call).orElse(Calls.NONE)));
            }
        });
    }

    /** Where several operations of one name together have most of what is open. */
    private static Optional<String> spreadOf(Inquiry inquiry, Account account) {
        List<Operation> some = inquiry.structure.operations().stream()
                .filter(each -> inquiry.open(each, account) > 0)
                .toList();
        ToLongFunction<List<Operation>> open = alike ->
                alike.stream().mapToLong(each -> inquiry.open(each, account)).sum();
        return some.stream()
                .collect(Collectors.groupingBy(Operation::inWords, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(any -> some.size() > 1 && 2 * open.applyAsLong(some) > inquiry.open(account))
                .max(Comparator.comparingLong(open))
                .map(alike -> "spread over " + some.size() + " smaller operations, most in "
                        + (alike.size() == 1
                                ? alike.get(0).toString()
                                : alike.get(0).inWords() + " at " + alike.size() + " places"));
    }

    private static String remarkOn(Inquiry inquiry, Account account, Optional<Accounts.Share> most) {
        if (account == Account.TRACER) {
            long waiting = inquiry.accounts.waitingForTracer();
            return waiting > 0
                    ? " Of that they wait " + Words.duration(waiting / inquiry.accounts.ranks()) + " for others."
                    : "";
        }
        return most.flatMap(share -> inquiry.delays.waits().of(share.call()))
                .filter(any -> account == Account.WAITING || account == Account.POLLING)
                .map(inquiry::describe)
                .orElse("");
    }

    @Override
    public Finding.Type type() {
        return switch (account) {
            case COMPUTING, WAITING -> Finding.Type.WAITING;
            case MOVING_DATA -> Finding.Type.TRANSFER;
            case POLLING -> Finding.Type.POLLING;
            case RUNTIME -> Finding.Type.RUNTIME;
            case TRACER -> Finding.Type.TRACER;
            case NOT_TRACED -> Finding.Type.NOT_TRACED;
            case UNEXPLAINED -> Finding.Type.UNEXPLAINED;
        };
    }

    @Override
    public String sentence() {
        String where = amount
                + (isAtEnd ? ", mostly at the end, for the last rank" : most.isEmpty() ? "" : ", " + most)
                + "." + remark;
        return switch (account) {
            case COMPUTING, WAITING -> "The ranks wait " + where;
            case MOVING_DATA -> "The ranks move data for " + where;
            case POLLING -> "The ranks poll for " + where;
            case RUNTIME ->
                (trace.isCharm()
                                ? "The processors are idle or in the runtime for "
                                : "The ranks are in the runtime for ")
                        + where;
            case TRACER ->
                "The tracer's own pauses cost the ranks " + amount + "." + remark + " The program does not lose that.";
            case NOT_TRACED -> "The trace does not say what the ranks do for " + amount + ".";
            case UNEXPLAINED -> "The trace does not say why the ranks are in communication calls for " + where;
        };
    }

    @Override
    public String advice() {
        return switch (account) {
            case COMPUTING, WAITING ->
                isAtEnd ? "Share out the last work, or end together." : "Synchronise less often.";
            case MOVING_DATA -> "Communicate less often, or with less data.";
            case POLLING -> "Block when there is nothing else to do.";
            case RUNTIME ->
                trace.isCharm()
                        ? "Use more chares or a load balancer if they are idle, and fewer if they are not."
                        : "Make those calls less often.";
            case TRACER -> "Give the tracer a larger buffer, or record less.";
            case NOT_TRACED, UNEXPLAINED ->
                trace.summary().count(Damage.Kind.MISSING_RANK) > 0
                        ? "Put the other ranks' files beside these."
                        : "Record with more detail, or with another tracer.";
        };
    }
}
