package org.commglyph.trace;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntFunction;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Stored;

/** The functions, source lines, call paths and communicators that events refer to, each with a dense id. */
public final class Definitions {
    /**
     * The id of {@link Function#NONE}, of {@link SourceLine#UNKNOWN}, of {@link Chare#NONE} and of the empty call path.
     */
    public static final int NONE = 0;

    /** The id of the communicator that a trace does not name. */
    public static final int UNKNOWN_COMMUNICATOR = 0;

    /** @param size its number of ranks; 0 if unknown */
    @Stored("Communicator")
    public record Communicator(String name, int size) {}

    private final Interned<Function> functions = new Interned<>(Function.NONE);
    private final Interned<SourceLine> lines = new Interned<>(SourceLine.UNKNOWN);
    private final Interned<Chare> chares = new Interned<>(Chare.NONE);
    private final List<Communicator> communicators = new ArrayList<>(List.of(new Communicator("", 0)));
    /** What tells each communicator from the others, also in another builder of the same trace. */
    private final Interned<Long> communicatorKeys = new Interned<>(-1L);

    private final List<ChareArray> arrays = new ArrayList<>();
    private final PairIds frames = new PairIds();
    private final PairIds paths = new PairIds();
    private final IntArrayList pathParents = IntArrayList.of(NONE);
    private final IntArrayList pathDepths = IntArrayList.of(0);
    private final IntArrayList pathFunctions = IntArrayList.of(NONE);
    private final IntArrayList pathLines = IntArrayList.of(NONE);
    /** For each function, what it is in MPI. */
    private final List<MpiCall> standard = new ArrayList<>(List.of(Function.NONE.inMpi()));

    private Role[] pathRoles = {Function.NONE.role()};

    public int define(Function function) {
        int id = functions.idOf(function);
        if (id == standard.size()) {
            standard.add(function.inMpi());
        }
        return id;
    }

    public int define(SourceLine line) {
        return lines.idOf(line);
    }

    public int define(Chare chare) {
        return chares.idOf(chare);
    }

    public Chare chare(int id) {
        return chares.values().get(id);
    }

    public int chareCount() {
        return chares.values().size();
    }

    public void define(ChareArray array) {
        arrays.add(array);
    }

    /** None, unless the trace's ranks are chares. The last then holds the processors. */
    public List<ChareArray> arrays() {
        return Collections.unmodifiableList(arrays);
    }

    /** The ranks that are processors, where the others are chares. */
    public Optional<ChareArray> processors() {
        return arrays.isEmpty() ? Optional.empty() : Optional.of(arrays.get(arrays.size() - 1));
    }

    /** For a reader that defines all in a fixed order. */
    public int define(Communicator communicator) {
        return define(~communicators.size(), communicator);
    }

    /** Defines it once. {@code key} is the tracer's number for it, and not negative. */
    public int define(long key, Communicator communicator) {
        int id = communicatorKeys.idOf(key);
        if (id == communicators.size()) {
            communicators.add(communicator);
        }
        return id;
    }

    /** Defines another's communicators, and returns the id here of each. */
    public int[] adoptCommunicators(Definitions other) {
        return IntStream.range(0, other.communicatorCount())
                .map(id -> define(other.keyOfCommunicator(id), other.communicator(id)))
                .toArray();
    }

    /** Gives the id here of each of another's functions, which it defines when that is first asked for. */
    public IntUnaryOperator functionsOf(Definitions other) {
        Int2IntOpenHashMap ids = new Int2IntOpenHashMap();
        Int2IntFunction adopt = id -> define(other.function(id));
        return id -> ids.computeIfAbsent(id, adopt);
    }

    /** Defines another's chares, and returns the id here of each. */
    public int[] adoptChares(Definitions other) {
        return other.chares.values().stream().mapToInt(this::define).toArray();
    }

    /** The path of a call to {@code function} that was made at {@code line}, within the path {@code parent}. */
    public int definePath(int parent, int function, int line) {
        int path = 1 + paths.idOf(parent, line == NONE ? function : ~frames.idOf(function, line));
        if (path == pathParents.size()) {
            pathParents.add(parent);
            pathDepths.add(depthOf(parent) + 1);
            pathFunctions.add(function);
            pathLines.add(line);
            pathRoles = ObjectArrays.grow(pathRoles, path + 1);
            pathRoles[path] = function(function).role();
        }
        return path;
    }

    /** Defines another's functions, lines and paths, and returns the id here of each of its paths. */
    public int[] adoptPaths(Definitions other) {
        int[] functionIds =
                other.functions.values().stream().mapToInt(this::define).toArray();
        int[] lineIds = other.lines.values().stream().mapToInt(this::define).toArray();
        int[] pathIds = new int[other.pathCount()];
        for (int path = 1; path < pathIds.length; path++) {
            pathIds[path] = definePath(
                    pathIds[other.parent(path)],
                    functionIds[other.functionOf(path)],
                    lineIds[other.pathLines.getInt(path)]);
        }
        return pathIds;
    }

    public int functionCount() {
        return functions.values().size();
    }

    public Function function(int id) {
        return functions.values().get(id);
    }

