package org.commglyph.formats.pytorch;

import org.apache.commons.lang3.ArrayUtils;
import org.commglyph.trace.Definitions;

/** A process group. There is one object for each. */
final class Group {
    static final Group UNKNOWN = new Group("", "", new int[0]);

    final String name;
    final String description;
    /** World ranks, by their places in the group. */
    int[] members;
    /** Whether no file lists its members, so that those are only the ranks that are seen to use it. */
    final boolean isGathered;

    int communicator = Definitions.UNKNOWN_COMMUNICATOR;

    Group(String name, String description, int[] members) {
        this.name = name;
        this.description = description;
        this.members = members;
        isGathered = members.length == 0;
    }

    /** {@link Launch#NONE} if it has no such place. */
    int rankAt(int place) {
        return place >= 0 && place < members.length ? members[place] : Launch.NONE;
    }

    int placeOf(int rank) {
        return ArrayUtils.indexOf(members, rank);
    }

    boolean isDefault() {
        return description.equals("default_pg") || name.equals("0");
    }
}
