package org.commglyph.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/**
 * An operation's calls take long to move its data.
 *
 * @param type what is most likely to help
 * @param sized the messages whose sizes are known
 */
record Transfer(
        Finding.Type type, Operation operation, String during, String amount, long messages, long sized, long bytes)
        implements Fact {
    private static final int MOST = 3;

    private static final int MANY = 100;

    private static final int FEWEST_RANKS = 4;

    static void find(Inquiry inquiry) {
        List<Operation> inOrder = inquiry.structure.operations().stream()
                .filter(operation -> inquiry.costs.all().stream().anyMatch(costs -> costs.timesOf(operation) > 0))
                .sorted(Comparator.comparingLong(operation -> -inquiry.open(operation, Account.MOVING_DATA)))
                .toList();
        Stream.concat(
                        inOrder.stream()
                                .filter(operation -> inquiry.isNotable(inquiry.open(operation, Account.MOVING_DATA)))
                                .limit(MOST),
                        inOrder.stream()
                                .filter(operation -> isHandWritten(inquiry, operation))
                                .limit(MOST))
                .distinct()
                .toList()
                .forEach(operation -> add(inquiry, operation));
    }

    private static void add(Inquiry inquiry, Operation operation) {
        PhaseCosts home = inquiry.homeOf(operation, Account.MOVING_DATA);
        long cost = inquiry.takeAll(operation, Account.MOVING_DATA);
        long messages = inquiry.costs.sum(operation, OperationCost::messages);
        long bytes = inquiry.costs.sum(operation, OperationCost::bytes);

        Finding.Where where = inquiry.at(home, operation);
        inquiry.add(
                new Transfer(
                        typeOf(inquiry, operation, cost),
                        operation,
                        inquiry.whereMost(operation, Account.MOVING_DATA),
                        inquiry.amount(cost),
                        messages,
                        messages - inquiry.costs.sum(operation, OperationCost::unsized),
                        bytes),
                cost,
                new Finding.Where(
                        home.of(operation).longestCall(),
                        where.phase(),
                        where.operation(),
                        where.pattern(),
                        where.sources()));
    }

    private static Finding.Type typeOf(Inquiry inquiry, Operation operation, long cost) {
        Operation.Volume volume = operation.volume();
        if (isHandWritten(inquiry, operation)) {
            return Finding.Type.HAND_WRITTEN_COLLECTIVE;
        }
        if (volume.messages() >= MANY
                && volume.bytes() >= 0
                && volume.small() >= Threshold.BULK * volume.messages()
                && Threshold.GOOD_PART * volume.bytes() <= Operation.Volume.SMALL * volume.messages()) {
            return Finding.Type.SMALL_MESSAGES;
        }
        // There is enough computing to hide half of it behind.
        return operation.kind().isHalo()
                        && !operation.isCollective()
                        && Threshold.VASTLY * inquiry.costs.sum(operation, OperationCost::overlapped)
                                < Math.min(cost, inquiry.accounts.of(Account.COMPUTING))
                        && 2 * inquiry.accounts.of(Account.COMPUTING) >= cost
                ? Finding.Type.NO_OVERLAP
                : Finding.Type.TRANSFER;
    }

    private static boolean isHandWritten(Inquiry inquiry, Operation operation) {
        return !inquiry.trace.isCharm()
                && !operation.isCollective()
                && !collectiveFor(operation).isEmpty()
                && operation.patterns().stream()
                        .anyMatch(pattern -> pattern.ranks() >= FEWEST_RANKS
                                && pattern.formula().kind() != Kind.TRANSPOSE);
    }

    private static String collectiveFor(Operation operation) {
        return switch (operation.kind()) {
            case BROADCAST ->
                operation.patterns().get(0).formula().kind() == Kind.ONE_TO_ALL
                        ? "MPI_Bcast or MPI_Scatter"
                        : "MPI_Bcast";
            case SCATTER -> "MPI_Scatterv";
            case REDUCTION -> "MPI_Allreduce or MPI_Reduce";
            case GATHER -> "MPI_Gather or MPI_Allgather";
            case ALL_TO_ALL, TRANSPOSE -> "MPI_Alltoall";
            default -> "";
        };
    }

    @Override
    public String sentence() {
        String opening = Words.capital(operation.toString()) + during;
        String volume = messages == 0
                ? bytes > 0 ? ", for " + Words.bytes(bytes) : ""
                : ", for " + Words.count(messages, "message")
                        + (bytes < 0 ? "" : " of " + Words.bytes(bytes / Math.max(1, sized)) + " on average");
        Operation.Volume all = operation.volume();
        String empty = all.empty() >= Threshold.GOOD_PART * all.messages() && all.empty() > 0
                ? " " + Words.percent((double) all.empty() / all.messages()) + " of them are empty."
                : "";
        return opening
                + (type == Finding.Type.HAND_WRITTEN_COLLECTIVE
                        ? " is a collective written by hand. It takes "
                        : " takes ")
                + amount + " besides any waiting" + volume
                + (type == Finding.Type.NO_OVERLAP ? ", and no rank computes meanwhile." : ".") + empty;
    }

    @Override
    public String advice() {
        return switch (type) {
            case HAND_WRITTEN_COLLECTIVE -> collectiveFor(operation) + " may do the same in less time.";
            case SMALL_MESSAGES -> "Latency is the cost: send fewer and larger messages, and none that is empty.";
            case NO_OVERLAP -> "Post the messages, compute the interior, and only then wait.";
            default ->
                operation.kind() == OperationKind.REDUCTION
                                && operation.inWords().startsWith("MPI_")
                        ? "Reduce less often, or overlap it with computing by MPI_Iallreduce."
                        : "Do it less often or with less data, or overlap it with computing.";
        };
    }
}
