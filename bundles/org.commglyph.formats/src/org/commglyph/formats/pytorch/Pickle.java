package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** Reads a pickle as data. It knows only the opcodes that make plain values, and can name no class and call nothing. */
final class Pickle {
    static final int PROTOCOL = 0x80;
    private static final int LARGEST = 256 << 20;
    /** So many values may be made or remembered. It bounds the memory. */
    private static final int MOST_STEPS = 1 << 24;

    private static final String REFUSED = "0=POP 1=POP_MARK 2=DUP F=FLOAT I=INT L=LONG P=PERSID Q=BINPERSID "
            + "R=REDUCE S=STRING T=BINSTRING U=SHORT_BINSTRING V=UNICODE b=BUILD c=GLOBAL d=DICT g=GET i=INST l=LIST "
            + "o=OBJ p=PUT B=BINBYTES C=SHORT_BINBYTES \u0081=NEWOBJ \u0082=EXT1 \u0083=EXT2 \u0084=EXT4 \u008b=LONG4 "
            + "\u008d=BINUNICODE8 \u008e=BINBYTES8 \u008f=EMPTY_SET \u0090=ADDITEMS \u0091=FROZENSET \u0092=NEWOBJ_EX "
            + "\u0093=STACK_GLOBAL \u0096=BYTEARRAY8 \u0097=NEXT_BUFFER \u0098=READONLY_BUFFER";

    private final ByteBuffer bytes;
    private final List<Tree> stack = new ArrayList<>();
    private final IntArrayList marks = new IntArrayList();
    private final Int2ObjectOpenHashMap<Tree> memo = new Int2ObjectOpenHashMap<>();

    private Pickle(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** @throws EOFException if it is cut short */
    static Tree read(InputStream in, Path file) throws IOException {
        byte[] bytes = in.readNBytes(LARGEST + 1);
        if (bytes.length > LARGEST) {
            throw new TraceException(file, "a dump has at most " + (LARGEST >> 20) + " MiB");
        }
        Pickle pickle = new Pickle(bytes);
        int at = 0;
        try {
            for (int steps = 0; steps < MOST_STEPS; steps++) {
                at = pickle.bytes.position();
                int opcode = pickle.bytes.get() & 0xff;
                if (opcode == '.') {
                    return pickle.top();
                }
                pickle.perform(opcode);
            }
            throw new IllegalArgumentException("more than " + Words.count(MOST_STEPS, "opcode"));
        } catch (BufferUnderflowException e) {
            throw new EOFException();
        } catch (IllegalArgumentException e) {
            throw new TraceException(file + ", byte " + at, String.valueOf(e.getMessage()));
        }
    }

    private void perform(int opcode) {
        switch (opcode) {
            case PROTOCOL -> bytes.get();
            // FRAME only announces a length.
            case 0x95 -> bytes.getLong();
            case '(' -> mark();
            case 'q' -> memo.put(bytes.get() & 0xff, top());
            case 'r' -> memo.put(bytes.getInt(), top());
            case 0x94 -> memo.put(memo.size(), top());
            case 'h' -> recall(bytes.get() & 0xff);
            case 'j' -> recall(bytes.getInt());
            case 'a' -> append(stack.size() - 1);
            case 'e' -> append(popMark());
            case 's' -> setItems(stack.size() - 2);
            case 'u' -> setItems(popMark());
            case 't' -> makeTuple(popMark());
            case 0x85, 0x86, 0x87 -> makeTuple(stack.size() - (opcode - 0x84));
            default -> stack.add(valueOf(opcode));
        }
    }

    private Tree valueOf(int opcode) {
        return switch (opcode) {
            case '}' -> Tree.map();
            case ']', ')' -> Tree.list();
            case 'N' -> Tree.NONE;
            case 0x88, 0x89 -> new Tree(opcode == 0x88);
            case 'K' -> new Tree(bytes.get() & 0xff);
            case 'M' -> new Tree(bytes.getShort() & 0xffff);
            case 'J' -> new Tree(bytes.getInt());
            case 0x8a -> integer(take(bytes.get() & 0xff));
            case 'G' -> new Tree(Double.longBitsToDouble(Long.reverseBytes(bytes.getLong())));
            case 'X' -> new Tree(new String(take(bytes.getInt()), StandardCharsets.UTF_8));
            case 0x8c -> new Tree(new String(take(bytes.get() & 0xff), StandardCharsets.UTF_8));
            default ->
                throw new IllegalArgumentException(Stream.of(REFUSED.split(" "))
                        .filter(each -> each.charAt(0) == opcode)
                        .map(each -> "the opcode " + each.substring(2) + " is refused: a dump holds only plain data")
                        .findFirst()
                        .orElse("0x%02x is no opcode of a pickle".formatted(opcode)));
        };
    }

    private byte[] take(int length) {
        if (length < 0 || length > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] taken = new byte[length];
        bytes.get(taken);
        return taken;
    }

    /** Its lowest 64 bits. */
    private static Tree integer(byte[] lowestFirst) {
        long value = 0;
        for (int at = lowestFirst.length - 1; at >= 0; at--) {
            value = value << Byte.SIZE | (at == lowestFirst.length - 1 ? lowestFirst[at] : lowestFirst[at] & 0xff);
        }
        return new Tree(value);
    }

    private void mark() {
        if (marks.size() == Tree.DEEPEST) {
            throw new IllegalArgumentException("values nest deeper than " + Tree.DEEPEST);
        }
        marks.add(stack.size());
    }

    private int popMark() {
        return marks.isEmpty() ? -1 : marks.popInt();
    }

    private void recall(int index) {
        Tree known = memo.get(index);
        if (known == null) {
            throw new IllegalArgumentException("it recalls what was never remembered");
        }
        stack.add(known);
    }

    /** The top of the stack from a place on, with at least so many values below that. */
    private List<Tree> from(int place, int below) {
        if (place < below || place > stack.size()) {
            throw new IllegalArgumentException("the opcode lacks its values");
        }
        return stack.subList(place, stack.size());
    }

    private Tree top() {
        return from(stack.size() - 1, 0).get(0);
    }

    private void append(int place) {
        List<Tree> items = from(place, 1);
        items.forEach(stack.get(place - 1)::add);
        items.clear();
    }

    private void setItems(int place) {
        List<Tree> pairs = from(place, 1);
        for (int at = 0; at + 1 < pairs.size(); at += 2) {
            stack.get(place - 1).put(pairs.get(at).text(), pairs.get(at + 1));
        }
        pairs.clear();
    }

    private void makeTuple(int place) {
        Tree tuple = Tree.list();
        List<Tree> items = from(place, 0);
        items.forEach(tuple::add);
        items.clear();
        stack.add(tuple);
    }
}
