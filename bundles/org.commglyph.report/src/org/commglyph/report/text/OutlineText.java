package org.commglyph.report.text;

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
        return lines(run.patterns().all(), run.outline().nodes());
    }

    /** The leaves point into {@code patterns}. */
    public static List<String> lines(List<Pattern> patterns, List<Node> nodes) {
        return nodes.stream().flatMap(node -> linesOf(patterns, node)).toList();
    }

    private static Stream<String> linesOf(List<Pattern> patterns, Node node) {
        if (!(node instanceof Node.Loop loop)) {
            return Stream.of(name(patterns.get(((Node.Leaf) node).pattern())));
        }
        List<String> body = lines(patterns, loop.body());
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
