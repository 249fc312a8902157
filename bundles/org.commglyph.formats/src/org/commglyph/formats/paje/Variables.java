package org.commglyph.formats.paje;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import org.commglyph.builder.SampleLog;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Series;
import org.commglyph.trace.store.Backlog;
import org.commglyph.trace.store.PairIds;

/** Makes {@link Row}s of a Paje file's variables and point events, and then samples of those. */
final class Variables {
    /** Two types may have one name, and still have a value each. */
    private record Variable(int type, String name, Series.Kind kind) {}

    private final Interned<Container> owners = new Interned<>();
    private final Interned<Variable> variables = new Interned<>();

    /** By owner and variable. */
    private final Long2DoubleOpenHashMap values = new Long2DoubleOpenHashMap();

    void mark(Container owner, Type type, Event event) {
        Variable mark = new Variable(type.id(), type.name() + ": " + type.valueOf(event), Series.Kind.MARK);
        add(Row.SAMPLE, owner, mark, 0, event);
    }

    /** Returns whether the event has a value. */
    boolean change(Container owner, Type type, Event event) {
        EventDefinition.Kind kind = event.definition.kind();
        double value = Texts.decimal(event.text(Field.VALUE));
        if (!Double.isNaN(value)) {
            add(
                    kind == EventDefinition.Kind.SET_VARIABLE ? Row.SAMPLE : Row.GAIN,
                    owner,
                    new Variable(type.id(), type.name(), Series.Kind.COUNTER),
                    kind == EventDefinition.Kind.SUB_VARIABLE ? -value : value,
                    event);
        }
        return !Double.isNaN(value);
    }

    private void add(Row row, Container owner, Variable variable, double value, Event event) {
        long key = PairIds.pack(event.line.idOf(owners, owner), event.line.idOf(variables, variable));
        event.add(-1, row, key, Double.doubleToRawLongBits(value));
    }

    /** Adds up the rows from one on. A container without a location gives its name to its series. */
    void survey(Backlog backlog, int from, SampleLog samples) {
        for (int row = from; row < backlog.size() && !owners.values().isEmpty(); row++) {
            Row kind = Row.of(backlog, row);
            if (kind == Row.SAMPLE || kind == Row.GAIN) {
                long key = backlog.first(row);
                Container owner = owners.values().get(PairIds.first(key));
                Variable variable = variables.values().get((int) key);
                double value = Double.longBitsToDouble(backlog.second(row)) + (kind == Row.GAIN ? values.get(key) : 0);
                if (variable.kind == Series.Kind.COUNTER) {
                    values.put(key, value);
                }
                int series = samples.define(
                        owner.location == Container.NONE ? owner.name + " " + variable.name : variable.name,
                        variable.kind == Series.Kind.MARK ? "ns" : "",
                        variable.kind);
                samples.add(owner.location, backlog.time(row), series, value);
            }
        }
    }
}
