package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;

/** Sums an operation's messages, which come sender after sender. */
final class VolumeSum {
    private long messages;
    private long bytes = Messages.UNKNOWN_SIZE;
    private long bytesOffNode;
    private long small;
    private long empty;
    private int senders;
    private long pairs;
    private int neighbours;
    private long mostBytes;

    private int sender = -1;
    private IntSet partners = new IntOpenHashSet();
    private long ownBytes;

    void add(int message, Trace trace) {
        int from = trace.messages().sender(message);
        int to = trace.messages().receiver(message);
        long size = trace.messages().bytes(message);
        if (from != sender) {
            sender = from;
            senders++;
            partners = new IntOpenHashSet();
            ownBytes = 0;
        }
        messages++;
        if (to != from && partners.add(to)) {
            pairs++;
            neighbours = Math.max(neighbours, partners.size());
        }
        if (size >= 0) {
            bytes = Messages.addSizes(bytes, size);
            ownBytes = Messages.addSizes(ownBytes, size);
            mostBytes = Math.max(mostBytes, ownBytes);
            boolean leavesNode = trace.nodes().areKnown()
                    && trace.nodes().of(from) != trace.nodes().of(to);
            bytesOffNode = Messages.addSizes(bytesOffNode, leavesNode ? size : 0);
            small += size <= Operation.Volume.SMALL ? 1 : 0;
            empty += size == 0 ? 1 : 0;
        }
    }

    /** Of other senders. */
    void addAll(VolumeSum other) {
        messages += other.messages;
        bytes = Messages.addSizes(bytes, other.bytes);
        bytesOffNode = Messages.addSizes(bytesOffNode, other.bytesOffNode);
        small += other.small;
        empty += other.empty;
        senders += other.senders;
        pairs += other.pairs;
        neighbours = Math.max(neighbours, other.neighbours);
        mostBytes = Math.max(mostBytes, other.mostBytes);
    }

    boolean hasAsMany(long count) {
        return messages >= count;
    }

    void addCollective(long size) {
        bytes = Messages.addSizes(bytes, size);
    }

    Operation.Volume toVolume(boolean knowsNodes) {
        return new Operation.Volume(
                messages,
                bytes,
                senders,
                neighbours,
                pairs,
                mostBytes,
                knowsNodes && messages > 0 && bytes >= 0 ? bytesOffNode : Messages.UNKNOWN_SIZE,
                small,
                empty);
    }
}
