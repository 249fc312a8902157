package org.commglyph.formats.pytorch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.Words;

/** A value of a JSON file or of a pickle. Asking for what it is not gives nothing, so readers need no checks. */
final class Tree {
    /** A missing value, and null. */
    static final Tree NONE = new Tree("");
    /** No file of PyTorch's comes near these. Values that are shared count each time that they are used. */
    static final int DEEPEST = 64;

    static final long MOST_VALUES = 1 << 25;

    private final Object value;
    private final List<Tree> items;
    private final Map<String, Tree> fields;
    private long values = 1;
    private int depth;
    /** It is part of another, and so complete. That rules out cycles. */
    private boolean isSealed;

    private Tree(Object value, List<Tree> items, Map<String, Tree> fields) {
        this.value = value;
        this.items = items;
        this.fields = fields;
    }

    /** A text, a number or a truth. */
    Tree(Object value) {
        this(value, List.of(), Map.of());
    }

    static Tree list() {
        return new Tree(List.class, new ArrayList<>(), Map.of());
    }

    static Tree map() {
        return new Tree(Map.class, List.of(), new HashMap<>());
    }

    /** @throws IllegalArgumentException with the cause, if this cannot take it */
    void add(Tree item) {
        adopt(item, List.class);
        items.add(item);
    }

    /** @throws IllegalArgumentException with the cause, if this cannot take it */
    void put(String key, Tree field) {
        adopt(field, Map.class);
        fields.put(key, field);
    }

    private void adopt(Tree part, Class<?> kind) {
        part.isSealed = true;
        if (value != kind || isSealed) {
            throw new IllegalArgumentException("it adds to what is no open " + (kind == List.class ? "list" : "map"));
        }
        values += part.values;
        depth = Math.max(depth, part.depth + 1);
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("values nest deeper than " + DEEPEST);
        }
        if (values > MOST_VALUES) {
            throw new IllegalArgumentException("more than " + Words.count(MOST_VALUES, "value"));
        }
    }

    Tree get(String key) {
        return fields.getOrDefault(key, NONE);
    }

    Tree get(int index) {
        return index < items.size() ? items.get(index) : NONE;
    }

    List<Tree> items() {
        return items;
    }

    Map<String, Tree> fields() {
        return fields;
    }

    boolean isList() {
        return value == List.class;
    }

    boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    /** Also of a number. */
    String text() {
        return value instanceof Class<?> ? "" : value.toString();
    }

    /** Also of a text that spells one. */
    long number(long otherwise) {
        long number = value instanceof Number own
                ? own.longValue()
                : text().isEmpty() ? Texts.INVALID : Texts.scaled(text(), 0);
        return number == Texts.INVALID ? otherwise : number;
    }
}
