package org.commglyph.display.draw;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The colours of a theme, as ARGB.
 *
 * @param accent source links, wrap-around messages and the selection
 * @param edited the user's own colours, by the names of their {@link Key}s
 */
public record Palette(
        int paper, int ink, int muted, int rule, int accent, int exception, int late, Map<String, Integer> edited) {
    public static final Palette LIGHT =
            new Palette(0xFFFFFFFF, 0xFF161616, 0xFF666666, 0xFFC4C4C4, 0xFF1460B4, 0xFFD01C4B, 0xFF7A2E00, Map.of());
    public static final Palette DARK =
            new Palette(0xFF1E1F22, 0xFFF4F4F4, 0xFFAEB2B8, 0xFF5A5D63, 0xFF7DBBFF, 0xFFFF6B8E, 0xFFFFD166, Map.of());

    /**
     * On dark paper a fill keeps this share of its colour, so that light ink stands out. A pale one becomes as dark as
     * it was light.
     */
    private static final double DIMMED = 0.62;

    private static final int DARK_PALE = 0x37;
    private static final int PALE = 0xC0;

    /** For the program's leading functions, on white and on dark paper. They differ by over 15 in CIELAB. */
    public static final List<Integer> LEADING =
            List.of(0x82DCFA, 0xEEA0BE, 0xF4F4B2, 0x9AE2B8, 0xD0BEDC, 0x9AB2B2, 0xFAE8C4, 0xD6F4D6);

    private static final List<Integer> LEADING_ON_DARK =
            List.of(0x1A4A7A, 0x622C50, 0x6E5626, 0x1A502C, 0x382C56, 0x145C6E, 0x74564A, 0x32381A);

    public Palette with(Map<String, Integer> own) {
        return new Palette(paper, ink, muted, rule, accent, exception, late, Map.copyOf(own));
    }

    /** The colour of one of several runs or logs, from Paul Tol's bright scheme. */
    public int series(int index) {
        int[] hues = {0x4477AA, 0xEE6677, 0x228833, 0xCCBB44, 0x66CCEE, 0xAA3377, 0x888888};
        return Colours.mix(hues[index % hues.length], ink, (isDark() ? 0.2 : 0) + 0.3 * (index / hues.length % 3));
    }

    /** A key for each of several runs or logs. */
    public List<Key> legendOf(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(at -> new Key(names.get(at), series(at)))
                .toList();
    }

    /** The colour of the critical path. */
    public int path() {
        return isDark() ? 0xFF6FF0E0 : 0xFF6A1FB0;
    }

    /** The colour of waiting, where it is set against computing. */
    public int waiting() {
        return isDark() ? 0xFFE8743B : 0xFFD2572B;
    }

    public boolean isDark() {
        return paper == DARK.paper;
    }

    /** A key with the user's colour, or else with the theme's form of a colour for white paper. */
    public Key key(String name, int rgb) {
        return new Key(name, edited.getOrDefault(name, isDark() ? onDark(rgb) : 0xFF000000 | rgb));
    }

    private int onDark(int rgb) {
        int leading = LEADING.indexOf(rgb & 0xFFFFFF);
        boolean isPale = Math.min(rgb >> 16 & 0xFF, Math.min(rgb >> 8 & 0xFF, rgb & 0xFF)) > PALE;
        return leading >= 0
                ? 0xFF000000 | LEADING_ON_DARK.get(leading)
                : isPale ? darkened(rgb) : Colours.mix(paper, rgb, DIMMED);
    }

    /** This theme's form of a colour of the light one. */
    public int adopt(int light) {
        Map<Integer, Integer> roles = Map.of(LIGHT.ink, ink, LIGHT.rule, rule, LIGHT.accent, accent);
        return Colours.alpha(light) == 0
                ? light
                : roles.getOrDefault(light, key("", light).colour());
    }

    /** Keeps the tint. */
    private static int darkened(int rgb) {
        int mean = ((rgb >> 16 & 0xFF) + (rgb >> 8 & 0xFF) + (rgb & 0xFF)) / 3;
        return 0xFF000000 | rgb - 0x010101 * (mean - DARK_PALE + Math.max(0, mean - 0xE0) * 3 / 4);
    }

    /**
     * The colour at a share of a scale. It only ever moves away from the paper's lightness, so hue need not be seen.
     */
    public int ramp(double share) {
        int[] stops = isDark() ? new int[] {0x33304A, 0x9C3A66, 0xF28A2E} : new int[] {0xFFF3C4, 0xFBAE52, 0xD93A20};
        return share < 0.5
                ? Colours.mix(stops[0], stops[1], 2 * share)
                : Colours.mix(stops[1], stops[2], 2 * share - 1);
    }
}
