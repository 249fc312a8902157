package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Counters;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The records of NAME.def, unresolved: ids may be sparse, and be used before they are defined. */
final class GlobalDefinitions {
    static final int PARADIGM_USER = 1;
    static final int PARADIGM_MPI = 4;
    static final int COMM_LOCATIONS = 4;
    static final int COMM_GROUP = 5;
    static final int COMM_SELF = 6;

    private static final int CLOCK_PROPERTIES = 5;
    private static final int STRING = 10;
    private static final int SYSTEM_TREE_NODE = 12;
    private static final int LOCATION_GROUP = 13;
    private static final int LOCATION = 14;
    private static final int REGION = 15;
    private static final int GROUP = 18;
    private static final int METRIC_MEMBER = 19;
    private static final int METRIC_CLASS = 20;
    private static final int METRIC_INSTANCE = 21;
    private static final int COMM = 22;
    private static final int RMA_WINDOW = 24;
    private static final int CART_DIMENSION = 30;
    private static final int CART_TOPOLOGY = 31;
    private static final int CART_COORDINATE = 32;
    private static final int SOURCE_CODE_LOCATION = 33;
    private static final int CALLING_CONTEXT = 34;
    private static final int INTER_COMM = 43;

    /** @param creator the process that an accelerator works for */
    record LocationGroup(boolean isProcess, int node, int creator) {}

    record Location(long id, int name, int type, long events, int group) {}

    /** Its role and paradigm are 0 if they are not known. */
    record Region(int name, int file, int line, int lastLine, int role, int paradigm) {}

    record Group(int type, int paradigm, boolean globalMembers, long[] members) {}

    /** @param remoteGroup the second group of an intercommunicator; else undefined */
    record Comm(int name, int group, int remoteGroup) {}

    /** @param scale what a value is multiplied by to be in the unit */
    record MetricMember(int name, Counters.Mode mode, double scale, int unit) {}

    record CodeLocation(int file, int line) {}

    record CallingContext(int region, int codeLocation, int parent) {}

    final Int2ObjectOpenHashMap<String> strings = new Int2ObjectOpenHashMap<>();
    final SortedMap<Integer, LocationGroup> locationGroups = new TreeMap<>(Integer::compareUnsigned);
    final SortedMap<Long, Location> locations = new TreeMap<>(Long::compareUnsigned);
    /** The name of each node of the system tree. */
    final Map<Integer, Integer> nodes = new HashMap<>();

    final Map<Integer, Region> regions = new HashMap<>();
    final Map<Integer, Group> groups = new HashMap<>();
    /** For each paradigm, the locations that its groups' members count in. */
    final Map<Integer, long[]> commLocations = new HashMap<>();

    final Map<Integer, Comm> comms = new HashMap<>();
    final Map<Integer, CodeLocation> codeLocations = new HashMap<>();
    final Int2ObjectMap<CallingContext> callingContexts = new Int2ObjectOpenHashMap<>();
    final Map<Integer, MetricMember> metricMembers = new HashMap<>();
    /** The members of each class, and the class of each instance. Both count in the same ids. */
    final Map<Integer, int[]> metricClasses = new HashMap<>();

    final Map<Integer, Integer> metricInstances = new HashMap<>();
    /** The communicator of each window. */
    final Map<Integer, Integer> windows = new HashMap<>();

    final Topologies topologies = new Topologies();

    long ticksPerSecond;
    long firstTick;

    static GlobalDefinitions read(Anchor anchor, RecordStream in, DamageLog damage) throws IOException {
        Path file = Anchor.definitions(anchor.path());
        if (!Files.isRegularFile(file)) {
            throw new TraceException(
                    file, "the archive's definitions are missing; a tracer writes them only when the run ends");
        }
        GlobalDefinitions global = new GlobalDefinitions();
        in.read(file, anchor.definitionChunk(), damage, Progress.NONE, record -> global.decode(record, in));
        if (global.locations.isEmpty()) {
            throw new TraceException(file, "no location is defined before " + in.position());
        }
        return global;
    }

    String string(int id) {
        return strings.getOrDefault(id, "");
    }

