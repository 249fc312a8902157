package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Counters;
import org.commglyph.formats.io.TickClock;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Series;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.text.TraceException;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Resolves an archive's global ids to the builder's, each when it is first used. One that is not defined counts as
 * damage each time.
 */
final class Catalog {

    private static final int CPU_THREAD = 1;
    private static final int[] NO_RANKS = {};

    /** @param index its id in the builder */
    record Location(long id, int index, boolean expectsEvents) {}

    /** @param scale what a value is multiplied by */
    record Counter(int series, Counters.Mode mode, double scale) {}

    private final GlobalDefinitions global;
    private final TraceBuilder builder;
    private final Creator creator;
    private final Regions regions;
    private final TickClock clock;
    /** The ranks of each group of a communicator, which all forks share. */
    private final Map<GlobalDefinitions.Group, int[]> members;

    private final Map<Integer, List<Counter>> counters = new HashMap<>();
    private final Int2IntOpenHashMap rankOfGroup;
    private final List<Location> locations = new ArrayList<>();
    private final Int2IntOpenHashMap functions = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap lines = new Int2IntOpenHashMap();
    private final Int2ObjectOpenHashMap<Communicator> communicators = new Int2ObjectOpenHashMap<>();

    Catalog(GlobalDefinitions global, Creator creator, TraceBuilder builder) throws TraceException {
        this.global = global;
        this.builder = builder;
        rankOfGroup = new Int2IntOpenHashMap();
        members = Collections.synchronizedMap(new IdentityHashMap<>());
        this.creator = creator;
        regions = new Regions(global, creator);
        clock = new TickClock(global.ticksPerSecond, global.firstTick);
        functions.defaultReturnValue(-1);
        lines.defaultReturnValue(-1);
        if (global.ticksPerSecond <= 0) {
            builder.damage().add(Damage.Kind.ASSUMED_TIME_UNIT, () -> "ticks are read as nanoseconds");
        }
        numberRanks();
        global.topologies.ofAll(rankOfGroup.size(), this::ranksOfProgram).ifPresent(builder.nodes()::arrange);
        List<GlobalDefinitions.Location> sorted = new ArrayList<>(global.locations.values());
        sorted.sort(Comparator.comparingInt(this::rank).thenComparing(location -> location.type() != CPU_THREAD));
        for (GlobalDefinitions.Location location : sorted) {
            int index = builder.locations().add(rank(location), global.string(location.name()));
            locations.add(new Location(location.id(), index, location.events() != 0));
        }
    }

    /** The same archive, for a fork of the builder. */
    Catalog(Catalog whole, TraceBuilder fork) {
        global = whole.global;
        rankOfGroup = whole.rankOfGroup;
        creator = whole.creator;
        regions = whole.regions;
        clock = whole.clock;
        members = whole.members;
        builder = fork;
        functions.defaultReturnValue(-1);
        lines.defaultReturnValue(-1);
    }

    /** Processes count as in MPI_COMM_WORLD; any others follow by id. */
    private void numberRanks() throws TraceException {
        for (long id : global.commLocations.getOrDefault(GlobalDefinitions.PARADIGM_MPI, new long[0])) {
            GlobalDefinitions.Location location = global.locations.get(id);
            if (location != null) {
                rankOfGroup.putIfAbsent(process(location.group()), rankOfGroup.size());
            }
        }
        global.locationGroups.keySet().forEach(group -> rankOfGroup.putIfAbsent(process(group), rankOfGroup.size()));
        global.locations
                .values()
                .forEach(location -> rankOfGroup.putIfAbsent(process(location.group()), rankOfGroup.size()));
        builder.locations().declareRanks(rankOfGroup.size());
        global.locationGroups.forEach((id, group) -> {
            if (rankOfGroup.containsKey(id.intValue())) {
                builder.nodes()
                        .place(
                                rankOfGroup.get(id.intValue()),
                                global.string(global.nodes.getOrDefault(group.node(), -1)));
            }
        });
    }

    /** None for the communicators that Score-P makes up for its topologies of the hardware and of the threads. */
    private int[] ranksOfProgram(int id) {
        GlobalDefinitions.Comm comm = global.comms.get(id);
        GlobalDefinitions.Group group = comm == null ? null : global.groups.get(comm.group());
        return group != null
                        && (group.paradigm() == GlobalDefinitions.PARADIGM_MPI
                                || group.paradigm() == GlobalDefinitions.PARADIGM_USER)
                ? ranks(group)
                : NO_RANKS;
    }

    /** An accelerator belongs to the process that created it. */
    private int process(int id) {
        GlobalDefinitions.LocationGroup group = global.locationGroups.get(id);
        return group != null && !group.isProcess() && global.locationGroups.containsKey(group.creator())
                ? group.creator()
                : id;
    }

    private int rank(GlobalDefinitions.Location location) {
        return rankOfGroup.get(process(location.group()));
    }

