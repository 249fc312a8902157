package org.commglyph.analysis.program;

import org.commglyph.trace.Messages;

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
    private int ownNeighbours;
    private long ownBytes;

    /** Returns whether that is another sender than before. */
    boolean turnTo(int rank) {
        if (rank == sender) {
            return false;
        }
        sender = rank;
        senders++;
        ownNeighbours = 0;
        ownBytes = 0;
        return true;
    }

    void add(long size, boolean isNewPartner, boolean leavesNode) {
        messages++;
        if (isNewPartner) {
            pairs++;
            neighbours = Math.max(neighbours, ++ownNeighbours);
        }
        if (size >= 0) {
            bytes = Messages.addSizes(bytes, size);
            ownBytes = Messages.addSizes(ownBytes, size);
            mostBytes = Math.max(mostBytes, ownBytes);
            bytesOffNode = Messages.addSizes(bytesOffNode, leavesNode ? size : 0);
            small += size <= Operation.Volume.SMALL ? 1 : 0;
            empty += size == 0 ? 1 : 0;
        }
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
