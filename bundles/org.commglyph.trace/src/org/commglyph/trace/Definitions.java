package org.commglyph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.digest.NumberTable;
import org.commglyph.trace.store.PairIds;

/** The functions, source lines, call paths and communicators that events refer to, each with a dense id. */
public final class Definitions {
    /**
     * The id of {@link Function#NONE}, of {@link SourceLine#UNKNOWN}, of {@link Chare#NONE} and of the empty call path.
     */
    public static final int NONE = 0;

    /** The id of the communicator that a trace does not name. */
    public static final int UNKNOWN_COMMUNICATOR = 0;

    /** @param size its number of ranks; 0 if unknown */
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
    private final IntArrayList pathFunctions = IntArrayList.of(NONE);
    private final IntArrayList pathLines = IntArrayList.of(NONE);

    public int define(Function function) {
        return functions.idOf(function);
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
                .map(id -> define(other.communicatorKeys.values().get(id), other.communicator(id)))
                .toArray();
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
            pathFunctions.add(function);
            pathLines.add(line);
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

    public Communicator communicator(int id) {
        return communicators.get(id);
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
        int depth = 0;
        for (int up = path; up != NONE; up = parent(up)) {
            depth++;
        }
        return depth;
    }

    public int pathCount() {
        return pathParents.size();
    }

    public int parent(int path) {
        return pathParents.getInt(path);
    }

    /** The id of the function that a path ends in. */
    public int functionOf(int path) {
        return pathFunctions.getInt(path);
    }

    public Role roleOf(int path) {
        return function(functionOf(path)).role();
    }

    /** Where the call that ends a path was made. A message recorded in a program's own function was sent from there. */
    public CallSite siteOf(int path) {
        if (roleOf(path) == Role.USER) {
            return new CallSite(function(functionOf(path)), SourceLine.UNKNOWN);
        }
        return callerOf(path);
    }

    /** A path's site and then its callers', as far as they are known and at most {@code limit}. */
    public List<CallSite> sitesOf(int path, int limit) {
        Stream<CallSite> callers = IntStream.iterate(
                        roleOf(path) == Role.USER ? path : parent(path), up -> up != NONE, this::parent)
                .mapToObj(this::callerOf);
        return Stream.concat(Stream.of(siteOf(path)), callers)
                .takeWhile(CallSite::isKnown)
                .limit(limit)
                .toList();
    }

    /** The function and line from which a path's last function was called. */
    public CallSite callerOf(int path) {
        return new CallSite(function(functionOf(parent(path))), lines.values().get(pathLines.getInt(path)));
    }

    public void writeTo(DataOutput out) throws IOException {
        out.writeInt(functionCount());
        for (Function function : functions.values()) {
            out.writeUTF(function.recordedName());
            write(function.definition(), out);
        }
        out.writeInt(lines.values().size());
        for (SourceLine line : lines.values()) {
            write(line, out);
        }
        out.writeInt(communicators.size() - 1);
        for (int id = 1; id < communicators.size(); id++) {
            out.writeLong(communicatorKeys.values().get(id));
            out.writeUTF(communicator(id).name());
            out.writeInt(communicator(id).size());
        }
        out.writeInt(chares.values().size());
        for (Chare chare : chares.values()) {
            out.writeUTF(chare.type());
            out.writeInt(chare.index().size());
            for (int coordinate : chare.index()) {
                out.writeInt(coordinate);
            }
        }
        out.writeInt(arrays.size());
        for (ChareArray array : arrays) {
            out.writeUTF(array.name());
            out.writeInt(array.first());
            out.writeInt(array.end());
        }
        out.writeInt(pathCount() - 1);
        for (int path = 1; path < pathCount(); path++) {
            out.writeInt(parent(path));
            out.writeInt(functionOf(path));
            out.writeInt(pathLines.getInt(path));
        }
    }

    public static Definitions readFrom(DataInput in) throws IOException {
        Definitions read = new Definitions();
        for (int left = in.readInt(); left > 0; left--) {
            read.define(Function.named(in.readUTF(), readLine(in)));
        }
        for (int left = in.readInt(); left > 0; left--) {
            read.define(readLine(in));
        }
        for (int left = in.readInt(); left > 0; left--) {
            read.define(in.readLong(), new Communicator(in.readUTF(), in.readInt()));
        }
        for (int left = in.readInt(); left > 0; left--) {
            read.define(readChare(in));
        }
        for (int left = in.readInt(); left > 0; left--) {
            read.define(new ChareArray(in.readUTF(), in.readInt(), in.readInt()));
        }
        for (int left = in.readInt(); left > 0; left--) {
            read.definePath(in.readInt(), in.readInt(), in.readInt());
        }
        return read;
    }

    private record Kept(
            List<Function> functions,
            List<SourceLine> lines,
            List<Communicator> communicators,
            List<Chare> chares,
            List<ChareArray> arrays) {}

    public void addTo(Digest digest) {
        digest.put(
                "definitions",
                new Kept(
                        functions.values(),
                        lines.values(),
                        communicators.subList(1, communicators.size()),
                        chares.values(),
                        arrays));
        NumberTable table = new NumberTable(3);
        IntStream.range(1, pathCount())
                .forEach(path -> table.add(parent(path), functionOf(path), pathLines.getInt(path)));
        digest.putTable("paths", table);
    }

    public static Definitions of(Digest digest) {
        Definitions read = new Definitions();
        Kept kept = digest.get("definitions", Kept.class);
        kept.functions.forEach(read::define);
        kept.lines.forEach(read::define);
        kept.communicators.forEach(read::define);
        kept.chares.forEach(read::define);
        kept.arrays.forEach(read::define);
        NumberTable table = digest.table("paths");
        IntStream.range(0, table.size())
                .forEach(row ->
                        read.definePath((int) table.get(row, 0), (int) table.get(row, 1), (int) table.get(row, 2)));
        return read;
    }

    private static Chare readChare(DataInput in) throws IOException {
        String type = in.readUTF();
        List<Integer> index = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            index.add(in.readInt());
        }
        return new Chare(type, List.copyOf(index));
    }

    private static void write(SourceLine line, DataOutput out) throws IOException {
        out.writeUTF(line.file());
        out.writeInt(line.line());
        out.writeInt(line.lastLine());
    }

    private static SourceLine readLine(DataInput in) throws IOException {
        return new SourceLine(in.readUTF(), in.readInt(), in.readInt());
    }
}
