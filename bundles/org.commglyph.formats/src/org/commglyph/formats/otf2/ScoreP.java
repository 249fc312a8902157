package org.commglyph.formats.otf2;

/** What Score-P does differently. */
final class ScoreP {
    private ScoreP() {}

    /** It counts a buffer once for each rank that gets it, as if there were a message to each. */
    static long contribution(String operation, int peers, boolean isRoot, long sent, long received) {
        return switch (operation) {
            case "bcast" -> part(sent, peers);
            case "allreduce", "allgather", "allgatherv" -> partInPlaceOrNot(sent, peers);
            case "scan" ->
                (sent + received) % (peers + 1) == 0
                        ? (sent + received) / (peers + 1)
                        : part(sent + received, peers - 1);
            case "exscan" -> part(sent + received, peers - 1);
            // With MPI_IN_PLACE a root counts all blocks but its own.
            case "reduce", "gather" -> isRoot && sent == 0 ? part(received, peers - 1) : sent;
            case "scatter" -> received == 0 && peers > 1 ? part(sent, peers - 1) * peers : sent;
            default -> sent;
        };
    }

    private static long part(long bytes, int parts) {
        return parts > 0 && bytes % parts == 0 ? bytes / parts : bytes;
    }

    /** With MPI_IN_PLACE a rank leaves itself out. Only a size that is no whole number of ints gives that away. */
    private static long partInPlaceOrNot(long bytes, int peers) {
        boolean isInPlace = peers > 1
                && bytes % ((long) Integer.BYTES * peers) != 0
                && bytes % ((bytes % peers == 0 ? (long) Integer.BYTES : 1) * (peers - 1)) == 0;
        return part(bytes, isInPlace ? peers - 1 : peers);
    }
}
