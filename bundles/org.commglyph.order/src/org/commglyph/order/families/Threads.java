package org.commglyph.order.families;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;

/** Which of its rank's threads makes each action. The main thread is 0, and a lane counts as that. */
final class Threads {
    private final Trace trace;
    private final Actions actions;

    Threads(Trace trace) {
        this.trace = trace;
        actions = trace.actions();
    }

    int of(int action) {
        int call = actions.call(action);
        if (call == Calls.NONE) {
            return 0;
        }
        Locations locations = trace.locations();
        int location = trace.calls().location(call);
        return locations.isLane(location) ? 0 : location - locations.first(locations.rank(location));
    }

    /** Whether every thread that sends without blocking also waits, rather than leave that to another. */
    boolean completeTheirOwn() {
        return IntStream.range(0, trace.ranks()).allMatch(rank -> {
            BitSet senders = threadsThat(Program.Kind.ISEND, rank);
            senders.andNot(threadsThat(Program.Kind.WAIT, rank));
            return senders.isEmpty();
        });
    }

    private BitSet threadsThat(Program.Kind kind, int rank) {
        BitSet threads = new BitSet();
        IntStream.range(actions.first(rank), actions.first(rank + 1))
                .filter(action -> actions.kind(action) == kind)
                .map(this::of)
                .forEach(threads::set);
        return threads;
    }

    /** Whether workers go on while their rank passes landmarks, so that messages are received in other epochs. */
    boolean overrun(IntColumn epochs) {
        return workersSends().anyMatch(send -> {
            int receive = trace.messages().receive(actions.message(send));
            return receive != Actions.NONE && epochs.get(receive) != epochs.get(send);
        });
    }

    boolean workersSend() {
        return workersSends().findAny().isPresent();
    }

    /** The sends of other threads than the main ones. */
    private IntStream workersSends() {
        Locations locations = trace.locations();
        return IntStream.range(0, trace.ranks())
                .filter(rank -> locations.first(rank + 1) - locations.first(rank) > 1)
                .flatMap(rank -> IntStream.range(actions.first(rank), actions.first(rank + 1)))
                .filter(action -> actions.kind(action).sends() && of(action) > 0);
    }
}
