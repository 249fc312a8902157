package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The collectives, each on one communicator. A member comes in one call and waits in the call that completes it, which
 * for a blocking collective is the same.
 */
final class Meetings {
    static final int NO_ROOT = -1;

    /** Who waits for whom. */
    enum Form {
        BARRIER,
        N_BY_N,
        SCAN,
        /** Its root is not recorded. */
        ROOTLESS,
        BROADCAST,
        REDUCE
    }

    private static final List<Form> FORMS = List.of(Form.values());

    private final Trace trace;
    private final IntColumn firstMembers;
    private final IntColumn forms;
    private final IntColumn occurrences;
    private final IntColumn roots;
    /** The meetings of which it is certain that nobody leaves before all have come. */
    private final BitSet binding = new BitSet();

    private final IntColumn calls;
    private final IntColumn completing;
    private final IntColumn ranks;
    private final IntColumn meetingOfMember;
    private boolean lacksCommunicators;
    private boolean lacksCompletions;

    private Meetings(Trace trace, Scratch scratch) {
        this.trace = trace;
        firstMembers = scratch.ints(1);
        forms = scratch.ints();
        occurrences = scratch.ints();
        roots = scratch.ints();
        calls = scratch.ints();
        completing = scratch.ints();
        ranks = scratch.ints();
        meetingOfMember = scratch.ints();
    }

    Meetings(Run run, Scratch scratch) {
        this(run.trace(), scratch);
        Occurrences all = run.patterns().occurrences();
        for (int each = 0; each < all.count(); each++) {
            if (run.patterns().of(each).formula() instanceof Collective collective) {
                int[] actions = run.steps().collectives().actions(all.act(each)).toArray();
                int[] callers = run.steps().collectives().ranks(all.act(each)).toArray();
                Int2ObjectLinkedOpenHashMap<IntArrayList> places = new Int2ObjectLinkedOpenHashMap<>();
                for (int place = 0; place < actions.length; place++) {
                    if (trace.actions().call(actions[place]) != Calls.NONE) {
                        places.computeIfAbsent(trace.actions().communicator(actions[place]), any -> new IntArrayList())
                                .add(place);
                    }
                }
                for (IntArrayList members : places.values()) {
                    add(
                            collective,
                            each,
                            members.intStream().map(at -> actions[at]).toArray(),
                            members.intStream().map(at -> callers[at]).toArray());
                }
            }
        }
    }

    private void add(Collective collective, int occurrence, int[] actions, int[] callers) {
        Actions all = trace.actions();
        int communicator = all.communicator(actions[0]);
        if (actions.length < 2 || trace.definitions().communicator(communicator).size() == 1) {
            return;
        }
        int[] ends = IntStream.of(actions)
                .map(action -> collective.blocks() && all.completingCall(action) == Calls.NONE
                        ? all.call(action)
                        : all.completingCall(action))
                .toArray();
        if (IntStream.of(ends).anyMatch(call -> call == Calls.NONE)) {
            lacksCompletions = true;
            return;
        }
        boolean isNamed = communicator != Definitions.UNKNOWN_COMMUNICATOR;
        int root = isNamed
                ? IntArrayList.wrap(callers)
                        .indexOf(IntStream.of(actions).map(all::root).max().orElse(NO_ROOT))
                : NO_ROOT;
        Form form = collective.kind() == Kind.ALL_TO_ALL
                ? switch (collective.operation()) {
                    case "barrier" -> Form.BARRIER;
                    case "scan", "exscan" -> Form.SCAN;
                    default -> Form.N_BY_N;
                }
                : root == NO_ROOT ? Form.ROOTLESS : collective.kind() == Kind.ONE_TO_ALL ? Form.BROADCAST : Form.REDUCE;
        lacksCommunicators |= !isNamed;
        // A rank that gets no data need not wait for anybody.
        binding.set(
                count(),
                isNamed
                        && (form == Form.BARRIER
                                || collective.operation().matches("all(reduce|gather|toall)")
                                        && IntStream.of(actions).noneMatch(action -> all.contribution(action) == 0)));
        roots.add(root == NO_ROOT ? NO_ROOT : calls.size() + root);
        IntStream.range(0, actions.length).forEach(at -> addMember(all.call(actions[at]), ends[at], callers[at]));
        close(form, occurrence);
    }

