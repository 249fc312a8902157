package org.commglyph.chart.colour;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.trace.Function;
import org.commglyph.trace.FunctionGroup;

/**
 * The standard colours, as RGB on white paper. Each depends only on a name, so it is the same in every trace, unless a
 * function that takes more time has it. A group of functions has a hue, and its members shades. The hues start from
 * Paul Tol's light scheme, and are moved so that any two groups differ for each kind of dichromat.
 */
public final class Hues {
    static final int NEUTRAL = 0xE9E7E4;

    private static final int[] OWN = {0xD5DCE4, 0xDCE3CF, 0xECE4C8, 0xD8D3CB, 0xE3D5DC, 0xCDDCD6, 0xDBD8EC};

    private static final int[] ENTRIES = {
        0x77AADD, 0xEE8866, 0xEEDD88, 0xFFAABB, 0x99DDFF, 0x44BB99, 0xBBCC33, 0xD9A066, 0xB79BE0
    };
    private static final int SHADES = 6;

    private Hues() {}

    static int of(FunctionGroup group) {
        return switch (group) {
            case APPLICATION -> NEUTRAL;
            case SEND -> 0x5CB895;
            case RECEIVE -> 0xEBA068;
            case COLLECTIVE -> 0x85A8CC;
            case OTHER_MPI -> 0x797A7A;
            case THREADS -> 0xAAAA00;
        };
    }

    /**
     * The colour of one of the functions that take most time. Each takes that of its name, or else the next that is
     * free.
     */
    static OptionalInt ofLeading(Function function, List<String> byTime, boolean areEntries) {
        int count = areEntries ? ENTRIES.length : Palette.LEADING.size();
        BitSet taken = new BitSet();
        for (String name : byTime.subList(0, Math.min(count, byTime.size()))) {
            int choice = Math.floorMod(name.hashCode(), count);
            choice = taken.nextClearBit(choice) < count ? taken.nextClearBit(choice) : taken.nextClearBit(0);
            taken.set(choice);
            if (name.equals(function.name())) {
                return OptionalInt.of(areEntries ? ENTRIES[choice] : Palette.LEADING.get(choice));
            }
        }
        return OptionalInt.empty();
    }

    static int of(Function function) {
        String name = function.name();
        FunctionGroup group = FunctionGroup.of(function);
        return switch (function.role()) {
            case SEND -> 0x2BC493;
            case RECEIVE -> 0xEA835E;
            case IRECEIVE -> 0xFFC78B;
            case SENDRECV -> 0xEFD65B;
            case COLLECTIVE ->
                name.endsWith("arrier")
                        ? 0x9092E2
                        : name.matches("(?i).*all_?reduce")
                                ? 0x98C4FF
                                : name.matches("(?i).*all_?(gather|to).*") ? 0x7899D6 : of(group);
            default ->
                group != FunctionGroup.APPLICATION || function.isAnonymous()
                        ? of(group)
                        : OWN[Math.floorMod(name.hashCode(), OWN.length)];
        };
    }

    /** A Charm++ run has no MPI calls to set off, so its entry methods have shades of the strong hues. */
    static int ofEntry(Function function) {
        int choice = Math.floorMod(function.name().hashCode(), 2 * ENTRIES.length);
        int hue = ENTRIES[choice % ENTRIES.length];
        return function.name().isEmpty() || !function.isUseful()
                ? of(function)
                : new int[] {Colours.mix(hue, 0xFFFFFF, 0.35), Colours.mix(hue, 0, 0.18)}[choice / ENTRIES.length];
    }

    /** A hue of Paul Tol's light scheme for the kind, in a shade for the points, the stride or the name. */
    static int of(Formula formula, String name) {
        boolean isGrouped = formula.shift().filter(Shift::isGrouped).isPresent();
        int hue = formula instanceof Collective
                ? 0x99DDFF
                : switch (formula.kind()) {
                    case OFFSET -> isGrouped ? 0xEEDD88 : 0x77AADD;
                    case RING -> isGrouped ? 0x44BB99 : 0xEE8866;
                    case EXCHANGE, BUTTERFLY, TRANSPOSE -> 0xFFAABB;
                    case STENCIL, GRID_SHIFT, WAVEFRONT -> 0xBBCC33;
                    default -> 0xAAAA00;
                };
        int variant = formula instanceof Stencil stencil
                ? stencil.points()
                : formula.shift().map(Shift::stride).orElse(name.hashCode());
        // Neighbouring numbers get shades that lie apart.
        int shade = new int[] {-1, 0, 2, -2, 3, 1}[Math.floorMod(variant, SHADES)];
        return shade > 0 ? Colours.mix(hue, 0xFFFFFF, 0.17 * shade) : Colours.mix(hue, 0, -0.15 * shade);
    }

    public static Key keyOf(Palette palette, Function function, Run run) {
        boolean isCharm = run.trace().isCharm();
        Key key = palette.key(
                function.label(),
                ofLeading(function, run.functionsByTime(), isCharm).orElse(isCharm ? ofEntry(function) : of(function)));
        return palette.edited().containsKey(key.name())
                ? key
                : new Key(key.name(), palette.edited().getOrDefault(function.recordedName(), key.colour()));
    }

    public static Key keyOf(Palette palette, Formula formula) {
        String name = formula instanceof Collective ? formula.title() : formula.label();
        return palette.key(name, of(formula, name));
    }
}
