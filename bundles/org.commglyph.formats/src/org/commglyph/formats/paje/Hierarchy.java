package org.commglyph.formats.paje;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Interned;
import org.commglyph.trace.text.TraceException;

/**
 * Turns a tree of containers into ranks and threads. A container that is named like a rank is one, and what is under
 * it are its threads. So is what lies under a StarPU program, or is a "Thread". Any other is a rank of its own.
 */
public final class Hierarchy {
    private static final Pattern RANK =
            Pattern.compile("(?i)(?:(?:mpi )?rank|p#|task|process)[-_ ]?(\\d{1,9})(_T#\\d+| thread \\d+.*)?");
    private static final Set<String> NODE_TYPES = Set.of("host", "node", "machine");

    /** More levels than any producer has. */
    public static final int DEPTH = 16;

    private final TraceBuilder builder;
    private final PajeTracer producer;
    /** For each location, the container that decides its rank. */
    private final List<Container> owners = new ArrayList<>();

    private final Map<String, Container> programs = new HashMap<>();
    private final BitSet destroyed = new BitSet();
    private int ranks;

    public Hierarchy(TraceBuilder builder, PajeTracer producer) {
        this.builder = builder;
        this.producer = producer;
    }

    /** The rank that a name states, or a negative number. */
    public static int rankIn(String name) {
        Matcher rank = RANK.matcher(name);
        return rank.matches() ? Integer.parseInt(rank.group(1)) : Container.NONE;
    }

    public void declare(Container container) throws TraceException {
        container.rank = rankIn(container.name);
        builder.locations().declareRanks(container.rank + 1L);
        ranks = Math.max(ranks, container.rank + 1);
    }

    public int locations() {
        return owners.size();
    }

    /** The number of ranks that are known by name. */
    int namedRanks() {
        return ranks;
    }

    public int locationOf(Container container) throws TraceException {
        if (container.location == Container.NONE) {
            // A StarPU worker is another view of its thread.
            container.location = add(
                    container,
                    container.name,
                    producer == PajeTracer.STARPU && container.type.equalsIgnoreCase("Worker"));
        }
        return container.location;
    }

    /** The location of a container's states of one type. */
    public int locationOf(Container container, String stateType) throws TraceException {
        if (container.stateType == null || stateType.equals(container.stateType)) {
            container.stateType = stateType;
            return locationOf(container);
        }
        if (!container.lanes.containsKey(stateType)) {
            container.lanes = container.lanes.isEmpty() ? new LinkedHashMap<>() : container.lanes;
            container.lanes.put(stateType, add(container, stateType, true));
        }
        return container.lanes.getOrDefault(stateType, container.location);
    }

    private int add(Container container, String name, boolean isLane) throws TraceException {
        Container owner = owner(container);
        owners.add(owner);
        int rank = Math.max(0, owner.rank);
        boolean isRankItself = container.rank >= 0 && !name.contains("#") && !name.contains(" thread ");
        return isLane
                ? builder.locations().addLane(rank, name)
                : builder.locations().add(rank, isRankItself ? "" : name);
    }

    private Container owner(Container container) {
        Container above = container;
        for (int level = 0; above != null && level < DEPTH; level++, above = above.parent) {
            if (above.rank >= 0 || producer == PajeTracer.STARPU && above.type.equalsIgnoreCase("Program")) {
                return above;
            }
        }
        if (producer == PajeTracer.STARPU) {
            // Without the containers' rows, only a prefix such as "1_" tells the processes of an MPI run apart.
            return programs.computeIfAbsent(
                    container.name.replaceFirst("(?s)^(\\d+_)?.*", "$1"), name -> new Container(name, "", null));
        }
        Container parent = container.parent;
        return parent != null && container.type.equalsIgnoreCase("Thread") ? parent : container;
    }

    void destroy(Container container) {
        if (container.location != Container.NONE) {
            destroyed.set(container.location);
            container.lanes.values().forEach(destroyed::set);
        }
    }

    /** Whether there are locations, and all have been destroyed. */
    boolean isOver() {
        return !owners.isEmpty() && destroyed.cardinality() == owners.size();
    }

    /** Numbers the ranks that have no number, after those that have. */
    public void finish() throws TraceException {
        Interned<Container> unnumbered = new Interned<>();
        for (int location = 0; location < owners.size(); location++) {
            Container owner = owners.get(location);
            int rank = owner.rank < 0 ? ranks + unnumbered.idOf(owner) : owner.rank;
            builder.locations().setRank(location, rank);
            Container parent = owner.parent;
            if (parent != null && NODE_TYPES.contains(parent.type.toLowerCase(Locale.ROOT))) {
                builder.nodes().place(rank, parent.name);
            }
        }
    }
}
