package org.commglyph.analysis.formulas;

import java.util.Optional;
import org.commglyph.trace.store.Stored;

/**
 * A formula that each of some teams follows on its own. The other ranks are idle.
 *
 * @param local counts places in a team, not world ranks
 * @param root what to call the root, if {@code local} has one
 */
@Stored("Within")
public record Within(Direct local, Teams members, String root) implements Direct {
    @Override
    public Optional<Teams> teams() {
        return Optional.of(members);
    }

    @Override
    public Optional<Shift> shift() {
        return local.shift();
    }

    private boolean areTeammates(int one, int other) {
        return members.teamOf(one) != NOBODY && members.teamOf(one) == members.teamOf(other);
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return areTeammates(sender, receiver) && local.describes(members.placeOf(sender), members.placeOf(receiver));
    }

    @Override
    public boolean wraps(int sender, int receiver) {
        return areTeammates(sender, receiver) && local.wraps(members.placeOf(sender), members.placeOf(receiver));
    }

    @Override
    public long messages() {
        return members.count() * local.messages();
    }

    @Override
    public Pairs pairs() {
        Pairs own = local.pairs();
        return new Pairs(
                own.size() * members.count(),
                index -> members.rank(index / own.size(), own.sender(index % own.size())),
                index -> members.rank(index / own.size(), own.receiver(index % own.size())));
    }

    @Override
    public Kind kind() {
        return local.kind();
    }

    @Override
    public String title() {
        return local.title();
    }

    @Override
    public String detail() {
        return Formula.join(local instanceof Rooted rooted ? rooted.detail(root) : local.detail(), members.label());
    }
}