    public SourceLine line(int id) {
        return lines.values().get(id);
    }

    public Communicator communicator(int id) {
        return communicators.get(id);
    }

    /** What tells it from the others, also in another builder of the same trace. */
    public long keyOfCommunicator(int id) {
        return communicatorKeys.values().get(id);
    }

    public int communicatorCount() {
        return communicators.size();
    }

    /** "#3 row", since names need be neither present nor unique. */
    public String labelOfCommunicator(int id) {
        return id == UNKNOWN_COMMUNICATOR
                ? ""
                : ("#" + id + " " + communicator(id).name()).strip();
    }

    /** The number of functions on a path. */
    public int depthOf(int path) {
        return pathDepths.getInt(path);
    }

    public int pathCount() {
        return pathParents.size();
    }

    /** For each path a hash of its functions and lines, which unlike its id is the same in any builder. */
    public long[] keysOfPaths() {
        long[] keys = new long[pathCount()];
        for (int path = 1; path < keys.length; path++) {
            SourceLine line = line(lineOf(path));
            keys[path] = HashCommon.murmurHash3(keys[parent(path)]
                    + PairIds.pack(
                            function(functionOf(path)).name().hashCode(),
                            line.file().hashCode() + line.line()));
        }
        return keys;
    }

    /** It has a lower id than the path. */
    public int parent(int path) {
        return pathParents.getInt(path);
    }

    /** A path and those of its callers, from the innermost. */
    public IntStream upFrom(int path) {
        return IntStream.iterate(path, up -> up != NONE, this::parent);
    }

    /** The id of the function that a path ends in. */
    public int functionOf(int path) {
        return pathFunctions.getInt(path);
    }

    /** Whether it is known at which line the call that ends a path was made. */
    public boolean hasLine(int path) {
        return pathLines.getInt(path) != NONE;
    }

    /** Whether any function has such a role. */
    public boolean hasRole(Predicate<Role> test) {
        return functions.values().stream().map(Function::role).anyMatch(test);
    }

    public Role roleOf(int path) {
        return pathRoles[path];
    }

    /** What the function that a path ends in is in MPI. */
    public MpiCall inMpi(int path) {
        return standard.get(functionOf(path));
    }

    /** Where the call that ends a path was made. A message recorded in a program's own function was sent from there. */
    public CallSite siteOf(int path) {
        if (!roleOf(path).isMpi()) {
            return new CallSite(function(functionOf(path)), SourceLine.UNKNOWN);
        }
        return callerOf(path);
    }

    /** A path's site and then its callers', as far as they are known and at most {@code limit}. */
    public List<CallSite> sitesOf(int path, int limit) {
        List<CallSite> sites = new ArrayList<>(2);
        CallSite site = siteOf(path);
        for (int up = roleOf(path).isMpi() ? parent(path) : path;
                site.isKnown() && sites.size() < limit;
                up = parent(up)) {
            sites.add(site);
            if (up == NONE) {
                break;
            }
            site = callerOf(up);
        }
        return List.copyOf(sites);
    }

    /** The function and line from which a path's last function was called. */
    public CallSite callerOf(int path) {
        return new CallSite(function(functionOf(parent(path))), line(pathLines.getInt(path)));
    }

    /** All but the paths. Each list is in the order of its ids; the unknown communicator is left out. */
    @Stored("Definitions")
    public record Names(
            List<Function> functions,
            List<SourceLine> lines,
            List<Communicator> communicators,
            List<Chare> chares,
            List<ChareArray> arrays) {}

    public Names names() {
        return namesWith(functions.values());
    }

    private Names namesWith(List<Function> named) {
        return new Names(
                named, lines.values(), communicators.subList(1, communicators.size()), chares.values(), arrays);
    }

    /** The id of the line from which a path's last function was called. */
    public int lineOf(int path) {
        return pathLines.getInt(path);
    }

    /** {@code asInSource}: whether the functions get their {@link SourceNames}. */
    public void writeTo(Sink store, boolean asInSource) {
        store.put("definitions", asInSource ? namesWith(SourceNames.of(this)) : names());
        store.longs("communicators.key", communicators.size() - 1, id -> keyOfCommunicator(id + 1));
        store.ints("paths.parent", pathCount() - 1, path -> parent(path + 1));
        store.ints("paths.function", pathCount() - 1, path -> functionOf(path + 1));
        store.ints("paths.line", pathCount() - 1, path -> lineOf(path + 1));
    }

    public static Definitions read(Sections store) {
        Definitions read = new Definitions();
        Names names = store.get("definitions", Names.class);
        names.functions.forEach(read::define);
        names.lines.forEach(read::define);
        names.chares.forEach(read::define);
        names.arrays.forEach(read::define);
        LongColumn keys = store.longs("communicators.key");
        IntStream.range(0, keys.size()).forEach(at -> read.define(keys.get(at), names.communicators.get(at)));
        IntColumn parents = store.ints("paths.parent");
        IntColumn functions = store.ints("paths.function");
        IntColumn lines = store.ints("paths.line");
        IntStream.range(0, parents.size())
                .forEach(at -> read.definePath(parents.get(at), functions.get(at), lines.get(at)));
        return read;
    }
}
