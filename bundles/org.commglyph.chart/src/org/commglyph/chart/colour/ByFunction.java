package org.commglyph.chart.colour;

import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.Interned;

/** Colours a call by its function, or by that's group. */
record ByFunction(List<Key> keys, int[] keyOfPath) implements Rule {
    static ByFunction of(Run run, boolean byGroup, Palette palette) {
        Definitions definitions = run.trace().definitions();
        Interned<Key> keys = new Interned<>();
        int[] ofFunction = IntStream.range(0, definitions.functionCount())
                .mapToObj(definitions::function)
                .map(function -> byGroup
                        ? palette.key(FunctionGroup.of(function).label(), Hues.of(FunctionGroup.of(function)))
                        : Hues.keyOf(palette, function, run))
                .mapToInt(keys::idOf)
                .toArray();
        return new ByFunction(
                keys.values(),
                IntStream.range(0, definitions.pathCount())
                        .map(path -> ofFunction[definitions.functionOf(path)])
                        .toArray());
    }

    @Override
    public int keyOf(Cell cell) {
        return keyOfPath[cell.path];
    }
}
