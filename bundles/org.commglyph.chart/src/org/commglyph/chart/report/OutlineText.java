package org.commglyph.chart.report;

import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Pattern;

/** A run's outline as lines of text. */
public final class OutlineText {
    /** A loop of so few characters takes one line. */
    private static final int SHORT_LOOP = 90;

    private OutlineText() {}

    public static List<String> lines(Run run) {
        return run.outline().nodes().stream().flatMap(node -> lines(run, node)).toList();
    }

    private static Stream<String> lines(Run run, Node node) {
        if (!(node instanceof Node.Loop loop)) {
            return Stream.of(name(run.patterns().all().get(((Node.Leaf) node).pattern())));
        }
        List<String> body =
                loop.body().stream().flatMap(child -> lines(run, child)).toList();
        if (body.size() == 1) {
            return Stream.of(loop.count() + " × " + body.get(0));
        }
        if (body.size() == loop.body().size()
                && body.stream().mapToInt(String::length).sum() <= SHORT_LOOP) {
            return Stream.of(loop.count() + " × [" + String.join("; ", body) + "]");
        }
        return Stream.of(Stream.of(loop.count() + " × ["), body.stream().map(line -> "  " + line), Stream.of("]"))
                .flatMap(lines -> lines);
    }

    public static String name(Pattern pattern) {
        return (pattern.formula().label() + "  " + pattern.sourceLabel()).strip();
    }
}
