package org.commglyph.analysis.delays;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Stored;

/**
 * How long the ranks have communication under way, and for how much of that they do nothing else. The rest overlaps
 * computing, and is no loss. Both are summed over the ranks.
 */
@Stored("Exposure")
public record Exposure(long underWay, long exposed) {
    private static final Set<Account> EXPOSED = EnumSet.of(Account.WAITING, Account.MOVING_DATA, Account.UNEXPLAINED);

    static Exposure of(Trace trace, Extent extent, Ledger ledger, Accounts window) {
        long[] hidden = {0};
        extent.active().forEach(rank -> {
            long covered = window.from();
            for (Window request : requestsOf(trace, rank)) {
                long from = Math.max(covered, request.from());
                covered = Math.max(covered, Math.min(window.to(), request.to()));
                if (from < covered) {
                    ledger.walk(
                            rank,
                            from,
                            covered,
                            (account, call, next, wait, start, end) ->
                                    hidden[0] += EXPOSED.contains(account) ? 0 : end - start);
                }
            }
        });
        long exposed = EXPOSED.stream().mapToLong(window::of).sum();
        return new Exposure(exposed + hidden[0], exposed);
    }

    /** Each from the call that begins it to the end of the one that completes it, by their starts. */
    private static List<Window> requestsOf(Trace trace, int rank) {
        Actions actions = trace.actions();
        List<Window> all = new ArrayList<>();
        for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
            Program.Kind kind = actions.kind(action);
            int first = kind == Program.Kind.RECEIVE
                    ? trace.messages().postingCall(actions.message(action))
                    : actions.call(action);
            int last =
                    switch (kind) {
                        case COLLECTIVE -> actions.completingCall(action);
                        case ISEND -> trace.messages().completingCall(actions.message(action));
                        case RECEIVE -> actions.call(action);
                        default -> Calls.NONE;
                    };
            if (first != Calls.NONE && last != Calls.NONE) {
                all.add(new Window(trace.calls().start(first), trace.calls().end(last)));
            }
        }
        all.sort(Comparator.comparingLong(Window::from));
        return all;
    }

    public double share() {
        return (double) exposed / underWay;
    }
}
