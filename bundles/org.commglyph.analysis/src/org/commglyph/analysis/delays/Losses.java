package org.commglyph.analysis.delays;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Puts the accounts that are not computing into words, each as a whole and with its largest place. */
record Losses(Run run, Delays delays, Accounts accounts, Work work) {

    /** No cluster's network takes more nanoseconds for each of many messages, and for each byte. */
    private static final double SLOWEST_LATENCY = 500_000;

    private static final double SLOWEST_BYTE = 100;
    private static final int MANY = 100;

    /** The largest first, and none that is empty. */
    List<Account> inOrder() {
        return Account.ALL.stream()
                .filter(account -> account != Account.COMPUTING && accounts.of(account) > 0)
                .sorted(Comparator.comparingLong(account -> -accounts.of(account)))
                .toList();
    }

    Finding of(Account account) {
        long nanos = accounts.of(account);
        String amount = Words.duration(nanos) + ", " + Words.percent(accounts.shareOf(nanos)) + " of their time";
        Optional<Accounts.Share> most = accounts.largestIn(account);
        String where = most.map(share ->
                        (share.nanos() == nanos ? ", in " : "; " + Words.duration(share.nanos()) + " of it in ")
                                + share.place())
                .orElse("");
        String text =
                switch (account) {
                    case COMPUTING, WAITING ->
                        "The ranks wait for " + amount
                                + (2 * accounts.waitingAtEnd() > nanos
                                        ? ", mostly at the end, for the last rank."
                                        : where + "." + longestAt(most));
                    case MOVING_DATA ->
                        "The ranks move data for " + amount + where + "."
                                + most.map(this::doubt).orElse("");
                    case POLLING -> "The ranks poll for " + amount + where + "." + longestAt(most);
                    case RUNTIME ->
                        (run.trace().isCharm()
                                        ? "The processors are idle or in the runtime for "
                                        : "The ranks are in the runtime for ")
                                + amount + where + ".";
                    case TRACER ->
                        "The tracer's own pauses cost the ranks " + amount
                                + (accounts.waitingForTracer() > 0
                                        ? ", of which they wait " + Words.duration(accounts.waitingForTracer())
                                                + " for others"
                                        : "")
                                + ". The program does not lose that.";
                    case NOT_TRACED -> "The trace does not say what the ranks do for " + amount + ".";
                    case UNEXPLAINED ->
                        "The ranks are in MPI for " + amount + ", and the trace does not say why"
                                + where.replace(", in ", "; all of it in ") + ".";
                };
        int call = most.map(Accounts.Share::call).orElse(Calls.NONE);
        Optional<Pattern> pattern = IntStream.of(run.trace().actions().ofCall(call))
                .flatMap(action -> run.occurrenceOf(action).stream())
                .mapToObj(run.patterns()::of)
                .findFirst();
        return new Finding(typeOf(account), text, nanos, call, pattern, delays.sourcesOf(call));
    }

    /** Calls that wait for a core look like slow transfers. */
    private String doubt(Accounts.Share share) {
        Trace trace = run.trace();
        Role role = trace.function(share.call()).role();
        int messages = trace.messages().count();
        long bytes = trace.summary().bytes();
        return (role == Role.SEND || role.receives())
                        && !trace.summary().origin().isSimulated()
                        && messages >= MANY
                        && bytes >= 0
                        && share.nanos() > SLOWEST_LATENCY * messages + SLOWEST_BYTE * bytes
                ? " For " + Words.count(messages, "message") + " and " + Words.bytes(bytes)
                        + " that is more than a network needs, so ranks may be waiting for a core."
                : "";
    }

    private static Finding.Type typeOf(Account account) {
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

    private String longestAt(Optional<Accounts.Share> share) {
        return delays.totals().stream()
                .flatMap(totals -> totals.bySite.stream())
                .filter(total -> share.map(Accounts.Share::place).equals(Optional.of(total.of())))
                .map(total -> longest(total.worst()))
                .collect(Collectors.joining());
    }

    /** " The longest wait there, 2 ms, is caused by rank 3 (late sender). That rank then computes in solve." */
    String longest(Wait worst) {
        Wait last = delays.waits().lastBehind(worst);
        return " The longest wait there, " + Words.duration(worst.nanos()) + ", is caused by " + delays.causeOf(worst)
                + " ("
                + worst.kind().label() + (worst.isInferred() ? ", inferred" : "") + ")."
                + work.mostOf(
                                run.trace().calls().location(last.causeCall()),
                                Math.max(worst.from(), last.from()),
                                Math.min(worst.until(), last.until()))
                        .map(part -> " That rank then computes " + part.name() + ".")
                        .orElse("");
    }
}
