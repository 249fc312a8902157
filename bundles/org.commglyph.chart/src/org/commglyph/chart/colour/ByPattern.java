package org.commglyph.chart.colour;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Program;

/** Colours a call by the pattern of its first message. A collective's is known by its function. */
final class ByPattern implements Rule {
    private static final int NONE = 0;

    private final Run run;
    private final Interned<Key> keys;
    private final int[] keyOfPattern;
    private final Map<String, Integer> keyOfCollective = new HashMap<>();

    ByPattern(Run run, Palette palette) {
        this.run = run;
        keys = new Interned<>(palette.key("no pattern", Hues.NEUTRAL));
        keyOfPattern = new int[run.patterns().all().size()];
        for (Pattern pattern : run.patterns().all()) {
            Formula formula = pattern.formula();
            keyOfPattern[pattern.index()] = keys.idOf(Hues.keyOf(palette, formula));
            if (formula instanceof Collective collective) {
                keyOfCollective.put(collective.name(), keyOfPattern[pattern.index()]);
            }
        }
    }

    @Override
    public List<Key> keys() {
        return keys.values();
    }

    @Override
    public int keyOf(Cell cell) {
        Actions actions = run.trace().actions();
        for (int action : cell.actions(run)) {
            if (actions.kind(action).hasMessage()) {
                return keyOfPattern[
                        run.patterns().ofMessage(actions.message(action)).index()];
            }
            if (actions.kind(action) == Program.Kind.COLLECTIVE) {
                return keyOfCollective.getOrDefault(
                        run.trace().function(actions.call(action)).name(), NONE);
            }
        }
        return NONE;
    }
}
