package org.commglyph.report.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Stored;

/** A figure as it is stored, in the light theme. It needs nothing of the trace that it is of. */
@Stored("Figure")
record StoredFigure(StoredAxis x, StoredAxis y, List<StoredFigure.Block> blocks, List<Key> legend) {
    /** An axis of more things than this is one of ranks. */
    private static final int MOST_NAMES = 512;

    /** @param link its place among the plot's */
    @Stored("Block")
    record Block(Span x, Span y, int colour, String label, String tip, int link) {
        static Block of(Figure.Block block, ToIntFunction<Link> links) {
            int link = links.applyAsInt(block.link().get());
            return new Block(
                    block.x(),
                    block.y(),
                    block.colour(),
                    block.label(),
                    block.tip().get(),
                    link);
        }

        Figure.Block restore(Palette palette, IntFunction<Link> links) {
            return new Figure.Block(x, y, palette.adopt(colour), label, this::tip, () -> links.apply(link));
        }
    }

    /** @param names those of a named axis from its start on; none for ranks */
    @Stored("Axis")
    record StoredAxis(
            Optional<Axis.Measured> measured, String title, Span range, List<String> names, boolean isAtStart) {
        static StoredAxis of(Axis axis) {
            if (!(axis instanceof Axis.Named named)) {
                return new StoredAxis(Optional.of((Axis.Measured) axis), "", axis.range(), List.of(), false);
            }
            Span range = named.range();
            int end = range.length() > MOST_NAMES ? 0 : (int) range.to() + (named.isAtStart() ? 1 : 0);
            List<String> names = IntStream.range((int) range.from(), end)
                    .mapToObj(named.names())
                    .toList();
            return new StoredAxis(Optional.empty(), named.title(), range, names, named.isAtStart());
        }

        Axis restore(Trace trace) {
            IntFunction<String> nameOf = at -> names.isEmpty() ? trace.nameOf(at) : names.get(at - (int) range.from());
            return measured.isPresent() ? measured.get() : new Axis.Named(title, range, nameOf, isAtStart);
        }
    }

    static StoredFigure of(Figure figure, ToIntFunction<Link> links) {
        List<Block> blocks =
                figure.blocks().stream().map(each -> Block.of(each, links)).toList();
        return new StoredFigure(StoredAxis.of(figure.x()), StoredAxis.of(figure.y()), blocks, figure.legend());
    }

    /** With at most so many of the rows that its y axis names. */
    StoredFigure first(int rows) {
        return rows >= y.range.to()
                ? this
                : new StoredFigure(
                        x,
                        new StoredAxis(y.measured, "the first " + rows, new Span(0, rows), y.names, y.isAtStart),
                        blocks.stream().filter(block -> block.y.to() <= rows).toList(),
                        legend);
    }

    Figure restore(Trace trace, Palette palette, IntFunction<Link> links) {
        return new Figure(
                x.restore(trace),
                y.restore(trace),
                blocks.stream().map(each -> each.restore(palette, links)).toList(),
                legend.stream()
                        .map(key -> new Key(key.name(), palette.adopt(key.colour())))
                        .toList());
    }
}
