package org.commglyph.trace.store;

import java.util.List;

/**
 * The sections of several stores as one. Of two with one name, the earlier store's counts. Names get a prefix first.
 */
public record Layers(String prefix, List<? extends Sections> stores) implements Sections {
    public static Layers of(Sections... stores) {
        return new Layers("", List.of(stores));
    }

    /** The last, if none has it. */
    private Sections holderOf(String name) {
        int at = 0;
        while (at + 1 < stores.size() && !stores.get(at).has(prefix + name)) {
            at++;
        }
        return stores.get(at);
    }

    @Override
    public boolean has(String name) {
        return holderOf(name).has(prefix + name);
    }

    @Override
    public IntColumn ints(String name) {
        return holderOf(name).ints(prefix + name);
    }

    @Override
    public LongColumn longs(String name) {
        return holderOf(name).longs(prefix + name);
    }

    @Override
    public <T> T get(String name, Class<T> kind) {
        return holderOf(name).get(prefix + name, kind);
    }

    @Override
    public <T> List<T> list(String name, Class<T> kind) {
        return holderOf(name).list(prefix + name, kind);
    }
}
