package org.commglyph.report.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.Calls;
import org.commglyph.trace.text.Words;

/** A run's {@link Accounts} as tables. */
public record AccountListings(Run run, Delays delays) {

    /** Of the whole run or of a window. */
    public Listing of(Optional<Accounts> found) {
        return found.map(accounts -> new Listing(
                        DelayListings.ACCOUNTS,
                        Words.count(accounts.ranks(), run.trace().isCharm() ? "processor" : "rank") + " for "
                                + Words.duration(accounts.to() - accounts.from()) + " from "
                                + Words.time(accounts.from())
                                + ": " + Words.duration(accounts.total()) + " in all.",
                        "lrrl",
                        List.of("Account", "Time", "Share", "Of it"),
                        Account.ALL.stream()
                                .map(account -> line(accounts, account))
                                .toList()))
                .orElse(new Listing(
                        DelayListings.ACCOUNTS,
                        delays.accounts().isEmpty()
                                ? "The trace has no calls that take time."
                                : "No time of the run is selected.",
                        "",
                        List.of(),
                        List.of()));
    }

    private Listing.Row line(Accounts accounts, Account account) {
        long nanos = accounts.of(account);
        Optional<Accounts.Share> most = accounts.largestIn(account);
        int call = most.map(Accounts.Share::call).orElse(Calls.NONE);
        String where =
                most.map(share -> part(share.nanos(), "in " + share.place())).orElse("");
        Stream<String> parts =
                switch (account) {
                    case WAITING ->
                        Stream.of(
                                accounts.mostAwaited().stream()
                                        .mapToObj(rank -> part(
                                                accounts.waitingFor(rank),
                                                "for " + run.trace().labelOf(rank)))
                                        .collect(Collectors.joining()),
                                part(accounts.inferred(), "inferred"),
                                part(
                                        accounts.waitingAtEnd(),
                                        delays.hang().isPresent() ? "in the hang" : "at the end"));
                    case TRACER ->
                        Stream.of(
                                most.map(share -> part(
                                                share.nanos(),
                                                "in " + share.place().function()))
                                        .orElse(""),
                                part(accounts.waitingForTracer(), "waiting for its pauses"));
                    default -> Stream.of(where);
                };
        boolean isBound = account == Account.COMPUTING && delays.isUpperBound();
        return new Listing.Row(
                List.of(
                        account.label(),
                        Words.duration(nanos),
                        (isBound ? "at most " : "") + Words.percent(accounts.shareOf(nanos)),
                        parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("; "))),
                call == Calls.NONE ? Optional.empty() : Optional.of(new Item.Call(call)),
                delays.sourcesOf(call));
    }

    private static String part(long nanos, String what) {
        return nanos == 0 ? "" : Words.duration(nanos) + " " + what;
    }

    /** With the accounts that any rank has. */
    Listing byRank() {
        List<Account> used = Account.ALL.stream()
                .filter(account ->
                        delays.accounts().filter(all -> all.of(account) > 0).isPresent())
                .toList();
        List<Listing.Row> lines = delays.accounts().stream()
                .flatMap(all -> all.idlest().stream())
                .map(own -> new Listing.Row(
                        Stream.concat(
                                        Stream.of(run.trace().labelOf(own.rank())),
                                        used.stream().map(account -> Words.duration(own.in(account))))
                                .toList(),
                        Link.NONE))
                .toList();
        return new Listing(
                "Accounts by rank",
                lines.isEmpty() ? "They are not kept for this trace." : "Those that compute least come first.",
                lines.isEmpty() ? "" : "l" + "r".repeat(used.size()),
                lines.isEmpty()
                        ? List.of()
                        : Stream.concat(Stream.of("Rank"), used.stream().map(Account::label))
                                .toList(),
                lines);
    }
}