    private void decode(int record, RecordStream in) throws IOException {
        int end = in.recordEnd();
        switch (record) {
            case CLOCK_PROPERTIES -> {
                ticksPerSecond = in.packed();
                firstTick = in.packed();
            }
            case STRING -> strings.put(in.id(), in.string());
            case SYSTEM_TREE_NODE -> nodes.put(in.id(), in.id());
            case LOCATION_GROUP -> decodeLocationGroup(in, end);
            case LOCATION -> {
                Location location = new Location(in.packed(), in.id(), in.u8(), in.packed(), in.id());
                locations.put(location.id, location);
            }
            case REGION -> decodeRegion(in, end);
            case GROUP -> decodeGroup(in, end);
            case METRIC_MEMBER -> decodeMetricMember(in);
            case METRIC_CLASS -> metricClasses.put(in.id(), in.ids());
            case METRIC_INSTANCE -> metricInstances.put(in.id(), in.id());
            case RMA_WINDOW -> {
                int id = in.id();
                in.id(); // name
                windows.put(id, in.id());
            }
            case COMM -> comms.put(in.id(), new Comm(in.id(), in.id(), (int) RecordStream.UNDEFINED));
            case INTER_COMM -> comms.put(in.id(), new Comm(in.id(), in.id(), in.id()));
            case CART_DIMENSION -> topologies.decodeDimension(in);
            case CART_TOPOLOGY -> topologies.decodeTopology(in);
            case CART_COORDINATE -> topologies.decodeCoordinate(in);
            case SOURCE_CODE_LOCATION -> codeLocations.put(in.id(), new CodeLocation(in.id(), in.id()));
            case CALLING_CONTEXT -> callingContexts.put(in.id(), new CallingContext(in.id(), in.id(), in.id()));
            default -> {}
        }
        in.seek(end);
    }

    private void decodeLocationGroup(RecordStream in, int end) throws IOException {
        int id = in.id();
        in.id(); // Its name.
        boolean isAccelerator = in.u8() == 2;
        int node = in.id();
        int creator = in.isBefore(end) ? in.id() : (int) RecordStream.UNDEFINED;
        locationGroups.put(id, new LocationGroup(!isAccelerator, node, creator));
    }

    private void decodeMetricMember(RecordStream in) throws IOException {
        int id = in.id();
        int name = in.id();
        in.id(); // description
        in.u8(); // type
        int mode = in.u8();
        in.u8(); // type of value
        int base = in.u8() == 0 ? 2 : 10;
        metricMembers.put(
                id,
                new MetricMember(
                        name, Counters.Mode.of((mode & 0xF) == 0, mode >> 4), Math.pow(base, in.packed()), in.id()));
    }

    private void decodeRegion(RecordStream in, int end) throws IOException {
        int id = in.id();
        int name = in.id();
        in.id(); // description
        in.u8(); // type before version 1.1
        int file = in.id();
        int line = in.id();
        int lastLine = in.id();
        boolean isNew = in.isBefore(end);
        if (isNew) {
            in.id(); // canonical name
        }
        regions.put(id, new Region(name, file, line, lastLine, isNew ? in.u8() : 0, isNew ? in.u8() : 0));
    }

    private void decodeGroup(RecordStream in, int end) throws IOException {
        int id = in.id();
        in.id(); // name
        int oldType = in.u8();
        long[] members = new long[in.count(end)];
        for (int index = 0; index < members.length; index++) {
            members[index] = in.packed();
        }
        // Before version 1.2 only MPI had such groups, and their types were numbered otherwise.
        int type =
                switch (oldType) {
                    case 4 -> COMM_GROUP;
                    case 5 -> COMM_SELF;
                    case 6 -> COMM_LOCATIONS;
                    default -> 0;
                };
        Group group = in.isBefore(end)
                ? new Group(in.u8(), in.u8(), (in.id() & 1) != 0, members)
                : new Group(type, PARADIGM_MPI, false, members);
        // Kept apart from the other groups, since EZTrace gives it the id of one of them.
        if (group.type == COMM_LOCATIONS) {
            commLocations.put(group.paradigm, members);
        } else {
            groups.put(id, group);
        }
    }
}
