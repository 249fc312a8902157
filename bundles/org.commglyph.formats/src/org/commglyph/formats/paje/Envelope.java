package org.commglyph.formats.paje;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.trace.Messages;

/** What a link's value tells of its message: EZTrace, and our own export, write "len=800, tag=0" there. */
public record Envelope(long bytes, int tag) {
    private static final Pattern LENGTH = Pattern.compile("\\blen=(\\d{1,18})\\b");
    private static final Pattern TAG = Pattern.compile("\\btag=(\\d{1,9})\\b");

    public static Envelope of(String value) {
        Matcher length = LENGTH.matcher(value);
        Matcher tag = TAG.matcher(value);
        return new Envelope(
                length.find() ? Long.parseLong(length.group(1)) : Messages.UNKNOWN_SIZE,
                tag.find() ? Integer.parseInt(tag.group(1)) : Messages.UNKNOWN_TAG);
    }

    @Override
    public String toString() {
        return "PTP" + (bytes < 0 ? "" : " len=" + bytes) + (tag < 0 ? "" : " tag=" + tag);
    }
}
