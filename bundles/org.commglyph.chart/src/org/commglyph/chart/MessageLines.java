package org.commglyph.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;

/** The exact line of each message that has an end on a rank in view. */
final class MessageLines {
    /** Lines may cover this share of a strip so many pixels wide. */
    private static final double MOST_INK = 0.3;

    private static final int STRIP = 24;

    private final Run run;
    private final Frame frame;
    private final List<Shape.Line> lines = new ArrayList<>();
    private final Messages messages;
    private final int firstRank;
    private final int endRank;
    private final int limit;

    /** Stops when it has more than {@code limit} lines. */
    MessageLines(Run run, Frame frame, int[] occurrences, int limit) {
        this.run = run;
        this.frame = frame;
        this.limit = limit;
        messages = run.trace().messages();
        firstRank = (int) frame.viewport().ranks().from();
        endRank = Math.min(
                run.trace().ranks(), (int) Math.ceil(frame.viewport().ranks().to()));
        int firstStep = IntStream.of(occurrences)
                .map(run.patterns().occurrences()::firstStep)
                .min()
                .orElse(0);
        int lastStep = IntStream.of(occurrences)
                .map(run.patterns().occurrences()::lastStep)
                .max()
                .orElse(-1);
        Steps steps = run.steps();
        for (int rank = firstRank; rank < endRank; rank++) {
            int end = steps.firstFrom(rank, lastStep + 1);
            for (int operation = steps.firstFrom(rank, firstStep); operation < end && isComplete(); operation++) {
                boolean sends = steps.operations().kind(operation).sends();
                steps.operations().forEachMessage(operation, message -> {
                    if (sends || !isDrawnFromItsSend(message)) {
                        add(message);
                    }
                });
            }
        }
    }

    boolean isComplete() {
        return lines.size() <= limit;
    }

    /** Whether the lines would blacken some stretch of time. */
    boolean smear() {
        double[] ink = new double[frame.width() / STRIP + 2];
        for (Shape.Line line : lines) {
            int first = (int) Math.min(line.x1(), line.x2()) / STRIP;
            int last = (int) Math.max(line.x1(), line.x2()) / STRIP;
            double area = line.width() * Math.hypot(line.x2() - line.x1(), line.y2() - line.y1());
            IntStream.rangeClosed(first, last).forEach(strip -> ink[strip] += area / (last - first + 1));
        }
        return DoubleStream.of(ink).anyMatch(area -> area > MOST_INK * STRIP * frame.plotHeight());
    }

    List<Shape.Line> shapes() {
        return lines;
    }

    private boolean isDrawnFromItsSend(int message) {
        return messages.send(message) != Actions.NONE
                && messages.sender(message) >= firstRank
                && messages.sender(message) < endRank;
    }

    private void add(int message) {
        long origin = run.trace().summary().start();
        double x1 =
                frame.x(frame.isLogical() ? run.steps().ofSend(message) + 0.5 : messages.sendTime(message) - origin);
        double x2 = frame.x(
                frame.isLogical() ? run.steps().ofReceive(message) + 0.5 : messages.receiveTime(message) - origin);
        Span across = new Span(x1, x2);
        ThreadRows threads = new ThreadRows(run.trace(), frame);
        Span down = new Span(
                frame.y(threads.middleOf(messages.sender(message), messages.send(message))),
                frame.y(threads.middleOf(messages.receiver(message), messages.receive(message))));
        Span inColumns = inside(across, frame.columns());
        Span inRows = inside(down, frame.rows());
        double from = Math.max(inColumns.from(), inRows.from());
        double to = Math.min(inColumns.to(), inRows.to());
        if (from < to) {
            double width = frame.rowHeight() < 3 ? 0.5 : frame.rowHeight() < 12 ? 1 : 1.3;
            shapes().add(new Shape.Line(
                    across.at(from), down.at(from), across.at(to), down.at(to), width, colour(message)));
        }
    }

    /** The shares of a path, from 0 to 1, between which it is within the bounds. */
    private static Span inside(Span path, Span bounds) {
        if (path.length() == 0) {
            return new Span(0, bounds.contains(path.from()) ? 1 : 0);
        }
        double one = path.shareOf(bounds.from());
        double other = path.shareOf(bounds.to());
        return new Span(Math.max(0, Math.min(one, other)), Math.min(1, Math.max(one, other)));
    }

    private int colour(int message) {
        int sender = messages.sender(message);
        int receiver = messages.receiver(message);
        int colour = Palette.INK;
        Formula formula =
                run.patterns().of(run.patterns().occurrences().of(message)).formula();
        List<Direct> parts = formula instanceof Direct whole ? List.of(whole) : formula.parts();
        if (!parts.isEmpty() && parts.stream().noneMatch(part -> part.describes(sender, receiver))) {
            colour = Palette.EXCEPTION;
        } else if (parts.stream().anyMatch(part -> part.wraps(sender, receiver))) {
            colour = Palette.ACCENT;
        }
        return Colours.faded(colour, messages.evidence(message) == Messages.Evidence.RECORDED ? 0.9 : 0.6);
    }
}
