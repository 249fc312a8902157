package org.commglyph.trace;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions.Communicator;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.digest.NumberTable;

/** Writes and reads {@link Definitions}: in a store, and in a digest, whose layout must stay. */
public record KeptDefinitions(Definitions names) {
    public void writeTo(DataOutput out) throws IOException {
        write(names.functions.values(), out);
    }

    /** With the functions' {@link SourceNames}. */
    public void writeAsInSource(DataOutput out) throws IOException {
        write(SourceNames.of(names), out);
    }

    private void write(List<Function> functions, DataOutput out) throws IOException {
        out.writeInt(names.functionCount());
        for (Function function : functions) {
            out.writeUTF(function.name());
            out.writeUTF(function.recordedName());
            out.writeByte(function.role().ordinal());
            write(function.definition(), out);
        }
        out.writeInt(names.lines.values().size());
        for (SourceLine line : names.lines.values()) {
            write(line, out);
        }
        out.writeInt(names.communicators.size() - 1);
        for (int id = 1; id < names.communicators.size(); id++) {
            out.writeLong(names.communicatorKeys.values().get(id));
            out.writeUTF(names.communicator(id).name());
            out.writeInt(names.communicator(id).size());
        }
        out.writeInt(names.chares.values().size());
        for (Chare chare : names.chares.values()) {
            out.writeUTF(chare.type());
            out.writeInt(chare.index().size());
            for (int coordinate : chare.index()) {
                out.writeInt(coordinate);
            }
        }
        out.writeInt(names.arrays().size());
        for (ChareArray array : names.arrays()) {
            out.writeUTF(array.name());
            out.writeInt(array.first());
            out.writeInt(array.end());
        }
        out.writeInt(names.pathCount() - 1);
        for (int path = 1; path < names.pathCount(); path++) {
            out.writeInt(names.parent(path));
            out.writeInt(names.functionOf(path));
            out.writeInt(names.pathLines.getInt(path));
        }
    }

    public static Definitions readFrom(DataInput in) throws IOException {
        Definitions read = new Definitions();
        for (int left = in.readInt(); left > 0; left--) {
            read.define(new Function(in.readUTF(), in.readUTF(), Role.values()[in.readByte()], readLine(in)));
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
                        names.functions.values(),
                        names.lines.values(),
                        names.communicators.subList(1, names.communicators.size()),
                        names.chares.values(),
                        names.arrays()));
        NumberTable table = new NumberTable(3);
        IntStream.range(1, names.pathCount())
                .forEach(path -> table.add(names.parent(path), names.functionOf(path), names.pathLines.getInt(path)));
        digest.putTable("paths", table);
    }

    public static Definitions of(Digest digest) {
        Definitions read = new Definitions();
        Kept kept = digest.get("definitions", Kept.class);
        // Version 1 had few roles, and went by the names for the rest. Its ids must stay, and so does each spelling.
        kept.functions.forEach(each -> read.define(
                digest.version() > 1
                        ? each
                        : new Function(
                                each.name(),
                                each.recordedName(),
                                Function.named(each.name(), each.definition()).role(),
                                each.definition())));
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
