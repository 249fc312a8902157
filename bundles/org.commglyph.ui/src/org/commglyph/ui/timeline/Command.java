package org.commglyph.ui.timeline;

import java.util.Locale;
import java.util.regex.Pattern;

/** The Communication view's commands. Each has the id "org.commglyph.ui." and its name in camel case, in plugin.xml. */
public enum Command {
    BACK("back"),
    FORWARD("forward"),
    GO_TO(""),
    ZOOM_IN_TIME("time-in"),
    ZOOM_OUT_TIME("time-out"),
    ZOOM_IN_ROWS("ranks-in"),
    ZOOM_OUT_ROWS("ranks-out"),
    ZOOM_TO_SELECTION(""),
    SHOW_ALL("all"),
    TYPICAL_ITERATION("iteration"),
    PREVIOUS_ITERATION(""),
    NEXT_ITERATION(""),
    SWITCH_AXIS(""),
    PREVIOUS_OCCURRENCE(""),
    NEXT_OCCURRENCE(""),
    NEXT_MESSAGE(""),
    OTHER_END(""),
    GO_TO_CAUSE(""),
    EXPAND(""),
    FILTER("filter"),
    CLEAR_FILTER(""),
    FIND("find"),
    FIND_NEXT(""),
    FIND_PREVIOUS(""),
    CRITICAL_PATH("path"),
    LENS("lens"),
    LEGEND("legend"),
    OPEN_SOURCE(""),
    OPEN_RECEIVE(""),
    PROPERTIES(""),
    ADD_BOOKMARK(""),
    EDIT_COLOURS(""),
    SAVE_IMAGE("");

    /** Empty if it has none. */
    final String icon;

    Command(String icon) {
        this.icon = icon;
    }

    public String id() {
        return "org.commglyph.ui."
                + Pattern.compile("_(.)")
                        .matcher(name().toLowerCase(Locale.ROOT))
                        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }
}
