package org.commglyph.report.text;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Listing;
import org.commglyph.report.plot.Links;
import org.commglyph.trace.Calls;
import org.commglyph.trace.text.Words;

/** A run's {@link Accounts} as tables. */
public record AccountListings(Run run, Delays delays) {

    /** Of the whole run or of a window. */
    public Listing of(Optional<Accounts> found) {
        if (found.isEmpty()) {
            String reason = delays.accounts().isEmpty()
                    ? "The trace has no calls that take time."
                    : "No time of the run is selected.";
            return Listing.ofNote(DelayListings.ACCOUNTS, reason);
        }
        Accounts accounts = found.get();
        String note = Words.count(accounts.ranks(), run.trace().isCharm() ? "processor" : "rank") + " for "
                + Words.duration(accounts.to() - accounts.from()) + " from " + Words.time(accounts.from()) + ": "
                + Words.duration(accounts.total()) + " in all.";
        return Columns.of(Account.ALL)
                .text("Account", Account::label)
                .figure("Time", account -> Words.duration(accounts.of(account)))
                .figure(
                        "Share",
                        account -> (account == Account.COMPUTING && delays.isUpperBound() ? "at most " : "")
                                + Words.percent(accounts.shareOf(accounts.of(account))))
                .text("Of it", account -> partsOf(accounts, account))
                .linkedTo(account -> Links.toCall(
                        delays,
                        accounts.largestIn(account).map(Accounts.Share::call).orElse(Calls.NONE)))
                .titled(DelayListings.ACCOUNTS, note);
    }

    private String partsOf(Accounts accounts, Account account) {
        Stream<Accounts.Share> most = accounts.largestIn(account).stream();
        Stream<String> parts =
                switch (account) {
                    case WAITING ->
                        Stream.concat(
                                accounts.mostAwaited().stream()
                                        .mapToObj(rank -> part(
                                                accounts.waitingFor(rank),
                                                "for " + run.trace().labelOf(rank))),
                                Stream.of(
                                        part(accounts.inferred(), "inferred"),
                                        part(
                                                accounts.waitingAtEnd(),
                                                delays.hang().isPresent() ? "in the hang" : "at the end")));
                    case TRACER ->
                        Stream.concat(
                                most.map(share -> part(
                                        share.nanos(), "in " + share.place().function())),
                                Stream.of(part(accounts.waitingForTracer(), "waiting for its pauses")));
                    default -> most.map(share -> part(share.nanos(), "in " + share.place()));
                };
        return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
    }

    private static String part(long nanos, String what) {
        return nanos == 0 ? "" : Words.duration(nanos) + " " + what;
    }

    /** With the accounts that any rank has. */
    Listing byRank() {
        String title = "Accounts by rank";
        Optional<Accounts> kept = delays.accounts().filter(all -> !all.idlest().isEmpty());
        if (kept.isEmpty()) {
            return Listing.ofNote(title, "They are not kept for this trace.");
        }
        Columns<Accounts.OfRank> table =
                Columns.of(kept.get().idlest()).text("Rank", own -> run.trace().labelOf(own.rank()));
        Account.ALL.stream()
                .filter(account -> kept.get().of(account) > 0)
                .forEach(account -> table.figure(account.label(), own -> Words.duration(own.in(account))));
        return table.titled(title, "Those that compute least come first.");
    }
}
