package org.commglyph.analysis.formulas;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/**
 * Shifts that follow one another: a wavefront's offsets, along which ranks wait in turn, or a butterfly's exchanges.
 */
@Stored("Staged")
public record Chain(Kind kind, List<Direct> parts) implements Formula {
    public int stride(int part) {
        return parts.get(part).shift().orElseThrow().stride();
    }

    @Override
    public Optional<Teams> teams() {
        return parts.get(0).teams();
    }

    @Override
    public String title() {
        return kind == Kind.WAVEFRONT ? "Wavefront" : "Butterfly";
    }

    @Override
    public String detail() {
        if (kind == Kind.BUTTERFLY) {
            return Formula.join(
                    "strides " + stride(0) + " to " + stride(parts.size() - 1),
                    teams().map(Teams::label).orElse(""));
        }
        return IntStream.range(0, parts.size())
                .mapToObj(part -> (stride(part) > 0 ? "+" : "") + stride(part))
                .distinct()
                .collect(Collectors.joining(" and "));
    }
}
