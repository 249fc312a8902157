package org.commglyph.order.steps;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Join;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/**
 * A trace's logical time, from that of its slabs. A slab's steps follow those of the one before.
 *
 * @param toStep gives a slab's first step
 * @param messages how the slabs' messages make the trace's; as is {@code acts} for their collectives
 */
public record JoinedSteps(Join.Shift toStep, Join messages, Join acts) {
    /** Adds to {@code whole} the sections that {@link Steps} reads. {@code slabs} has those of each slab. */
    public static JoinedSteps of(Trace trace, List<Sections> slabs, Table whole, Scratch scratch) {
        List<Steps.Totals> totals = slabs.stream()
                .map(slab -> slab.get("steps", Steps.Totals.class))
                .toList();
        int[] firstSteps = new int[slabs.size() + 1];
        Arrays.setAll(
                firstSteps,
                slab -> slab == 0
                        ? 0
                        : firstSteps[slab - 1] + totals.get(slab - 1).steps());
        Join.Shift toStep = (slab, any) -> firstSteps[slab];

        Join actions = trace.joinActions(slabs, scratch);
        Join moves = Join.byOwner(slabs, "ranks.firstOperation", scratch);
        Join messages = Join.inTurn(slabs, "messages.path", scratch);
        whole.with("ranks.firstOperation", moves.firsts())
                .with("operations.firstAction", moves.shifted("operations.firstAction", actions::shift))
                .with("operations.lastAction", moves.shifted("operations.lastAction", actions::shift))
                .with("operations.step", moves.shifted("operations.step", toStep))
                .with("actions.operation", actions.shifted("actions.operation", moves::shift))
                .with("messages.sendStep", messages.shifted("messages.sendStep", toStep))
                .with("messages.receiveStep", messages.shifted("messages.receiveStep", toStep))
                .with("messages.path", messages.ints("messages.path"));
        Join acts = Collectives.join(slabs, actions, toStep, whole, scratch);

        Map<Damage.Kind, Damage> damage = new EnumMap<>(Damage.Kind.class);
        totals.stream()
                .flatMap(each -> each.damage().stream())
                .forEach(each -> damage.merge(
                        each.kind(),
                        each,
                        (first, more) -> new Damage(first.kind(), first.count() + more.count(), first.first())));
        whole.put("steps", new Steps.Totals(firstSteps[slabs.size()], acts.size(), List.copyOf(damage.values())));
        return new JoinedSteps(toStep, messages, acts);
    }
}