    int ranks() {
        return rankOfGroup.size();
    }

    /** In rank order. */
    List<Location> locations() {
        return locations;
    }

    Creator creator() {
        return creator;
    }

    TickClock clock() {
        return clock;
    }

    /** The members of a metric class or instance. */
    List<Counter> counters(int metric) {
        return counters.computeIfAbsent(
                metric,
                id -> IntStream.of(global.metricClasses.getOrDefault(
                                global.metricInstances.getOrDefault(id, id), new int[0]))
                        .mapToObj(member -> global.metricMembers.getOrDefault(
                                member, new GlobalDefinitions.MetricMember(-1, Counters.Mode.NOW, 1, -1)))
                        .map(member -> new Counter(
                                builder.samples()
                                        .define(
                                                global.string(member.name()),
                                                global.string(member.unit()),
                                                Series.Kind.COUNTER),
                                member.mode(),
                                member.scale()))
                        .toList());
    }

    /** The communicator that a window's ranks count in. */
    Communicator window(int id) {
        return communicator(global.windows.getOrDefault(id, (int) RecordStream.UNDEFINED));
    }

    /** The function of a region; {@link Definitions#NONE} for one that stands for no function of the program. */
    int function(int id) {
        int function = functions.get(id);
        if (function < 0) {
            function = builder.definitions().define(resolveRegion(id));
            functions.put(id, global.regions.containsKey(id) ? function : -1);
        }
        return function;
    }

    private Function resolveRegion(int id) {
        GlobalDefinitions.Region region = global.regions.get(id);
        if (region == null) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
            return Function.named("region " + Integer.toUnsignedString(id), SourceLine.UNKNOWN);
        }
        return creator == Creator.EZTRACE ? EzTrace.function(global.string(region.name())) : regions.function(region);
    }

    int line(int id) {
        int line = lines.get(id);
        if (line < 0) {
            GlobalDefinitions.CodeLocation place = global.codeLocations.get(id);
            line = place == null
                    ? Definitions.NONE
                    : builder.definitions()
                            .define(new SourceLine(global.string(place.file()), Math.max(0, place.line())));
            lines.put(id, line);
        }
        return line;
    }

    GlobalDefinitions.@Nullable CallingContext callingContext(int id) {
        return global.callingContexts.get(id);
    }

    Communicator communicator(int id) {
        Communicator communicator = communicators.get(id);
        return communicator == null ? resolveComm(id) : communicator;
    }

    private Communicator resolveComm(int id) {
        GlobalDefinitions.Comm comm = global.comms.get(id);
        GlobalDefinitions.Group group = comm == null ? null : global.groups.get(comm.group());
        if (comm == null || group == null) {
            builder.damage().add(Damage.Kind.UNDEFINED_REFERENCE);
            int defined = builder.definitions()
                    .define(Integer.toUnsignedLong(id), new Definitions.Communicator("communicator " + id, 0));
            return new Communicator(
                    defined, new Communicator.Group(false, NO_RANKS, new IntOpenHashSet()), Optional.empty());
        }
        Optional<GlobalDefinitions.Group> remote = Optional.ofNullable(global.groups.get(comm.remoteGroup()));
        int size = sizeOf(group) + remote.map(Catalog::sizeOf).orElse(0);
        Communicator resolved = new Communicator(
                builder.definitions()
                        .define(
                                Integer.toUnsignedLong(id),
                                new Definitions.Communicator(global.string(comm.name()), size)),
                resolve(group, remote.isPresent()),
                remote.map(other -> resolve(other, true)));
        communicators.put(id, resolved);
        return resolved;
    }

    private static int sizeOf(GlobalDefinitions.Group group) {
        return group.type() == GlobalDefinitions.COMM_SELF ? 1 : group.members().length;
    }

    private Communicator.Group resolve(GlobalDefinitions.Group group, boolean isSide) {
        int[] ranks = members.computeIfAbsent(group, this::ranks);
        return new Communicator.Group(
                group.type() == GlobalDefinitions.COMM_SELF, ranks, new IntOpenHashSet(isSide ? ranks : NO_RANKS));
    }

    /** The world rank of each peer in a group. */
    private int[] ranks(GlobalDefinitions.Group group) {
        long[] all = global.commLocations.get(group.paradigm());
        if (all == null) {
            return group.globalMembers()
                    ? NO_RANKS
                    : LongStream.of(group.members())
                            .mapToInt(member -> (int) member)
                            .toArray();
        }
        LongStream members = group.globalMembers() ? LongStream.range(0, all.length) : LongStream.of(group.members());
        return members.mapToInt(member -> {
                    GlobalDefinitions.Location location =
                            member >= 0 && member < all.length ? global.locations.get(all[(int) member]) : null;
                    return location == null ? TraceBuilder.ANY : rank(location);
                })
                .toArray();
    }
}
