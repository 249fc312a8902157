package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;

/**
 * A master that gives each task to whichever worker asks owes nobody a message, so its fans have no exceptions. If the
 * workers overtake each other, even a whole fan is chance, unless the master sends it in one go.
 */
final class Farms implements Joiner {
    private enum Service {
        /** The same partners in every turn, but for lapses. */
        FIXED,
        /** The order changes, or the tasks run out before a turn is full. */
        ON_DEMAND,
        /** In many turns, some partners are served again before others have been. */
        OVERTAKING
    }

    /** So few tags tell kinds of message apart, such as a task and the word to stop. More are numbers. */
    private static final int MOST_KINDS = 3;
    /** A turn that keeps the order may pass over one partner, and one more of so many. */
    private static final int PARTNERS_PER_SKIP = 8;

    private final Trace trace;
    private final Actions actions;
    private final Messages messages;
    private final Namer namer;
    private final Joiner next;
    private final Int2ObjectOpenHashMap<Service> services = new Int2ObjectOpenHashMap<>();

    Farms(Trace trace, Namer namer, Joiner next) {
        this.namer = namer;
        this.trace = trace;
        this.next = next;
        actions = trace.actions();
        messages = trace.messages();
    }

    @Override
    public void add(Candidate candidate) {
        next.add(Fans.isFan(candidate) && !trace.isByChare() ? judged(candidate) : candidate);
    }

    @Override
    public void finish() {
        next.finish();
    }

    private Candidate judged(Candidate fan) {
        boolean spreads = fan.formula().kind() == Kind.ONE_TO_ALL;
        int[] ids = fan.messages();
        Service service = services.computeIfAbsent(
                spreads ? messages.sender(ids[0]) : messages.receiver(ids[0]), (int hub) -> serviceOf(hub));
        if (service == Service.FIXED) {
            return fan;
        }
        return Optional.of(fan)
                .filter(any -> service == Service.ON_DEMAND || spreads && isInOneGo(ids))
                .flatMap(any ->
                        fan.isExact() ? Optional.of(fan) : namer.inTeams(ids).filter(Candidate::isExact))
                .orElseGet(() -> Candidate.irregular(ids));
    }

    /** Whether the master takes no answer between these sends. */
    private boolean isInOneGo(int[] ids) {
        int[] sends = IntStream.of(ids).map(messages::send).sorted().toArray();
        int hub = messages.sender(ids[0]);
        return sends[0] != Actions.NONE
                && IntStream.range(1, sends.length)
                        .filter(index -> messages.sender(actions.message(sends[index - 1])) == hub)
                        .filter(index -> messages.sender(actions.message(sends[index])) == hub)
                        .flatMap(index -> IntStream.range(sends[index - 1], sends[index]))
                        .noneMatch(action -> actions.kind(action) == Program.Kind.RECEIVE);
    }

    private Service serviceOf(int hub) {
        boolean tagsAreKinds = IntStream.range(actions.first(hub), actions.first(hub + 1))
                        .filter(action -> actions.kind(action).sends())
                        .map(actions::tag)
                        .distinct()
                        .count()
                <= MOST_KINDS;
        Map<List<Integer>, IntArrayList> served = new HashMap<>();
        Int2IntOpenHashMap answers = new Int2IntOpenHashMap();
        int replies = 0;
        int asker = -1;
        for (int action = actions.first(hub); action < actions.first(hub + 1); action++) {
            if (actions.kind(action).sends()) {
                served.computeIfAbsent(
                                List.of(actions.path(action), tagsAreKinds ? actions.tag(action) : 0),
                                any -> new IntArrayList())
                        .add(actions.receiver(action));
                replies += actions.receiver(action) == asker ? 1 : -1;
            } else if (actions.kind(action) == Program.Kind.RECEIVE) {
                asker = messages.sender(actions.message(action));
                answers.addTo(asker, 1);
            }
        }
        // Beyond the first tasks, most sends of a farm reply to the latest receive. Others may be several phases.
        boolean mostlyReplies = replies + answers.size() > 0;
        return served.values().stream()
                .map(IntArrayList::toIntArray)
                .filter(partners ->
                        2 * IntStream.of(partners).filter(answers::containsKey).count() > partners.length)
                .map(partners -> serviceOf(partners, answers.size(), mostlyReplies))
                .max(Service::compareTo)
                .orElseGet(
                        () -> answerAlike(answers.values().intStream().sorted().toArray())
                                ? Service.FIXED
                                : Service.ON_DEMAND);
    }

    /** Whether the middle three quarters of some sorted counts are equal. */
    private static boolean answerAlike(int[] counts) {
        return counts.length == 0 || counts[counts.length / 8] == counts[counts.length - 1 - counts.length / 8];
    }

    /** Of one call, which sends to these partners one after another. A turn ends before a partner repeats. */
    private Service serviceOf(int[] partners, int workers, boolean mostlyReplies) {
        IntSummaryStatistics all = IntStream.of(partners).distinct().summaryStatistics();
        int count = (int) all.getCount();
        if (count == partners.length) {
            boolean leavesTheLastIdle = all.getMax() - all.getMin() <= count && all.getMax() < trace.ranks() - 1;
            return leavesTheLastIdle || count < workers ? Service.ON_DEMAND : Service.FIXED;
        }
        Int2IntOpenHashMap turn = new Int2IntOpenHashMap();
        Int2IntOpenHashMap places = turn;
        long inFullTurns = 0;
        for (int partner : partners) {
            turn = turn.containsKey(partner) ? new Int2IntOpenHashMap() : turn;
            turn.put(partner, turn.size());
            if (turn.size() == count) {
                places = turn;
                inFullTurns += count;
            }
        }
        if (inFullTurns == 0
                || !keepsTheOrder(IntStream.of(partners).map(places::get).toArray(), count)) {
            return mostlyReplies && inFullTurns < Threshold.BULK * partners.length
                    ? Service.OVERTAKING
                    : Service.ON_DEMAND;
        }
        return (places.get(partners[partners.length - 1]) + 1) % count == places.get(partners[0])
                ? Service.FIXED
                : Service.ON_DEMAND;
    }

    /** Whether some places go round and round, with a few lapses that each repeat one or pass over a few. */
    private static boolean keepsTheOrder(int[] places, int count) {
        int[] lapses = IntStream.range(1, places.length)
                .map(index -> Math.floorMod(places[index] - places[index - 1], count))
                .filter(step -> step != 1)
                .toArray();
        return Fit.tolerates(lapses.length, places.length)
                && IntStream.of(lapses).allMatch(step -> step <= 2 + count / PARTNERS_PER_SKIP);
    }
}