    private void copyMember(int member, Meetings to) {
        to.addMember(call(member), completingCall(member), rank(member));
    }

    private void addMember(int call, int end, int rank) {
        calls.add(call);
        completing.add(end);
        ranks.add(rank);
        meetingOfMember.add(count());
    }

    private void close(Form form, int occurrence) {
        forms.add(form.ordinal());
        occurrences.add(occurrence);
        firstMembers.add(calls.size());
    }

    /** Where it is not certain who waits for whom, those that were in the call at one time are taken as a meeting. */
    Meetings splitByOverlap(Clocks clocks, Scratch scratch) {
        Meetings split = new Meetings(trace, scratch);
        split.lacksCommunicators = lacksCommunicators;
        split.lacksCompletions = lacksCompletions;
        for (int meeting = 0; meeting < count(); meeting++) {
            if (isBinding(meeting) || root(meeting) != NO_ROOT && form(meeting).compareTo(Form.BROADCAST) >= 0) {
                split.roots.add(root(meeting) == NO_ROOT ? NO_ROOT : split.members() + root(meeting) - first(meeting));
                IntStream.range(first(meeting), first(meeting + 1)).forEach(member -> copyMember(member, split));
                split.close(form(meeting), occurrence(meeting));
            } else {
                addOverlaps(meeting, clocks, split);
            }
        }
        return split;
    }

    /** Each rank meets the last that comes before it leaves. That one may stay for a later one, and so meet twice. */
    private void addOverlaps(int meeting, Clocks clocks, Meetings split) {
        IntToLongFunction enter = member -> clocks.start(call(member), rank(member));
        IntToLongFunction leave = member -> clocks.end(completingCall(member), rank(member));
        int[] leaving = latestFirst(meeting, leave);
        int next = 0;
        for (int last : latestFirst(meeting, enter)) {
            int from = next;
            while (next < leaving.length && leave.applyAsLong(leaving[next]) >= enter.applyAsLong(last)) {
                next++;
            }
            if (next > from) {
                IntStream.concat(
                                Arrays.stream(leaving, from, next).filter(member -> member != last), IntStream.of(last))
                        .forEach(member -> copyMember(member, split));
                split.roots.add(NO_ROOT);
                split.close(form(meeting), occurrence(meeting));
            }
        }
    }

    private int[] latestFirst(int meeting, IntToLongFunction time) {
        int[] members = IntStream.range(first(meeting), first(meeting + 1)).toArray();
        IntArrays.mergeSort(members, (one, other) -> Long.compare(time.applyAsLong(other), time.applyAsLong(one)));
        return members;
    }

    int count() {
        return forms.size();
    }

    int members() {
        return calls.size();
    }

    /** A meeting's members run from its first up to the first of the next. */
    int first(int meeting) {
        return firstMembers.get(meeting);
    }

    Form form(int meeting) {
        return FORMS.get(forms.get(meeting));
    }

    int occurrence(int meeting) {
        return occurrences.get(meeting);
    }

    /** A member, or {@link #NO_ROOT}. */
    int root(int meeting) {
        return roots.get(meeting);
    }

    boolean isBinding(int meeting) {
        return binding.get(meeting);
    }

    int of(int member) {
        return meetingOfMember.get(member);
    }

    int call(int member) {
        return calls.get(member);
    }

    int completingCall(int member) {
        return completing.get(member);
    }

    int rank(int member) {
        return ranks.get(member);
    }

    boolean has(Form form) {
        return IntStream.range(0, count()).anyMatch(meeting -> form(meeting) == form);
    }

    boolean lacksCommunicators() {
        return lacksCommunicators;
    }

    /** Whether some non-blocking collectives are no meetings, since it is not known where they complete. */
    boolean lacksCompletions() {
        return lacksCompletions;
    }
}
