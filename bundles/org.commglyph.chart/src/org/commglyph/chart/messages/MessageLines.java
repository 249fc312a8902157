package org.commglyph.chart.messages;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.analysis.filter.Sieve;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;

/** The exact line of each message that passes the filter and has an end on a rank in view. */
public final class MessageLines {
    /** Lines may cover this share of a strip so many pixels wide. */
    private static final double MOST_INK = 0.3;

    private static final int STRIP = 24;

    private final Scene scene;
    private final List<Wire> wires = new ArrayList<>();
    private final int limit;

    /** Stops when it has more than {@code limit} lines. */
    public MessageLines(Scene scene, Sieve sieve, int[] occurrences, int limit) {
        this.scene = scene;
        this.limit = limit;
        Occurrences all = scene.run().patterns().occurrences();
        int firstStep = IntStream.of(occurrences).map(all::firstStep).min().orElse(0);
        int lastStep = IntStream.of(occurrences).map(all::lastStep).max().orElse(-1);
        Steps steps = scene.run().steps();
        scene.rowsInView()
                .takeWhile(row -> isComplete())
                .filter(row -> scene.rows().lane(row).isEmpty())
                .map(scene.rows()::rank)
                .forEach(rank -> {
                    int end = steps.firstFrom(rank, lastStep + 1);
                    for (int move = steps.firstFrom(rank, firstStep); move < end && isComplete(); move++) {
                        boolean sends = steps.moves().kind(move).sends();
                        steps.moves().forEachMessage(move, message -> {
                            if ((sends || !isDrawnFromItsSend(message)) && sieve.passesMessage(message)) {
                                lineOf(scene, message).ifPresent(line -> wires.add(new Wire(message, line)));
                            }
                        });
                    }
                });
    }

    public boolean isComplete() {
        return wires.size() <= limit;
    }

    /** Whether the lines would blacken some stretch of time. */
    public boolean smear() {
        double[] ink = new double[scene.frame().width() / STRIP + 2];
        for (Wire wire : wires) {
            Shape.Line line = wire.line();
            int first = (int) Math.min(line.x1(), line.x2()) / STRIP;
            int last = (int) Math.max(line.x1(), line.x2()) / STRIP;
            double area = line.width() * Math.hypot(line.x2() - line.x1(), line.y2() - line.y1());
            IntStream.rangeClosed(first, last).forEach(strip -> ink[strip] += area / (last - first + 1));
        }
        return DoubleStream.of(ink)
                .anyMatch(area -> area > MOST_INK * STRIP * scene.frame().plotHeight());
    }

    public List<Wire> wires() {
        return wires;
    }

    private boolean isDrawnFromItsSend(int message) {
        Messages messages = scene.trace().messages();
        int row = scene.rows().rowOf(messages.sender(message));
        return messages.send(message) != Actions.NONE
                && row != Rows.HIDDEN
                && new Span(row, row + 1).overlaps(scene.frame().viewport().rows());
    }

    /**
     * The part of a message's line that is in the plot. Towards a hidden rank it is a stub, which ends with its own
     * row.
     */
    public static Optional<Shape.Line> lineOf(Scene scene, int message) {
        Frame frame = scene.frame();
        Messages messages = scene.trace().messages();
        Steps steps = scene.run().steps();

        long sent = messages.sendTime(message);
        // What corrected clocks still get wrong is their error, and not a message that runs backwards.
        long received =
                Math.max(messages.receiveTime(message), scene.trace().clocks().areCorrected() ? sent : Long.MIN_VALUE);
        Span across = frame.isLogical()
                ? new Span(frame.x(steps.ofSend(message) + 0.5), frame.x(steps.ofReceive(message) + 0.5))
                : new Span(frame.x(sent - scene.zero()), frame.x(received - scene.zero()));
        ThreadRows rows = new ThreadRows(scene);
        double sender = rows.middleOf(messages.sender(message), new Item.Message(message, false).call(scene.trace()));
        double receiver =
                rows.middleOf(messages.receiver(message), new Item.Message(message, true).call(scene.trace()));
        double fall = Math.signum(messages.receiver(message) - messages.sender(message));
        Span down = new Span(
                frame.y(Double.isNaN(sender) ? receiver - fall : sender),
                frame.y(Double.isNaN(receiver) ? sender + fall : receiver));
        Span inside = frame.clip(across, down);
        double from = Math.max(Double.isNaN(sender) ? 0.6 : 0, inside.from());
        double to = Math.min(Double.isNaN(receiver) ? 0.4 : 1, inside.to());
        double width = frame.rowHeight() < 3 ? 0.5 : frame.rowHeight() < 12 ? 1 : 1.3;
        return from < to
                ? Optional.of(new Shape.Line(
                        across.at(from), down.at(from), across.at(to), down.at(to), width, colour(scene, message)))
                : Optional.empty();
    }

    private static int colour(Scene scene, int message) {
        Messages messages = scene.trace().messages();
        int sender = messages.sender(message);
        int receiver = messages.receiver(message);
        int colour = scene.palette().ink();
        Formula formula = scene.run().patterns().ofMessage(message).formula();
        List<Direct> parts = formula instanceof Direct whole ? List.of(whole) : formula.parts();
        if (!parts.isEmpty() && parts.stream().noneMatch(part -> part.describes(sender, receiver))) {
            colour = scene.palette().exception();
        } else if (parts.stream().anyMatch(part -> part.wraps(sender, receiver))) {
            colour = scene.palette().accent();
        }
        return Colours.faded(colour, messages.evidence(message) == Messages.Evidence.RECORDED ? 0.9 : 0.6);
    }
}
